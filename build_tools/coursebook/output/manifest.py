"""Distinguishes the files that a build generated from those added to the site afterwards."""

import filecmp
import re
from pathlib import Path

from coursebook.core.site_layout import ASSET_DIRECTORY, list_site_files

MANIFEST = ASSET_DIRECTORY + "files.txt"
_THEME_FILE = re.compile(
    rf"""(?x) (?:^|/) (?: {re.escape(ASSET_DIRECTORY)} | coursebook-worker\.js$
    | sitemap\.xml(?:\.gz)?$ | search/(?:search_index\.json|index\.js)$
    | assets/images/favicon\.png$
    | assets/javascripts/(?:bundle\.|lunr/|workers/) | assets/stylesheets/(?:main|palette)\. )"""
)


def write_manifest(output_directory: Path) -> None:
    paths = sorted(list_site_files(output_directory) | {MANIFEST})
    (output_directory / MANIFEST).write_text("\n".join(paths), "utf-8", newline="\n")


def is_mkdocs_page(file: Path) -> bool:
    is_html = file.suffix == ".html" and file.is_file()
    return is_html and b'<meta name="generator" content="mkdocs-' in file.read_bytes()


def _is_generated(path: str, output_directory: Path, docs_directory: Path) -> bool:
    is_copy = (docs_directory / path).is_file() and filecmp.cmp(
        docs_directory / path, output_directory / path, shallow=False
    )
    return is_copy or bool(_THEME_FILE.search(path)) or is_mkdocs_page(output_directory / path)


def list_added_files(output_directory: Path, docs_directory: Path) -> set[str]:
    """Return the files that no build generated. Without a manifest, use `_is_generated`."""
    paths = {path for path in list_site_files(output_directory) if not path.startswith(".")}
    if (output_directory / MANIFEST).is_file():
        return paths - set((output_directory / MANIFEST).read_text("utf-8").split("\n"))
    return {path for path in paths if not _is_generated(path, output_directory, docs_directory)}
