import subprocess
import sys

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.support.course import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cached_directory(tmp_path_factory, worker_id):
    """Return a function that fills a named directory once, for all of pytest's processes."""
    base = tmp_path_factory.getbasetemp()
    shared_directory = base if worker_id == "master" else base.parent

    def get_directory(name, populate):
        with FileLock(shared_directory / f"{name}.lock"):
            if not (shared_directory / f"{name}.done").exists():
                (shared_directory / name).mkdir(exist_ok=True)
                populate(shared_directory / name)
                (shared_directory / f"{name}.done").touch()
        return shared_directory / name

    return get_directory


@pytest.fixture(scope="session")
def course_site(cached_directory):
    """The output directory of a strict build of this repository's book."""

    def build_course(output_directory):
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", output_directory]
        subprocess.run(command, cwd=ROOT, check=True)

    return cached_directory("course", build_course)
