"""Sorts the default navigation numerically. MkDocs would put chapter 10 before chapter 2."""

import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from coursebook.mkdocs_plugin.patches.events import has_third_party_handler
from coursebook.mkdocs_plugin.patches.pages import build_default_nav, sort_pages


def _pad_numbers(name: str) -> str:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name)


def sort_navigation_numerically(files: Files, config: MkDocsConfig) -> None:
    """Set `config.nav`, unless the site defines it or another plugin handles the navigation."""
    if config.nav is not None or has_third_party_handler(config, "nav"):
        return
    pages = [file for file in files.documentation_pages() if file.inclusion.is_in_nav()]
    sorted_pages = sort_pages(pages, _pad_numbers)
    if sorted_pages != sort_pages(pages):
        config.nav = build_default_nav(sorted_pages)
