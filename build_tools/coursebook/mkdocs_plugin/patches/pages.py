"""Operations on pages and files for which MkDocs has no API."""

from collections.abc import Callable, Iterable
from typing import Any

import jinja2
from mkdocs.commands.build import _build_page, _populate_page
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, file_sort_key, set_exclusions
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import nest_paths


def rebuild_page(
    page: Page, config: MkDocsConfig, files: Files, nav: Navigation, env: jinja2.Environment
) -> None:
    """Read, convert and write `page` again, with all page events.

    Upstream: `build()` calls these two private functions for each page.
    """
    _populate_page(page, config, files)
    _build_page(page, config, files.documentation_pages(), nav, env)


def replace_file_content(file: File, content: str) -> None:
    """Make MkDocs read `content` for `file`, and retain the source path, which plugins need.

    Upstream: the setter of `File.content_string` resets `abs_src_path` to None.
    """
    source_path = file.abs_src_path
    file.content_string = content
    file.abs_src_path = source_path


def apply_exclusions(files: Files, config: MkDocsConfig) -> None:
    """Apply `exclude_docs`, `draft_docs` and `not_in_nav` to files that were added late.

    Upstream: the undocumented `set_exclusions` sets the inclusion level where it is undefined.
    """
    set_exclusions(files, config)


def sort_pages(files: Iterable[File], transform_name: Callable[[str], str] = str) -> list[File]:
    """Return `files` in MkDocs's default order, comparing each name after `transform_name`.

    Upstream: the undocumented `file_sort_key` returns (directory names, is not an index, name).
    """

    def get_sort_key(file: File) -> tuple[list[str], bool, str]:
        directories, is_not_index, name = file_sort_key(file)
        return list(map(transform_name, directories)), is_not_index, transform_name(name)

    return sorted(files, key=get_sort_key)


def build_default_nav(files: Iterable[File]) -> list[Any]:
    """Return the `nav` setting that lists `files` in order, with a section for each directory.

    Upstream: MkDocs builds its default navigation with the undocumented `nest_paths`.
    """
    return list(nest_paths(file.src_uri for file in files))


def get_assigned_title(page: Page) -> str | None:
    """Return the title that `nav` or a plugin assigned, or None if MkDocs derives the title.

    Upstream: `Page.title` is a non-data descriptor, which an instance attribute overrides.
    """
    return vars(page).get("title")


def clear_assigned_title(page: Page) -> None:
    """Make MkDocs derive the title from the page's content. See `get_assigned_title`."""
    del vars(page)["title"]
