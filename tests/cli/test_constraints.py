"""What keeps a book buildable after the end of life of MkDocs and Material."""

import subprocess
import sys
from importlib.metadata import requires, version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from coursebook.cli.new import create_book
from tests.support.books import QUIZ, SQUARE, build_book

PLATFORMS = (
    {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"},
    {"sys_platform": "darwin", "platform_system": "Darwin", "os_name": "posix"},
    {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt"},
)


def find_transitive_dependencies(*names):
    pending = list(names)
    for name in pending:
        for requirement in map(Requirement, requires(name) or []):
            marker, dependency = requirement.marker, canonicalize_name(requirement.name)
            applies = not marker or any(marker.evaluate(platform) for platform in PLATFORMS)
            if applies and dependency not in pending:
                pending.append(dependency)
    return set(pending)


def test_new_book_pins_every_dependency_to_the_version_under_test(tmp_path):
    create_book(tmp_path)
    lines = (tmp_path / "constraints.txt").read_text("utf-8").splitlines()
    pinned_versions = dict(line.split("==") for line in lines if not line.startswith("#"))
    names = find_transitive_dependencies("coursebook", "pytest") - {"coursebook"}
    assert pinned_versions == {name: version(name) for name in names}


def test_new_book_installs_with_its_constraints(tmp_path):
    create_book(tmp_path)
    assert "-c constraints.txt" in (tmp_path / "requirements.txt").read_text("utf-8").splitlines()
    workflow_lines = (tmp_path / ".github/workflows/pages.yml").read_text("utf-8").splitlines()
    install_lines = [line for line in workflow_lines if "pip install" in line]
    assert len(install_lines) == 2
    assert all(line.endswith("-c constraints.txt") for line in install_lines)


def test_properdocs_builds_the_same_articles_in_each_edition(tmp_path):
    chapter = f"# Title\n\n$x^2$\n{SQUARE}\n{QUIZ}"
    plugins = "[search, {coursebook: {editions: [{folder: en}, {folder: fr}]}}]"
    files = {
        "mkdocs.yml": f"site_name: Test\ntheme: {{name: material}}\nplugins: {plugins}\n",
        "docs/en/index.md": chapter,
        "docs/fr/index.md": chapter,
    }
    site = build_book(tmp_path, files)
    command = [sys.executable, "-m", "properdocs", "build", "--strict", "-d", "properdocs-site"]
    subprocess.run(command, cwd=tmp_path, check=True)

    def read_article(page_file):
        return page_file.read_text("utf-8").partition("<article")[2].partition("</article>")[0]

    for page in ("en/index.html", "fr/index.html"):
        assert 'data-widget="square"' in read_article(site / page)
        assert read_article(tmp_path / "properdocs-site" / page) == read_article(site / page)
