"""Locates tags in HTML, so that markup can be inserted without serializing the page again."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple

_CHUNK_LENGTH = 2048


class Tag(NamedTuple):
    name: str  # in lower case; an end tag's name starts with "/"
    attributes: dict[str, str | None]
    start: int
    end: int


class Edit(NamedTuple):
    """Replaces the characters from `start` to `end`. It is an insertion if they are equal."""

    start: int
    end: int
    text: str


class _Tokenizer(HTMLParser):
    def __init__(self, html: str, offset: int) -> None:
        super().__init__()
        self._html = html
        self.line_offsets = [offset]
        self.tags: list[Tag] = []

    def _get_offset(self) -> int:
        line, column = self.getpos()
        return self.line_offsets[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._get_offset()
        self.tags.append(Tag(tag, dict(attrs), start, start + len(self.get_starttag_text() or "")))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        start = self._get_offset()
        self.tags.append(Tag(f"/{tag}", {}, start, self._html.index(">", start) + 1))


def iterate_tags(html: str, offset: int = 0) -> Iterator[Tag]:
    """Yield the tags from `offset` on. Parsing is lazy, so stopping early skips the rest.

    >>> [(tag.name, tag.start) for tag in iterate_tags("<!-- <a> -->\\n<b>c</b>")]
    [('b', 13), ('/b', 17)]
    """
    tokenizer = _Tokenizer(html, offset)
    for start in range(offset, len(html), _CHUNK_LENGTH):
        chunk = html[start : start + _CHUNK_LENGTH]
        tokenizer.line_offsets += [start + newline.end() for newline in re.finditer("\n", chunk)]
        tokenizer.feed(chunk)
        yield from tokenizer.tags
        tokenizer.tags.clear()
    tokenizer.close()
    yield from tokenizer.tags


def apply_edits(html: str, edits: Iterable[Edit]) -> str:
    """Apply non-overlapping `edits`. Insertions at the same offset retain their order.

    >>> apply_edits("abc", [Edit(2, 3, "z"), Edit(1, 1, "y"), Edit(1, 1, "x")])
    'ayxbz'
    """
    segments, offset = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        segments += [html[offset : edit.start], edit.text]
        offset = edit.end
    return "".join([*segments, html[offset:]])
