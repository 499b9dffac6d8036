"""Classifies a changed file by how much of the site it invalidates."""

from enum import IntEnum
from pathlib import Path

from coursebook.mkdocs_plugin.incremental_build import IncrementalBuild
from coursebook.packages.resolver import list_local_files

_SOURCE_SUFFIXES = (".css", ".html", ".md", ".po", ".py", ".toml", ".whl", ".yaml", ".yml")


class Change(IntEnum):
    NOTHING = 0
    CHAPTER = 1
    CODE = 2  # or any other input of a block
    STYLE = 3  # a widget's stylesheet
    COPIED_FILE = 4
    EVERYTHING = 5


def classify_change(file: Path, build: IncrementalBuild | None, is_complete: bool) -> Change:
    """Return the effect of a change to `file` on `build`.

    Unless the last build `is_complete`, any source file may fix it, and so causes a full build.
    Other files, such as logs, never do.
    """
    change = _classify_build_input(file, build) if build else Change.NOTHING
    is_source = change or file.suffix in _SOURCE_SUFFIXES or file.parent.name == "docs"
    return Change.EVERYTHING if is_source and not is_complete else change


def _classify_build_input(file: Path, build: IncrementalBuild) -> Change:
    builder = build.builder
    if build.has_source(file) and file.is_file():
        return Change.CHAPTER if build.is_page_source(file) else Change.COPIED_FILE
    if any(file.is_relative_to(path) for path in builder.list_watched_paths()):
        return Change.EVERYTHING
    if file in list_local_files(builder.package_requirements, builder.book.root_directory):
        return Change.EVERYTHING
    if build.context.services.has_read_file(file):
        return Change.STYLE if file.suffix == ".css" else Change.CODE
    if file.suffix in (".po", ".yml", ".yaml"):
        return Change.EVERYTHING
    return Change.CODE if file.suffix in (".py", ".md") else Change.NOTHING
