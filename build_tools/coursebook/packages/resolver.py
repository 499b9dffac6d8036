"""Resolves the entries of `packages:` to archives. It uses the network only when they change."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from coursebook.core.config_source import ConfigSource
from coursebook.core.diagnostics import BuildError, format_suggestion
from coursebook.core.paths import get_cache_directory
from coursebook.packages import pip
from coursebook.packages.archives import (
    PackageArchive,
    build_package_archive,
    get_environment_key,
    normalize_name,
)

_IGNORE_NON_SOURCES = shutil.ignore_patterns(
    ".*", "*.egg-info", "__pycache__", "build", "dist", "node_modules", "site", "venv"
)


def _is_project(path: Path) -> bool:
    return (path / "pyproject.toml").is_file() or (path / "setup.py").is_file()


def _get_local_path(entry: str, root: Path) -> Path | None:
    """Return the path that `entry` names, or None if it is a requirement specifier or a URL."""
    is_path = "://" not in entry and re.search(r"^\.|[/\\]|\.whl$", entry)
    return root / entry.replace("\\", "/") if is_path or _is_project(root / entry) else None


def list_local_files(entries: list[str], root: Path) -> Iterator[Path]:
    """Yield the local wheels, and the source files of the local projects, that `entries` name."""
    for path in filter(None, (_get_local_path(entry, root) for entry in entries)):
        if path.is_file():
            yield path
        for parent, directories, names in os.walk(path):
            directories[:] = sorted(set(directories) - _IGNORE_NON_SOURCES(parent, directories))
            yield from (
                Path(parent, name)
                for name in sorted(set(names) - _IGNORE_NON_SOURCES(parent, names))
            )


def _prepare_requirement(entry: str, root: Path, temporary_directory: Path) -> str | Path:
    """Return the pip argument for `entry`. A local project is built into a wheel first."""
    path = _get_local_path(entry, root)
    if path is None or (path.suffix == ".whl" and path.is_file()):
        return path or entry
    if not _is_project(path):
        candidates = [
            sibling
            for sibling in path.parent.glob("*")
            if sibling.suffix == ".whl" or _is_project(sibling)
        ]
        hint = format_suggestion(
            entry, (Path(os.path.relpath(sibling, root)).as_posix() for sibling in candidates)
        )
        raise pip.PackageError(
            f'"{entry}" is neither a wheel nor a directory with pyproject.toml', hint
        )
    # Build from a copy, because the build backend writes files into the project.
    copy = shutil.copytree(
        path, temporary_directory / path.resolve().name, ignore=_IGNORE_NON_SOURCES
    )
    return pip.build_wheel(copy, temporary_directory / ".wheel")


def _build_archives(
    entries: list[str], config_source: ConfigSource, cache_directory: Path
) -> list[Path]:
    """Download and convert `entries`. Raise BuildError at the line of the entry that fails."""

    def make_build_error(entry: str, error: pip.PackageError) -> BuildError:
        return BuildError(
            [config_source.make_diagnostic(["packages", entry], error.message, error.hint)]
        )

    with tempfile.TemporaryDirectory() as temporary_directory:
        requirements = []
        for index, entry in enumerate(entries):
            try:
                requirements.append(
                    _prepare_requirement(
                        entry, config_source.path.parent, Path(temporary_directory, str(index))
                    )
                )
            except pip.PackageError as error:
                raise make_build_error(entry, error) from None
        local_directories = {
            requirement.name: requirement.parent
            for requirement in requirements
            if isinstance(requirement, Path)
        }
        try:
            wheels = pip.download_for_browser(requirements, Path(temporary_directory, "wheels"))
            return [
                build_package_archive(wheel, cache_directory, local_directories.get(wheel.name))
                for wheel in wheels
            ]
        except pip.PackageError as error:
            message = error.message.lower().replace("_", "-")
            names = (
                normalize_name(
                    requirement.name.split("-")[0] if isinstance(requirement, Path) else requirement
                )
                for requirement in requirements
            )
            matching_entries = (
                entry for entry, name in zip(entries, names, strict=True) if name in message
            )
            raise make_build_error(next(matching_entries, entries[0]), error) from None


def resolve_packages(entries: list[str], config_source: ConfigSource) -> list[PackageArchive]:
    """Return the archives of `entries` and their dependencies. Evict unused cached archives."""
    if not entries:
        return []
    root = config_source.path.parent
    digest = hashlib.sha256(f"{entries}{get_environment_key()}".encode())
    for local_file in list_local_files(entries, root):
        digest.update(os.fsencode(local_file) + local_file.read_bytes())
    cache_directory = get_cache_directory(root, "packages")
    index_file = cache_directory / f"{digest.hexdigest()[:16]}.json"
    if not index_file.exists():
        directories = _build_archives(entries, config_source, cache_directory)
        for stale_path in set(cache_directory.iterdir()) - set(directories):
            if stale_path.is_dir():
                shutil.rmtree(stale_path, ignore_errors=True)
            else:
                stale_path.unlink()
        index_file.write_text(json.dumps([directory.name for directory in directories]))
    return [
        PackageArchive.read(cache_directory / name) for name in json.loads(index_file.read_bytes())
    ]
