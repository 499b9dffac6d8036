"""Reports the pages, blocks and messages that one edition has and another lacks."""

from collections.abc import Iterator, Sequence

from coursebook.core.book import Book
from coursebook.core.diagnostics import Diagnostic
from coursebook.core.edition import Edition
from coursebook.core.rendered_page import RenderedPage
from coursebook.core.text_patterns import is_latin, is_written_in_chapter
from coursebook.i18n.catalogs import CatalogCache
from coursebook.i18n.extraction import Message, extract_builtin_messages, extract_messages


def _check_missing_blocks(
    source_page: RenderedPage, other_page: RenderedPage
) -> Iterator[Diagnostic]:
    for block_id in sorted(source_page.block_lines.keys() - other_page.block_lines.keys()):
        description = f'the block "{block_id}" is missing from {other_page.chapter.path}'
        yield source_page.chapter.make_diagnostic(
            source_page.block_lines[block_id],
            description,
            "add it there, with the same id",
        )


def _extract_book_messages(
    rendered_pages: Sequence[RenderedPage], edition: Edition
) -> Iterator[tuple[str, Message]]:
    """Yield (path, message) for each message in the book's modules that `edition` must translate.

    The original edition needs no translations, and an English edition needs none for Latin text. A
    widget that is defined in a chapter is translated with the chapter.
    """
    sources = {
        path: source
        for page in rendered_pages
        if page.chapter.edition_directory_name == edition.directory_name and not edition.is_original
        for path, source in page.source_files.items()
        if path.endswith(".py") and not is_written_in_chapter(path)
    }
    for path, source in sources.items():
        for message in extract_messages(source):
            if not (edition.language[:2] == "en" and is_latin(message.text)):
                yield path, message


def find_missing_messages(
    book: Book, catalogs: CatalogCache, rendered_pages: Sequence[RenderedPage], edition: Edition
) -> list[tuple[str, Message]]:
    """Return (path, message) for each untranslated message. A built-in message's path is empty."""
    builtin_messages = (
        []
        if edition.language[:2] == "en"
        else [("", message) for message in extract_builtin_messages()]
    )
    translated = catalogs.get_catalog(edition.language).messages
    messages = [*_extract_book_messages(rendered_pages, edition), *builtin_messages]
    return [(path, message) for path, message in messages if message.text not in translated]


def _check_missing_messages(
    book: Book, catalogs: CatalogCache, rendered_pages: Sequence[RenderedPage], edition: Edition
) -> Iterator[Diagnostic]:
    missing = find_missing_messages(book, catalogs, rendered_pages, edition)
    hint = f"run `coursebook messages`, and fill in locales/{edition.language}/messages.po"
    for path, message in missing:
        if path:
            description = f'"{message.text}" is missing from {edition.directory_name}'
            yield Diagnostic(path, message.line, description, hint)
    if builtin_messages := [message for path, message in missing if not path]:
        description = (
            f"{edition.directory_name} lacks {len(builtin_messages)} "
            f'of the interface\'s own messages, such as "{builtin_messages[0].text}"'
        )
        yield book.config_source.make_diagnostic(
            ["editions", edition.directory_name], description, hint
        )


def check_edition_coverage(
    book: Book,
    catalogs: CatalogCache,
    rendered_pages: Sequence[RenderedPage],
    editions: Sequence[Edition],
) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each page, block or message that an edition lacks.

    None of them fails a build, which falls back to the original edition.
    """
    edition_pages = [
        (
            edition,
            {
                page.chapter.key: page
                for page in rendered_pages
                if page.chapter.edition_directory_name == edition.directory_name
            },
        )
        for edition in editions
        if not edition.is_companion
    ]
    if len(edition_pages) < 2:
        return
    original_pages = next(pages for edition, pages in edition_pages if edition.is_original)
    for edition, pages in edition_pages:
        for key, page in pages.items():
            if page.chapter.is_fallback:
                description = f"this page is missing from {edition.directory_name}"
                yield Diagnostic(
                    page.chapter.path,
                    1,
                    description,
                    f"translate it as {edition.directory_name}/{key}",
                )
            elif key in original_pages:
                yield from _check_missing_blocks(original_pages[key], page)
                yield from _check_missing_blocks(page, original_pages[key])
        yield from _check_missing_messages(book, catalogs, rendered_pages, edition)
