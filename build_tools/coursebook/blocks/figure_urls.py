"""Builds the UrlMap with which the build and the browser resolve a figure's relative URLs."""

import html
import posixpath
from collections.abc import Iterable
from urllib.parse import unquote

from coursebook.blocks.context import BlockContext
from coursebook.core.chapter import Chapter
from pysim.kit.figure_urls import UrlMap, get_directory, resolve_path

_MAX_PATH_LENGTH = 254


def _find_source_path(chapter: Chapter, path: str) -> str | None:
    """Return the file or page that `path` names. Both are relative to the chapter's directory."""
    # An edition falls back on the files of the other editions.
    edition_directories = [
        chapter.edition_directory_name,
        *(edition.directory_name for edition in chapter.book.editions),
    ]
    stem = path.removesuffix("/").removesuffix(".html")
    for candidate in (path, f"{stem}/index.md", f"{stem}/README.md", f"{stem}.md"):
        for directory in edition_directories:
            docs_path = posixpath.join(directory, get_directory(chapter.key), unquote(candidate))
            file = chapter.book.docs_directory / html.unescape(posixpath.normpath(docs_path))
            if len(docs_path) <= _MAX_PATH_LENGTH and file.is_file():
                return posixpath.normpath(candidate)
    return None


def _add_path(chapter: Chapter, url_map: UrlMap, path: str) -> None:
    """Add `path`, which like any URL in a chapter is relative to its source or to its page."""
    stem = posixpath.basename(chapter.key).removesuffix(".md")
    candidates = [path]
    if stem not in ("index", "README") and not path.endswith(".md"):
        candidates.append(posixpath.normpath(f"{stem}/{path}"))
    for candidate in reversed(candidates) if url_map["has_directory_urls"] else candidates:
        if source_path := _find_source_path(chapter, candidate):
            url_map["paths"][path] = url = resolve_path(source_path, url_map | {"paths": {}})
            if not source_path.endswith(".md"):
                url_map["paths"][get_directory(path) + "*"] = get_directory(url)
            return
    url_map["paths"][path] = path  # the link checker reports it as the author wrote it


def build_url_map(context: BlockContext, paths: Iterable[str]) -> UrlMap:
    """Return the page's UrlMap. `paths` are those of the relative URLs in its figures."""
    source_directory = get_directory(context.chapter.key)
    page_directory = get_directory(unquote(context.page_url))
    base = posixpath.relpath(f"/{source_directory}", f"/{page_directory}")
    url_map = UrlMap(
        base=f"{base}/".removeprefix("./"), has_directory_urls=context.has_directory_urls, paths={}
    )
    for path in paths:
        if path not in url_map["paths"]:
            _add_path(context.chapter, url_map, path)
    return url_map
