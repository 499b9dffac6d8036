"""Normalizes invisible characters that editors put into a chapter's block syntax."""

import re

from coursebook.markdown_extensions.fences import find_code_line_indexes

_TO_PLAIN_SPACES = str.maketrans(dict.fromkeys("\xa0\u2007\u202f", " "))
_NO_BREAK_SPACE = re.compile("[\xa0\u2007\u202f]")
_INDENTED_BLOCK_START = re.compile(r"(?:[-*+:]|\d+[.)]) |!!!|\?\?\?|===|\[\^.*\]:")
# Lines that are blank, or that consist of block syntax and its options.
_SYNTAX_LINE = re.compile(r"[\s>]*(?:```|~~~|!!!|\?\?\?|===|///|[-=*_|:\s]*$)")
# Indentation, then any block quote, list, heading or table marker with its padding.
_LINE_PREFIX = re.compile(r"[\s>]*(?:(?:[-*+:]|\d+[.)]|#+|\|)\s+)?")


def normalize_whitespace(source: str) -> str:
    r"""Replace no-break spaces in block syntax, and drop byte order marks at line starts.

    Text pasted from a word processor or a web page has them. Prose and fenced code keep their
    no-break spaces, and every line keeps its number.

    >>> normalize_whitespace("- a\n\xa0\xa0-\xa05\xa0kg")
    '- a\n  - 5\xa0kg'
    """
    source = re.sub("(?m)^\ufeff+", "", source)
    if not _NO_BREAK_SPACE.search(source):
        return source
    code_indexes = find_code_line_indexes(source)
    lines, is_in_container = source.split("\n"), False
    for index, line in enumerate(lines):
        if index in code_indexes:
            continue
        normalized = line.translate(_TO_PLAIN_SPACES)
        if normalized[:1].strip():
            is_in_container = bool(_INDENTED_BLOCK_START.match(normalized))
        if _SYNTAX_LINE.match(normalized):
            lines[index] = normalized
        elif (prefix := _LINE_PREFIX.match(normalized)) and (is_in_container or prefix[0].strip()):
            lines[index] = prefix[0] + line[prefix.end() :]
    return "\n".join(lines)
