"""Precompiling a wheel with pyodide-build's `pyodide py-compile`, which is faked here."""

import json
import lzma
import shlex
import shutil

import pytest

from coursebook.packages.archives import PackageArchive, build_package_archive
from coursebook.packages.pip import BROWSER_PYTHON, PackageError
from tests.support.build_helpers import write_wheel

BROWSER_TAG = "cp" + BROWSER_PYTHON.replace(".", "")
COPY_COMMAND = shutil.which("cp")


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """A pure-Python wheel. The PATH contains only the empty directory `tmp_path / "bin"`."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return write_wheel(tmp_path, "words", {"words.py": "WORD = 'source'"})


def install_fake_pyodide(directory, script):
    command = directory / "bin" / "pyodide"
    command.write_text(f"#!/bin/sh\n{script}\n")
    command.chmod(0o755)


def install_fake_precompiler(directory, python_tag):
    """Install a `pyodide` that writes a wheel with `python_tag` next to its input wheel."""
    compiled_wheel = write_wheel(
        directory / "compiled", "words", {"words.pyc": "bytecode"}, tag=f"{python_tag}-none-any"
    )
    copy_command = shlex.join([COPY_COMMAND, str(compiled_wheel)])
    script = f'[ "$1 $2" = "py-compile --silent" ] && [ -f "$3" ] && {copy_command} "${{3%/*}}"'
    install_fake_pyodide(directory, script)


def convert_wheel(wheel):
    cache_directory = wheel.with_name("cache")
    cache_directory.mkdir(exist_ok=True)
    return PackageArchive.read(build_package_archive(wheel, cache_directory, None))


def list_module_files(archive):
    index = json.loads(lzma.decompress(archive.file.read_bytes()).partition(b"\n")[0])
    return [path for path, _size in index if ".dist-info/" not in path]


def test_archive_contains_bytecode_when_tag_matches_browser(tmp_path, wheel):
    install_fake_precompiler(tmp_path, BROWSER_TAG)
    archive = convert_wheel(wheel)
    assert list_module_files(archive) == ["words.pyc"]
    assert archive.modules == ["words"]
    assert [file.name for file in archive.site_packages_directory.glob("words.py*")] == ["words.py"]


def test_archive_contains_source_when_tag_differs_from_browser(tmp_path, wheel):
    install_fake_precompiler(tmp_path, "cp39")
    assert list_module_files(convert_wheel(wheel)) == ["words.py"]


def test_installing_precompiler_invalidates_cached_archive(tmp_path, wheel):
    assert list_module_files(convert_wheel(wheel)) == ["words.py"]
    install_fake_precompiler(tmp_path, BROWSER_TAG)
    assert list_module_files(convert_wheel(wheel)) == ["words.pyc"]


def test_failing_precompiler_raises_package_error(tmp_path, wheel):
    install_fake_pyodide(tmp_path, "echo 'error: bad syntax' >&2; exit 1")
    with pytest.raises(PackageError) as raised:
        convert_wheel(wheel)
    assert raised.value.message == f"{wheel.name} could not be precompiled: bad syntax"
    assert str(tmp_path / "bin" / "pyodide") in raised.value.hint
