"""Converts a wheel to a compressed archive for the browser, and unpacks it for the build."""

import hashlib
import importlib.metadata
import json
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from coursebook.bundler import ARCHIVE_SUFFIX
from coursebook.bundler.archive import compress_xz, create_archive
from coursebook.packages import pip

_DATA_LIBRARY_PREFIX = re.compile(r"^[^/]+\.data/(?:purelib|platlib)/")
_EXCLUDED_PATH = re.compile(r"/$|\.pyi$|__pycache__/|^[^/]+\.data/|\.dist-info/(?:RECORD|sboms/)")


@dataclass(frozen=True)
class PackageArchive:
    name: str
    modules: list[str]  # top-level module names
    requires: list[str]
    is_compiled: bool
    file: Path

    @property
    def site_packages_directory(self) -> Path:
        """The unpacked wheel, which the executor adds to `sys.path`."""
        return self.file.with_name("site-packages")

    @staticmethod
    def read(directory: Path) -> PackageArchive:
        description = json.loads((directory / "bundle.json").read_bytes())
        return PackageArchive(**description, file=next(directory.glob(f"*{ARCHIVE_SUFFIX}")))


def select_required_archives(
    modules: Iterable[str], archives: list[PackageArchive]
) -> list[PackageArchive]:
    """Return the `archives` that provide `modules`, and their transitive dependencies."""
    required = [archive for archive in archives if set(archive.modules).intersection(modules)]
    for archive in required:  # the loop also visits the archives that it appends
        required += [
            other for other in archives if other.name in archive.requires and other not in required
        ]
    return required


def find_precompiler() -> str | None:
    """Return the path of pyodide-build's `pyodide` command, or None if it is not on the PATH."""
    return shutil.which("pyodide")


def normalize_name(requirement: str) -> str:
    """Return the PEP 503 normalized project name of `requirement`.

    >>> normalize_name("Typing_Extensions>=4; python_version < '4'")
    'typing-extensions'
    """
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def _read_wheel_files(wheel: Path) -> dict[str, bytes]:
    """Return the files of `wheel` that are needed at run time, by installed path."""
    with zipfile.ZipFile(wheel) as wheel_zip:
        paths = {_DATA_LIBRARY_PREFIX.sub("", name): name for name in sorted(wheel_zip.namelist())}
        return {
            path: wheel_zip.read(name)
            for path, name in paths.items()
            if not _EXCLUDED_PATH.search(path)
        }


def _unpack_wheel(wheel: Path, output_directory: Path) -> None:
    shutil.unpack_archive(wheel, output_directory, "zip")
    for library_directory in output_directory.glob("*.data/p*lib"):
        shutil.copytree(library_directory, output_directory, dirs_exist_ok=True)


def _precompile_wheel(wheel: Path, output_directory: Path) -> Path:
    """Return a copy of `wheel` that holds bytecode for the browser, or else `wheel` itself.

    pyodide-build writes bytecode for the Python that runs it, and tags the wheel accordingly.
    A wheel with any other tag than the browser's is discarded.
    """
    if not (precompiler := find_precompiler()):
        return wheel
    output_directory.mkdir()
    copy = Path(shutil.copy(wheel, output_directory))
    message, hint = f"{wheel.name} could not be precompiled", f"remove {precompiler} from the PATH"
    pip.run_command([precompiler, "py-compile", "--silent", copy], message, hint)
    browser_tag = "cp" + pip.BROWSER_PYTHON.replace(".", "")
    return next(output_directory.glob(f"*-{browser_tag}-*.whl"), wheel)


def _is_installed(name: str, version: str) -> bool:
    return any(
        distribution.version == version
        for distribution in importlib.metadata.distributions(name=name)
    )


def build_package_archive(
    wheel: Path, cache_directory: Path, local_wheel_directory: Path | None
) -> Path:
    """Convert `wheel`, unless it is cached, and return its directory in `cache_directory`.

    `local_wheel_directory` is where the author keeps `wheel`, or None if it came from an index. The
    native wheel of a compiled package is taken from the same source.
    """
    name, version = normalize_name(wheel.name.split("-")[0]), wheel.name.split("-")[1]
    is_compiled = not wheel.name.endswith("-none-any.whl")
    is_installed = is_compiled and _is_installed(name, version)
    digest = hashlib.sha256(wheel.read_bytes() + f"{get_environment_key()}{is_installed}".encode())
    directory = cache_directory / f"{name}-{digest.hexdigest()[:16]}"
    if directory.exists():
        return directory
    with tempfile.TemporaryDirectory(dir=cache_directory) as temporary_name:
        temporary_directory = Path(temporary_name)
        staging_directory = temporary_directory / "staging"
        staging_directory.mkdir()
        if not is_compiled:
            _unpack_wheel(wheel, staging_directory / "site-packages")
        elif not is_installed:
            native_wheel = pip.download_for_build(
                name, version, temporary_directory / "native", local_wheel_directory
            )
            _unpack_wheel(native_wheel, staging_directory / "site-packages")
        files = _read_wheel_files(_precompile_wheel(wheel, temporary_directory / "pyc"))
        content = compress_xz(create_archive(files))
        hashed_name = f"{name}.{hashlib.sha256(content).hexdigest()[:10]}"
        (staging_directory / (hashed_name + ARCHIVE_SUFFIX)).write_bytes(content)
        metadata = next(text for path, text in files.items() if path.endswith("-info/METADATA"))
        requires = re.findall(r"(?m)^Requires-Dist: (.*)", metadata.decode(errors="replace"))
        module_matches = (re.fullmatch(r"(\w+)(?:/.*|\..*)?\.(?:pyc?|so)", path) for path in files)
        description = {
            "name": name,
            "modules": sorted({match[1] for match in module_matches if match}),
            "requires": sorted(set(map(normalize_name, requires))),
            "is_compiled": is_compiled,
        }
        (staging_directory / "bundle.json").write_text(json.dumps(description))
        staging_directory.rename(directory)
    return directory


def get_environment_key() -> str:
    """Return the inputs other than the wheel that must invalidate a cached archive."""
    return f"{sys.version}{sys.prefix}{find_precompiler()}{ARCHIVE_SUFFIX}"
