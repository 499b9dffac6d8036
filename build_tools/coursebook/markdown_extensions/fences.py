"""Finds code fences, and replaces those that are coursebook blocks with placeholders.

During conversion, only superfences decides what is a fence. It suppresses exceptions, so a block is
only recorded here. The `blocks` package validates and renders it once the page is HTML.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from markdown import Markdown

from coursebook.markdown_extensions.patches.fragments import convert_fragment
from coursebook.markdown_extensions.source_map import SourceMap

PYTHON_LANGUAGES = ("python", "py")
FENCE_MARKER = r'`{3,}(?![^"]*`)|~{3,}'
_OPENING_LINE = re.compile(
    rf"[\s>]*(?:(?:[-*+:]|\d+[.)])\s+)*(?P<marker>{FENCE_MARKER})(?P<info>.*)"
)
_VALID_INFO = re.compile(r"""\S+(?:\s+\w+=(?:"[^"]*"|'[^']*'))*|\S*\s*\{.*\}""")
# The first alternative skips HTML comments.
_PLACEHOLDER = re.compile(r'<!--.*?-->|<div data-cb-block="(\w+)-(\d+)"></div>', re.DOTALL)
_SINGLE_PARAGRAPH = re.compile(r"<p>((?:(?!</p>).)*)</p>", re.DOTALL)


class NestedBlockError(Exception):
    """The Markdown inside a block contains another block."""


@dataclass
class FencedBlock:
    """A fence that is a widget, quiz or other coursebook block, as superfences reported it."""

    kind: str  # "widget", or "python:widget" for python mode="widget"
    text: str
    attributes: dict[str, str]
    line: int  # of its opening fence, in `Chapter.source`; see `assign_lines`
    _converter: Markdown | None = None  # the page's, for Markdown inside the block
    language: str = ""  # the first word of its opening fence

    def render_fragment(self, text: str) -> str:
        """Return the HTML for `text`, a caption, question, option or hint of this block.

        Links, footnotes and math work as in the page's prose. Raw HTML is escaped, and a single
        paragraph has no `<p>`. Call this only after the page itself has been converted.

        Raises:
            NestedBlockError: `text` contains a block.
        """
        assert self._converter, "only a block from BlockCollector can render Markdown"
        html = convert_fragment(self._converter, text)
        if "<div data-cb-block=" in html:
            raise NestedBlockError
        paragraph = _SINGLE_PARAGRAPH.fullmatch(html)
        return paragraph[1] if paragraph else html


class PageBlocks(list[FencedBlock]):
    """The blocks of one page in conversion order, with the Markdown that they came from."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.source = source
        self.source_map: SourceMap | None = None


class Fence(NamedTuple):
    """A code fence of any language, as written in a source text."""

    line: int  # one-based number of the opening line, and so the index of the first body line
    info: str  # the text after the opening marker
    body: list[str]  # with indentation and quote markers; empty if the fence is not closed
    is_closed: bool

    @property
    def language(self) -> str:
        return self.info.partition(" ")[0]

    @property
    def has_valid_info(self) -> bool:
        """Whether superfences can parse `info`."""
        return bool(_VALID_INFO.fullmatch(self.info))


def find_closing_line(marker: str, following_lines: Iterable[tuple[int, str]]) -> int | None:
    """Return the index in `following_lines` of the line that closes a fence, or None.

    An author may intend either of two rules. Material requires the same marker at the same indent,
    which allows nested fences. GitHub accepts the first marker that is long enough and is indented
    by at most three columns.

    Args:
        marker: The fence's opening backticks or tildes.
        following_lines: Each later line's indent, relative to the fence, and its remaining text.

    >>> find_closing_line("```", [(2, "```py"), (2, "x"), (2, "```"), (0, "```")])
    3
    >>> find_closing_line("```", [(0, "x"), (1, "````"), (0, "```py"), (0, "```")])
    1
    """
    github_index, inner_marker_count = None, 0
    for index, (indent, text) in enumerate(following_lines):
        if not text.startswith(marker) or indent > 3:
            continue
        is_marker_only = not text.strip().strip(marker[0])
        if indent == 0 and not text.startswith(marker + marker[0]):
            if is_marker_only and (github_index is None or inner_marker_count % 2 == 0):
                return index
            if github_index is not None:
                break
        inner_marker_count += 1
        if is_marker_only and github_index is None:
            github_index = index
    return github_index


def find_fences(source: str) -> Iterator[Fence]:
    """Yield the outermost fences of `source`, including those in lists and block quotes."""
    lines, index = source.split("\n"), 0
    while index < len(lines):
        opening = _OPENING_LINE.fullmatch(lines[index].expandtabs(4))
        index += 1
        if opening:
            following_lines = _split_indentation(opening, islice(lines, index, None))
            body_length = find_closing_line(opening["marker"], following_lines)
            body = lines[index : index + (body_length or 0)]
            yield Fence(index, opening["info"].strip(), body, is_closed=body_length is not None)
            index += 0 if body_length is None else body_length + 1


def find_code_line_indexes(source: str) -> set[int]:
    """Return the zero-based indexes of the lines of `source` that are in a fence's body."""
    fences = find_fences(source)
    return {fence.line + offset for fence in fences for offset in range(len(fence.body))}


