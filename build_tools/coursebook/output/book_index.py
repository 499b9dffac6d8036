"""Embeds the index of an edition's blocks, which lets saved work follow a renamed chapter."""

from collections.abc import Mapping
from typing import Protocol

from coursebook.blocks.payload import compress_json
from coursebook.core.edition import Edition
from coursebook.core.rendered_page import RenderedPage
from pysim.kit import el

_PAYLOAD_START = "<div data-coursebook="


class MkDocsPage(Protocol):
    """The part of a MkDocs page that this module uses."""

    content: str | None

    @property
    def is_homepage(self) -> bool: ...


def embed_book_index(
    chapters: Mapping[str, RenderedPage],
    pages: Mapping[str, MkDocsPage | None],
    edition: Edition | None,
) -> None:
    """Add the index to the content of each page that has a payload, and to the home page.

    `chapters` and `pages` are keyed by source path. A build that skipped a page, as
    `mkdocs serve --dirty` does, gets no index, because the blocks of that page would appear to
    have been removed. saved-work/book-index.js reads the index.
    """
    blocks = {
        path: page_blocks
        for path, chapter in chapters.items()
        if (page_blocks := chapter.saved_work_blocks)
    }
    if not blocks or any(page and page.content is None for page in pages.values()):
        return
    scope = edition.directory_name if edition and edition.is_companion else ""
    packed_index = compress_json({"scope": scope, "pages": dict(sorted(blocks.items()))})
    for path, page in pages.items():
        if page is None or page.content is None or path not in chapters:
            continue
        is_home = page.is_homepage or path in ("index.md", "README.md")
        if is_home and not chapters[path].has_payload:
            page.content += chapters[path].render_payload()
        # Before the payload: the page script starts as soon as the parser reaches that.
        before, payload_start, after = page.content.rpartition(_PAYLOAD_START)
        if payload_start:
            index = el("div", data_book_index=packed_index, data_home=is_home, hidden=True)
            page.content = before + index.markup + payload_start + after
