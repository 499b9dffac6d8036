"""Rewrites links that were written for GitHub, and reports broken links, anchors and images.

URLs are checked against the built site, so raw HTML and links between editions are covered too.
"""

import html
import os
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import SplitResult, unquote

from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import Diagnostic, format_suggestion
from coursebook.markdown_extensions.source_index import SourceIndex
from coursebook.output.urls import rewrite_local_urls

_ID = re.compile(r"""(?:\sid|<a\s[^>]*?\bname)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


def _resolve_path(base_file: str, url_path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base_file), unquote(url_path)))


def _strip_page_suffix(path: str) -> str:
    """Return a key that is equal for a page's source path, output path and directory URL.

    >>> {_strip_page_suffix(path) for path in ("a/b.md", "a/b/README.md", "a/b/index.html", "a/b")}
    {'a/b'}
    """
    return re.sub(r"(?:(?:^|/)(?:index|README))?\.(?:md|html)$", "", path) or "."


def _list_files(directory: Path) -> set[str]:
    """Return all relative paths. A lookup in them is case-sensitive on any system, like a host."""
    walk = os.walk(directory, followlinks=True)
    paths = (Path(parent, name) for parent, _directories, names in walk for name in names)
    return {path.relative_to(directory).as_posix() for path in paths}


class _LinkError(NamedTuple):
    kind: str  # a key of `validation.links` in mkdocs.yml
    message: str
    hint: str


@dataclass
class LinkedPage:
    chapter: Chapter
    source_path: str  # relative to docs/
    output_path: str  # relative to the site
    urls: list[SplitResult] = field(default_factory=list)

    @cached_property
    def source_index(self) -> SourceIndex:
        return SourceIndex(self.chapter.source)


@dataclass
class LinkChecker:
    """Collects the local URLs of all editions' pages, and checks them after the build."""

    root_directory: Path
    docs_directory: Path
    levels: dict[str, int]  # the log level of each kind of error
    pages: dict[str, LinkedPage] = field(default_factory=dict)  # by output path

    def add_page(
        self, markup: str, chapter: Chapter, dest_uri: str, get_source_url: Callable[[str], str]
    ) -> str:
        """Record the URLs in `markup`, and return it with links to source files rewritten.

        Args:
            markup: The HTML of the chapter's article.
            chapter: The chapter that `markup` was rendered from.
            dest_uri: The page's output path, relative to its edition.
            get_source_url: Maps a path relative to docs/ to its URL relative to this page.
        """
        source_path = posixpath.join(chapter.edition_directory_name, chapter.key)
        output_path = posixpath.join(chapter.edition_directory_name, dest_uri)
        page = self.pages[output_path] = LinkedPage(chapter, source_path, output_path)

        def record_url(url: SplitResult) -> SplitResult:
            # MkDocs has rewritten only the Markdown links whose target is in the same edition.
            output_target = _resolve_path(output_path, url.path)
            source_target = _resolve_path(source_path, url.path)
            is_unresolved = url.path and (
                output_target == source_target or not self._is_output_path(output_target)
            )
            if is_unresolved and (source := self._find_source(source_target)):
                url = url._replace(path=get_source_url(source))
            if url.path or f' id="{url.fragment}"' not in markup:  # skips the many permalinks
                page.urls.append(url)
            return url

        return rewrite_local_urls(markup, record_url)

    @cached_property
    def _source_paths(self) -> set[str]:
        return _list_files(self.docs_directory)

    def _find_source(self, target: str) -> str | None:
        indexes = (posixpath.normpath(f"{target}/{name}") for name in ("index.md", "README.md"))
        candidates = (target, *indexes, f"{target}.md")
        return next((path for path in candidates if path in self._source_paths), None)

    def _is_output_path(self, target: str) -> bool:
        source = self._find_source(target) or self._find_source(target.removesuffix(".html"))
        return not target.endswith(".md") and bool(source)

    def find_broken_links(
        self, output_directory: Path, only_path: str | None = None
    ) -> Iterator[tuple[Diagnostic, int]]:
        """Yield each error with its log level, for all pages or just the page at `only_path`."""
        files = _list_files(output_directory)

        @lru_cache(maxsize=1)
        def read_page(path: str) -> str:
            file = output_directory / path
            return file.read_text("utf-8", errors="replace") if path in files else ""

        @cache
        def find_anchors(path: str) -> set[str]:
            return {html.unescape("".join(groups)) for groups in _ID.findall(read_page(path))}

        def resolve_target(page: LinkedPage, url: SplitResult) -> str:
            target = _resolve_path(page.output_path, url.path) if url.path else page.output_path
            return target if target in files else posixpath.normpath(f"{target}/index.html")

        def check_url(page: LinkedPage, url: SplitResult) -> _LinkError | None:
            path, anchor = unquote(url.path), unquote(url.fragment)
            if path.startswith("/"):
                message = f'"{path}" works only while the book is at the root of a host'
                hint = "write it from this file's directory, as in ../a.md"
                return _LinkError("absolute_links", message, hint)
            target = resolve_target(page, url)
            if target not in files:
                return self._describe_missing_file(page, url)
            is_special = anchor in ("", "top") or anchor.startswith(("state=", ":~:"))
            if is_special or not target.endswith(".html"):
                return None
            # The substring test is the fast path. `find_anchors` handles other quoting.
            if f' id="{anchor}"' in read_page(target) or anchor in find_anchors(target):
                return None
            target_name = self.pages[target].chapter.path if target in self.pages else target
            anchors = (name for name in find_anchors(target) if not re.match("__|.*--", name))
            message = f'there is no anchor "#{anchor}" in {target_name}'
            return _LinkError("anchors", message, format_suggestion(anchor, anchors))

        for path, page in self.pages.items():
            for url in dict.fromkeys(page.urls) if only_path in (None, path) else ():
                error = check_url(page, url)
                # The URL may be another plugin's placeholder, which it has replaced by now.
                if error and url.geturl() in html.unescape(read_page(path)):
                    line = self._get_line(page, url, resolve_target(page, url))
                    diagnostic = page.chapter.make_diagnostic(line, error.message, error.hint)
                    yield diagnostic, self.levels[error.kind]

    def _get_line(self, page: LinkedPage, url: SplitResult, target: str) -> int:
        """Return the line of the first link that became `url`, whose output path is `target`."""
        target_source = self.pages[target].source_path if target in self.pages else None
        target_key = _strip_page_suffix(_resolve_path(page.output_path, url.path))

        def is_same_link(source_url: str) -> bool:
            path_and_query, _, fragment = source_url.partition("#")
            path = path_and_query.partition("?")[0]
            if unquote(fragment) != unquote(url.fragment):
                return False
            if unquote(path) == unquote(url.path):
                return True
            # With `absolute_links: relative_to_docs`, "/" is the edition's directory.
            source = _resolve_path(page.source_path, path)
            source = (
                posixpath.join(page.chapter.edition_directory_name, source[1:])
                if path[:1] == "/"
                else source
            )
            return bool(path) and (
                source == target_source or _strip_page_suffix(source) == target_key
            )

        return page.source_index.find_url_lines(is_same_link)[0]

    def _describe_missing_file(self, page: LinkedPage, url: SplitResult) -> _LinkError:
        if source := self._find_source(_resolve_path(page.output_path, url.path)):
            message = f"this leads to {source}, which is left out of the site"
            return _LinkError("unrecognized_links", message, "see exclude_docs and draft_docs")
        path = unquote(url.path)
        kind = "not_found" if posixpath.splitext(path)[1] else "unrecognized_links"
        message = f'there is no file "{path}" in the book'
        return _LinkError(kind, message, self._suggest_file(page, path))

    def _suggest_file(self, page: LinkedPage, path: str) -> str:
        directory = (self.root_directory / page.chapter.path).parent
        file = directory / path
        if os.path.isfile(file) and not file.resolve().is_relative_to(self.docs_directory):  # noqa: PTH113
            return f"move it into {self.docs_directory.name}/, or link to its full URL"
        is_page = Path(path).suffix.lower() in ("", ".md", ".html")
        candidates = (
            os.path.relpath(self.docs_directory / name, directory).replace(os.sep, "/")
            for name in self._source_paths
            if name.endswith(".md") == is_page
        )
        return format_suggestion(path, candidates)
