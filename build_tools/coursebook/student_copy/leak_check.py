"""Searches the files of a student copy for text that came only from teachers' content."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from coursebook.core.book import Book
from coursebook.core.diagnostics import Diagnostic
from coursebook.core.site_layout import ASSET_DIRECTORY, STUDENT_COPY_MARKER
from coursebook.i18n.catalogs import CatalogCache
from coursebook.student_copy.audience import (
    find_counterparts,
    find_directory_declaration,
    parse_front_matter,
    read_text_or_empty,
)
from coursebook.student_copy.extraction import (
    decode_text,
    extract_texts,
    is_searchable,
    unpack_file,
)
from coursebook.student_copy.phrases import Phrase, PhraseIndex, split_phrases
from coursebook.student_copy.record import ContentRecord
from coursebook.student_copy.sections import find_sections
from coursebook.student_copy.vocabulary import Audience

_MARKDOWN_NAME = re.compile(r"(?i)\.(?:[qr]?md|mdx|markdown|mdown|mkdn?)(?![a-z0-9])[^/]*$")
_ARCHIVE_MEMBER = r"(?i)(?<=\.zip)/.*"
_SEARCH_INDEX = re.compile(r"(?:^|/)search/(?:index\.js|search_index\.json)$")
_REMOVAL_HINT = (
    "remove it from there; if that is a download that students may read,"
    ' write "audience: students" in a .meta.yml beside it'
)


def _list_public_texts(book: Book, record: ContentRecord, catalogs: CatalogCache) -> Iterator[str]:
    yield from record.select_public_texts(record.page_sources.items())
    yield from record.block_texts
    yield book.config_source.text
    for language in {edition.language for edition in book.editions}:
        catalog = catalogs.get_catalog(language)
        yield from catalog.messages
        yield from map(catalog.translations.gettext, catalog.messages)


def _find_unfiltered_copies(
    book: Book, record: ContentRecord, files: dict[str, bytes]
) -> Iterator[Diagnostic]:
    """Report published Markdown sources and teachers' builds.

    The phrase search could miss these, because their text may be short or out of date.
    """
    for path, content in files.items():
        build_root, separator, name = path.rpartition(ASSET_DIRECTORY)
        if name == "NOTICES.txt" and separator and build_root:
            if build_root + STUDENT_COPY_MARKER not in files and record.removed:
                source = record.removed[0]
                container = re.sub(_ARCHIVE_MEMBER, "", build_root).rstrip("/")
                message = (
                    f"{container} in the student copy is a teachers' copy, which has this text"
                )
                hint = "delete it, or replace it with: coursebook offline --student-copy FILE.zip"
                yield Diagnostic(
                    source.path, source.line, message, hint, source.text.split("\n")[0]
                )
        elif _MARKDOWN_NAME.search(path) and is_searchable(path):
            text = decode_text(content)
            declaration = parse_front_matter(text, path)
            lines = [line for line, _text in find_sections(text).get_excerpts()]
            if declaration and declaration.audience is Audience.TEACHERS:
                lines.insert(0, declaration.line)
            if lines:
                source_path = (
                    book.get_relative_path(book.docs_directory / path)
                    if (book.docs_directory / path).exists()
                    else path
                )
                message = "this file has teachers' content, and would be published unfiltered"
                quote = text.split("\n")[lines[0] - 1]
                yield Diagnostic(source_path, lines[0], message, "delete or move the file", quote)


def _is_declared_public(book: Book, path: str) -> bool:
    """Return whether `path` is a copy of a file whose own directory has `audience: students`."""
    for source in (
        book.docs_directory / path,
        *find_counterparts(book, book.docs_directory / path),
    ):
        if source.is_file():
            declaration = find_directory_declaration(book, source)
            if declaration and (book.root_directory / declaration.path).parent == source.parent:
                return declaration.audience is Audience.STUDENTS
    return False


def _locate_phrases(book: Book, index: PhraseIndex, files: dict[str, bytes]) -> dict[Phrase, str]:
    """Map each phrase of `index` that occurs in `files` to the path of one such file."""
    published: dict[Phrase, str] = {}
    for path in sorted(
        filter(is_searchable, files), key=lambda path: bool(_SEARCH_INDEX.search(path))
    ):
        phrases = index.find_phrases(extract_texts(files[path]))
        if phrases and not _is_declared_public(book, re.sub(_ARCHIVE_MEMBER, "", path)):
            published = dict.fromkeys(phrases, path) | published
    # A search index joins paragraphs that a page separates, which can form a phrase by chance.
    joined = PhraseIndex(phrase for phrase, path in published.items() if _SEARCH_INDEX.search(path))
    pages = (decode_text(content) for path, content in files.items() if path.endswith(".html"))
    for phrase in joined.find_phrases(re.sub(r"</\w+>", " ", page) for page in pages):
        del published[phrase]
    return published


def _find_leaked_text(
    book: Book, record: ContentRecord, catalogs: CatalogCache, files: dict[str, bytes]
) -> Iterator[Diagnostic]:
    """Report the phrases of removed content that are in `files` and in no public source."""
    if not record.removed:
        return
    phrases = {excerpt: list(split_phrases(excerpt)) for excerpt in record.removed}
    index = PhraseIndex(phrase for pairs in phrases.values() for phrase, _line in pairs)
    published = _locate_phrases(book, index, files)
    leaked = published.keys() - PhraseIndex(published).find_phrases(
        _list_public_texts(book, record, catalogs)
    )
    expanded = PhraseIndex(leaked).find_phrases(record.select_public_texts(record.expanded_sources))
    # A solution may quote a file that a student page includes, unless that file is its own page.
    included = record.included_by_students - {
        excerpt.path for excerpt in phrases if excerpt.is_in_page
    }
    leaked -= PhraseIndex(expanded).find_phrases(
        read_text_or_empty(book.root_directory / path) for path in included
    )
    reported = set()
    for excerpt, excerpt_phrases in phrases.items():
        for phrase, line in excerpt_phrases:
            if phrase in leaked and (excerpt.is_in_page or phrase not in expanded):
                # One diagnostic for each pair of source file and published file, or archive.
                container = re.sub(_ARCHIVE_MEMBER, "", published[phrase])
                if (excerpt.path, container) not in reported:
                    reported.add((excerpt.path, container))
                    message = f"this teachers' text would be published to students in {container}"
                    quote = excerpt.text.split("\n")[line - excerpt.line]
                    yield Diagnostic(excerpt.path, line, message, _REMOVAL_HINT, quote)


def find_leaks(
    book: Book, record: ContentRecord, catalogs: CatalogCache, directory: Path, paths: Iterable[str]
) -> list[Diagnostic]:
    """Report teachers' text in `paths`, which are relative to `directory`, including archives."""
    files: dict[str, bytes] = {}
    for path in sorted(paths):
        content = (directory / path).read_bytes() if is_searchable(path) else b""
        files.update(unpack_file(path, content))
    return list(_find_unfiltered_copies(book, record, files)) or list(
        _find_leaked_text(book, record, catalogs, files)
    )