def _split_indentation(opening: re.Match[str], lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield each line's indent, relative to the marker in `opening`, and its remaining text."""
    column = opening.start("marker")
    prefix_characters = " >" if ">" in opening.string[:column] else " "
    for line in (line.expandtabs(4) for line in lines):
        text = line.lstrip(prefix_characters)
        yield len(line) - len(text) - column, text


def _normalize_body(lines: list[str]) -> str:
    """Join `lines` without the whitespace and quote markers that conversion may change."""
    return re.sub(r"[\s>]", "", "".join(lines))


def assign_lines(blocks: Iterable[FencedBlock], source: str) -> None:
    """Set each block's `line` to that of its fence in `source`, or to 1 if there is none.

    superfences passes no position to a formatter, so blocks and fences are paired in order.
    """
    fences = sorted(find_fences(source), key=lambda fence: not fence.has_valid_info)
    unmatched = [(fence, _normalize_body(fence.body)) for fence in fences]
    for block in blocks:
        text, block.line = _normalize_body([block.text]), 1
        for index, (fence, body) in enumerate(unmatched):
            if block.language in fence.info and body == text:
                block.line = fence.line
                del unmatched[index]
                break


class BlockCollector:
    """Collects the blocks of the page that is being converted. A build has one collector.

    For each page, call `begin_page`, convert the page, and call `replace_placeholders`.
    """

    def __init__(self) -> None:
        self.begin_page("")

    def begin_page(self, source: str) -> None:
        """Discard the previous page's blocks, and start collecting those of `source`."""
        self.blocks = PageBlocks(source)
        # A page cannot contain its own hash, so no author's text matches a placeholder.
        self._token = hashlib.sha256(source.encode(errors="replace")).hexdigest()[:16]

    def get_custom_fences(self, languages: list[str]) -> list[dict[str, Any]]:
        """Return superfences's `custom_fences` entries for `languages` and for Python blocks."""
        hooks = {"class": "", "format": self._record_block, "validator": self._validate_options}
        return [{"name": name, **hooks} for name in [*languages, *PYTHON_LANGUAGES]]

    @staticmethod
    def _validate_options(
        language: str, inputs: dict[str, str], options: dict[str, str], *_: Any, **__: Any
    ) -> bool:
        if language in PYTHON_LANGUAGES and "mode" not in inputs:
            return False  # an ordinary code listing
        options.update(inputs)
        return True

    def _record_block(
        self, src: str, language: str, class_name: str, options: Any, md: Markdown, **_: Any
    ) -> str:
        """Append a block to `blocks`, and return its placeholder."""
        attributes = dict(options)
        kind = f"python:{attributes.pop('mode')}" if language in PYTHON_LANGUAGES else language
        self.blocks.append(FencedBlock(kind, src, attributes, 1, md, language))
        return f'<div data-cb-block="{self._token}-{len(self.blocks) - 1}"></div>'

    def find_page_blocks(self, html: str) -> dict[int, FencedBlock]:
        """Return the blocks that have a placeholder in `html`, by their index in `blocks`.

        This excludes those in a comment or in indented code, which superfences also reports.
        """
        placeholders = _PLACEHOLDER.findall(html)
        indexes = (int(index) for token, index in placeholders if token == self._token)
        return {index: self.blocks[index] for index in indexes}

    def replace_placeholders(self, html: str, block_html: dict[int, str]) -> str:
        """Replace each placeholder in `html` with its entry in `block_html`, or with nothing."""

        def replace_placeholder(match: re.Match[str]) -> str:
            return block_html.get(int(match[2]), "") if match[1] == self._token else match[0]

        return _PLACEHOLDER.sub(replace_placeholder, html)
