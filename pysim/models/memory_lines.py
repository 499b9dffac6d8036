"""Strips the Markdown from a pasted text, line by line.

Accepts any bullet style, or none, and any heading style.
"""

import re
import unicodedata
from typing import NamedTuple

_DECORATION = re.compile(r"[\u200b-\u200f\u2060\ufeff]|\\(?=[^\w\s])|\[cite[^\[\]]*\]")
_BULLET = re.compile(
    r"(?:[-*+–—] |[-*](?=[^\W\d])(?!.*\*)|[•◦‣▪■●○·・]"
    r"|\(?\d{1,3}[.)、](?!\d)) *(?:\[[ xX]\] )?"
)
_SEPARATOR = re.compile(r"(?:```|~~~)[`~]* ?[\w.]*|[-=*_|:⸻ ]*")
_TITLE = re.compile(r"#.*|(?:\*\*|__)[^*_]*(?:\*\*|__):?|【[^】]*】")


class Line(NamedTuple):
    number: int
    text: str  # without its bullet or emphasis
    indent: int
    is_item: bool
    is_title: bool


def _convert_table_row(row: str, header: list[str]) -> str:
    """Convert a table row to a list item with labelled cells.

    The first cell has no label. The others are labelled from
    `header`.
    """
    first, *rest = row.strip("|").split("|")
    pairs = zip(header[1:], rest, strict=False)
    labelled = [f"{name.strip()}: {cell.strip()}" for name, cell in pairs]
    return " ".join(["-", first, *labelled])


def rows_of(text: str) -> list[str]:
    """Split `text` at CR, LF or CRLF only, as a text box does."""
    return re.split(r"\r\n?|\n", text)


def lines_of(text: str) -> list[Line]:
    """Return the non-empty lines of `text`, without their markup.

    >>> lines_of("```\\n  • **Date：** today\\n```")[0][:4]
    (2, 'Date: today', 2, True)
    """
    text = _DECORATION.sub("", unicodedata.normalize("NFKC", text))
    rows = rows_of(text.expandtabs(4))
    if all(row.startswith(">") for row in rows if row.strip()):
        rows = [row[1:] for row in rows]
    lines: list[Line] = []
    header: list[str] = []
    for number, row in enumerate(rows, 1):
        indent = len(row) - len(row.lstrip())
        row = " ".join(row.split())
        if _SEPARATOR.fullmatch(row):
            continue
        if not row.startswith("|"):
            header = []
        elif header:
            row = _convert_table_row(row, header)
        else:
            header = row.strip("|").split("|")
            continue
        if row.startswith(">"):
            row, indent = f"「{row.lstrip('> ')}」", indent + 1
        bullet = _BULLET.match(row)
        row = row[bullet.end() :] if bullet else row
        is_title = not bullet and bool(_TITLE.fullmatch(row))
        row = row.replace("*", "").replace("__", "").strip("#_ ")
        if row:
            lines.append(Line(number, row, indent, bool(bullet), is_title))
    return lines
