"""Removes the images and downloads that belong to teachers' content from a built site."""

import html
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from coursebook.core.book import Book
from coursebook.core.site_layout import ASSET_DIRECTORY, list_site_files
from coursebook.student_copy.audience import find_counterparts, find_directory_declaration
from coursebook.student_copy.extraction import extract_texts
from coursebook.student_copy.record import ContentRecord
from coursebook.student_copy.vocabulary import Audience

_LINK_TARGET = re.compile(
    r"(?i)(?:\]\(|\]:|\burl\(|@import(?!\s*url\()|\b(?:src|href|data|poster|background)\s*=)\s*"
    r"""(?:<([^>\n]+)>|"([^"\n]+)"|'([^'\n]+)'|([^\s)>]+))"""
)
_URL_LIST = re.compile(
    r"""(?i)srcset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))|image-set\(([^;{}<>]*)"""
)
# Scripts and notebooks name a file in a string literal.
_QUOTED_FILE_NAME = re.compile(r"""["'`](?=([^"'`\n]{1,300}\.\w+)["'`])""")
_MAX_URL_LENGTH = 300
_REFERRING_SUFFIXES = (".html", ".htm", ".xhtml", ".css", ".js", ".mjs", ".svg", ".ipynb", ".md")


def _list_link_targets(text: str) -> set[str]:
    """Return the decoded paths of the URLs in Markdown, HTML or CSS `text`.

    >>> sorted(_list_link_targets("[a](b%20c#d) <p style='background: url(&quot;e&quot;)'>"))
    ['b c', 'e']
    """
    text = html.unescape(text)
    urls = ["".join(groups) for groups in _LINK_TARGET.findall(text)]
    for groups in _URL_LIST.findall(text):
        urls += re.findall(r"""[^\s,"'()]+""", "".join(groups))
    return {unquote(re.split("[#?]", url.strip())[0]) for url in urls} - {""}


def _list_linked_files(book: Book, record: ContentRecord) -> Iterator[Path]:
    """Yield each page with removed content, and every path that its links may resolve to."""
    for excerpt in record.removed:
        yield book.root_directory / excerpt.path
        # A URL in an included file is relative to the page that includes it.
        page_paths = {excerpt.path, *record.including_pages.get(excerpt.path, ())}
        pages = [book.root_directory / path for path in page_paths]
        # A URL in raw HTML is relative to the built page, which is one directory deeper.
        bases = [base for page in pages for base in (page.parent, page.with_suffix(""))]
        for target in _list_link_targets(excerpt.text):
            for base in [book.docs_directory] if target[0] == "/" else bases:
                file = Path(posixpath.normpath((base / target.lstrip("/")).as_posix()))
                yield from (file, file / "index.html")


def _resolve_references(referrer: str, text: str) -> set[str]:
    """Return the site paths to which `text`, the content of the file `referrer`, may refer."""
    targets = _list_link_targets(text).union(_QUOTED_FILE_NAME.findall(text))
    return {
        posixpath.normpath(posixpath.join(posixpath.dirname(referrer), target, name).lstrip("/"))
        for target in targets
        for name in ("", "index.html")
    }


def _read_referrers(site_directory: Path, paths: Iterable[str]) -> dict[str, str]:
    """Return the text of each file in `paths` that can refer to other files, by path."""
    return {
        path: "\n".join(extract_texts((site_directory / path).read_bytes()))
        for path in paths
        if path.lower().endswith(_REFERRING_SUFFIXES) and not path.startswith(ASSET_DIRECTORY)
    }


def _collect_references(texts: dict[str, str]) -> set[str]:
    return {path for item in texts.items() for path in _resolve_references(*item)}


def _is_referenced(path: str, texts: dict[str, str], site_paths: frozenset[str]) -> bool:
    """Return whether a URL in `texts`, the contents of the site's files, may refer to `path`."""
    name = posixpath.basename(path)
    for referrer, text in texts.items():
        for spelling in {name, quote(name)} if referrer != path else ():
            for match in re.finditer(re.escape(spelling), text):
                preceding_text = text[max(0, match.start() - _MAX_URL_LENGTH) : match.start()]
                url_prefix = re.split(r"""[\s"'(=<>]""", preceding_text)[-1]
                url = unquote(url_prefix) + name
                target = posixpath.normpath(posixpath.join(posixpath.dirname(referrer), url))
                is_other_name = url_prefix and not url_prefix.endswith("/")
                if target == path or not (target in site_paths or is_other_name):
                    return True
    return False


def _is_in_teachers_directory(book: Book, file: Path) -> bool:
    declaration = find_directory_declaration(book, file)
    return declaration is not None and declaration.audience is Audience.TEACHERS


def _find_teachers_files(
    book: Book, record: ContentRecord, site_directory: Path, site_paths: frozenset[str]
) -> set[str]:
    """Return the paths of the copied files that teachers' content uses, directly or indirectly."""
    sources: dict[str, list[Path]] = {}
    for path in site_paths - {"index.html"}:  # the entry point needs no link to be in use
        # The file may be a fallback from another edition.
        files = [book.docs_directory / path, *find_counterparts(book, book.docs_directory / path)]
        if any(file.is_file() for file in files):
            sources[path] = files
    linked_files = set(_list_linked_files(book, record))
    linked_files.update(
        file
        for files in sources.values()
        for file in files
        if _is_in_teachers_directory(book, file)
    )
    found: set[str] = set()
    while added := {
        path for path in sources.keys() - found if not linked_files.isdisjoint(sources[path])
    }:
        found |= added
        for path in _collect_references(_read_referrers(site_directory, added)):
            linked_files.update(sources.get(path, ()))
    return found


def remove_teachers_attachments(book: Book, record: ContentRecord, site_directory: Path) -> None:
    """Delete the files of teachers' content and directories, unless a retained file uses them."""
    site_paths = list_site_files(site_directory)
    candidates = _find_teachers_files(book, record, site_directory, site_paths)
    retained = set(site_paths - candidates)
    while candidates and retained:
        texts = _read_referrers(site_directory, retained)
        references = _collect_references(texts)
        retained = {
            path
            for path in candidates
            if path in references or _is_referenced(path, texts, site_paths)
        }
        candidates -= retained
    for path in candidates:
        (site_directory / path).unlink()
