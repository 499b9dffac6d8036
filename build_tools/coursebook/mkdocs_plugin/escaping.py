"""Escapes titles and descriptions, which Material's templates insert without escaping."""

from collections.abc import Iterable
from copy import copy

import jinja2
from markupsafe import Markup, escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from coursebook.core.html_text import escape_text
from coursebook.mkdocs_plugin.patches.pages import clear_assigned_title, get_assigned_title


class _DerivedTitle(Markup):
    """A page title that MkDocs derived from the page's content rather than from `nav`."""


def escape_page(page: Page) -> None:
    if page.title is not None and not isinstance(page.title, Markup):
        title = escape_text(page.title)
        page.title = _DerivedTitle(title) if get_assigned_title(page) is None else title
    for key in ("title", "description", "author"):
        if page.meta.get(key):
            page.meta[key] = escape_text(page.meta[key])


def escape_pages(files: Files) -> None:
    for file in files:
        if file.page:
            escape_page(file.page)


def reset_derived_title(page: Page) -> None:
    """Let MkDocs derive the title again, for when the preview reloads `page`."""
    if isinstance(get_assigned_title(page), _DerivedTitle):
        clear_assigned_title(page)


def escape_navigation(items: Iterable[StructureItem]) -> None:
    """Escape the titles of sections and links. `escape_page` handles pages."""
    for item in items:
        if not isinstance(item, Page) and item.title is not None:
            item.title = escape_text(item.title)
        escape_navigation(getattr(item, "children", None) or ())


def escape_config(config: MkDocsConfig) -> MkDocsConfig:
    """Return a copy of `config` for templates. Other plugins keep the unescaped values."""
    escaped = copy(config)
    for key in ("site_name", "site_description", "site_author", "repo_name"):
        if config[key]:
            escaped[key] = escape_text(config[key])
    return escaped


def escape_stripped_tags(env: jinja2.Environment) -> None:
    """Escape the output of the `striptags` filter, which decodes character references."""
    strip_tags = jinja2.filters.do_striptags
    env.filters["striptags"] = lambda value: escape(strip_tags(value))
