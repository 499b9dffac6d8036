"""Tracks which version of the original each page was translated from.

A translated edition's directory stores this in `.translated-from.json`, as {page: digest of the
original}.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from coursebook.core.book import Book
from coursebook.core.diagnostics import BuildError, Diagnostic
from coursebook.core.edition import Edition

RECORD_FILE_NAME = ".translated-from.json"


class _Translation(NamedTuple):
    directory: Path
    recorded: dict[str, str]
    current: dict[str, str]  # digests of the pages that exist in both editions


def _compute_page_digest(page: Path) -> str:
    """Return a digest that ignores the BOM, line endings and line wrapping."""
    words = page.read_bytes().removeprefix(b"\xef\xbb\xbf").split()
    return hashlib.sha256(b" ".join(words)).hexdigest()[:12]


def _load_translations(book: Book, editions: Sequence[Edition]) -> Iterator[_Translation]:
    for original in (
        book.docs_directory / edition.directory_name for edition in editions if edition.is_original
    ):
        pages = sorted(page.relative_to(original).as_posix() for page in original.rglob("*.md"))
        digests = {page: _compute_page_digest(original / page) for page in pages}
        for edition in editions:
            if edition.is_original or edition.is_companion:
                continue
            directory = book.docs_directory / edition.directory_name
            record_file = directory / RECORD_FILE_NAME
            try:
                recorded = (
                    dict(json.loads(record_file.read_bytes())) if record_file.exists() else {}
                )
            except (ValueError, TypeError) as error:
                line, description = getattr(error, "lineno", 1), "this record cannot be read"
                diagnostic = Diagnostic(
                    book.get_relative_path(record_file),
                    line,
                    description,
                    "repair its JSON, or delete it",
                )
                raise BuildError([diagnostic]) from None
            current = {page: digests[page] for page in pages if (directory / page).is_file()}
            yield _Translation(directory, recorded, current)


def find_stale_translations(book: Book, editions: Sequence[Edition]) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each page whose original differs from the recorded version."""
    try:
        translations = list(_load_translations(book, editions))
    except BuildError as error:  # an invalid record must not block publishing either
        yield from error.diagnostics
        return
    for directory, recorded, current in translations:
        for page in current:
            if recorded.get(page) != current[page]:
                path = book.get_relative_path(directory / page)
                description = (
                    "the original has changed since this was translated"
                    if page in recorded
                    else "nothing records which version of the original this translates"
                )
                yield Diagnostic(
                    path, 1, description, f'once it is current: coursebook accept "{path}"'
                )


def accept_translations(
    book: Book, editions: Sequence[Edition], selected_paths: list[Path]
) -> list[Path]:
    """Record the translations at or under `selected_paths` as current, or all if it is empty.

    Return the pages whose record changed.
    """
    translations = list(_load_translations(book, editions))
    all_pages = [
        translation.directory / page for translation in translations for page in translation.current
    ]
    for path in selected_paths:
        if not any(page.is_relative_to(path) for page in all_pages):
            raise BuildError(
                [Diagnostic(book.get_relative_path(path), 1, "there is no translation here")]
            )
    accepted = []
    for directory, recorded, current in translations:
        updated = {page: digest for page, digest in recorded.items() if page in current}
        for page, digest in current.items():
            is_selected = not selected_paths or any(
                map((directory / page).is_relative_to, selected_paths)
            )
            if is_selected and updated.get(page) != digest:
                updated[page] = digest
                accepted.append(directory / page)
        if updated != recorded:
            text = json.dumps(updated, indent=2, sort_keys=True, ensure_ascii=False)
            (directory / RECORD_FILE_NAME).write_text(text + "\n", "utf-8", newline="\n")
    return accepted
