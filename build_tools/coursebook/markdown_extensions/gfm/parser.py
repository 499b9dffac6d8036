"""Parses the top-level blocks of a text by GFM's rules, extended with Material's block types."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.tree import SyntaxTreeNode

from coursebook.markdown_extensions.fences import FENCE_MARKER, find_closing_line

_FENCE = re.compile(FENCE_MARKER)
# Admonitions, details, tabs, definitions and footnotes: each holds the indented lines below it.
_CONTAINER = re.compile(r"""(?:!!!|\?\?\?\+?) ?[\w"-]|===[+!]* +"|: +\S|\[\^[^\]]+\]:""")
# A pymdownx.blocks delimiter, a tag with the markdown attribute, or a Jinja statement.
_SINGLE_LINE_BLOCK = re.compile(r"/{3,}(?:\s|$)|<\w+\s[^>]*\bmarkdown\b[^>]*>\s*$|\{%.*%\}\s*$")
# Parsing time is proportional to length, and runs of words do not affect the block structure.
_WORD_RUN = re.compile(r"[^\W\d_][\w ,.;*’，。、]{12,}")
# Syntax that Python-Markdown and GFM may parse differently.
_AMBIGUOUS_SYNTAX = re.compile(
    r"(?m)^[ \t]*(?:(?:[-*+]|\d+[.)])(?:\s|$)|[><]|```|~~~|[-=*_][-=*_ \t]*$)|\|"
)
_ITEM = r"[ ](?![-*+]\s|\d+[.)]|`{3}|\*\*\*|___)[\w*`\[][^|\n]*\n"
# An unindented fence, table or list of single-line items, with a blank line on either side.
_UNAMBIGUOUS_BLOCK = re.compile(
    rf"""(?x) (?<=\n\n) (?:
        ```[^`\n]*\n (?:(?![ \t]*```).*\n)* ```\n
      | \|.*\n \|[-:| ]+\n (?:\|(?![ :]*-).*\n)*
      | (?:-{_ITEM}(?:[ ]{{4}}-{_ITEM})*)+
      | (?:\d\.{_ITEM}(?:[ ]{{4}}-{_ITEM})*)+
    ) (?=\n+(?![\s]))"""
)
_MATH_DELIMITERS = {"$$": "$$", "\\[": "\\]", "\\begin{": "\\end{"}


class BlockExtent(NamedTuple):
    # "fence", "container" (a header with an indented body), or "verbatim" (not to be rewritten)
    type: str
    following_line_count: int  # excludes the block's first line


def _get_line_text(state: StateBlock, line: int) -> str:
    """Return the text of `line` without its indentation and its containers' markers."""
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _iterate_following_lines(state: StateBlock, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yield the relative indent and the text of each line after `start` in the same container."""
    for line in range(start + 1, end):
        text = _get_line_text(state, line)
        if text and state.sCount[line] < state.blkIndent:
            return
        yield state.sCount[line] - state.sCount[start], text


def measure_material_block(state: StateBlock, start: int, end: int) -> BlockExtent | None:
    """Return the extent of the fence, formula or Material block at line `start`, if any."""
    if state.is_code_block(start):
        return None
    first_line = _get_line_text(state, start)
    following_lines = _iterate_following_lines(state, start, end)
    if fence := _FENCE.match(first_line):
        index = find_closing_line(fence[0], following_lines)
        return BlockExtent("verbatim", 0) if index is None else BlockExtent("fence", index + 1)
    if _CONTAINER.match(first_line):
        body_line_count = 0
        for line_count, (indent, text) in enumerate(following_lines, 1):
            if text and indent < 4:
                break
            body_line_count = line_count if text else body_line_count
        return BlockExtent("container", body_line_count)
    if _SINGLE_LINE_BLOCK.match(first_line):
        return BlockExtent("verbatim", 0)
    for opening, closing in _MATH_DELIMITERS.items():  # a formula's lines may start with + or -
        if first_line.startswith(opening) and closing not in first_line[len(opening) :]:
            for line_count, (_indent, text) in enumerate(following_lines, 1):
                if not text or closing in text:
                    return BlockExtent("verbatim", line_count) if text else None
    return None


def _parse_material_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Block rule: emit one token for the block that `measure_material_block` finds."""
    extent = measure_material_block(state, start, end)
    if extent and not silent:
        state.line = start + 1 + extent.following_line_count
        state.push(extent.type, "", 0).map = [start, state.line]
    return bool(extent)


def create_parser(material_rule: Callable[[StateBlock, int, int, bool], bool]) -> MarkdownIt:
    """Return a GFM parser that tries `material_rule` first, and has no other rule for fences."""
    parser = MarkdownIt("commonmark").enable("table").disable("fence")
    interrupted_rules = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "material", material_rule, {"alt": interrupted_rules})
    return parser


_PARSER = create_parser(_parse_material_block).disable(["inline", "text_join"])


def is_unambiguous(lines: list[str]) -> bool:
    """Return whether Python-Markdown and GFM are certain to find the same blocks in `lines`.

    This is true of most pages, and is much faster than parsing them.

    >>> is_unambiguous(["a", "", "- b", "    - c"])
    True
    >>> is_unambiguous(["a", "- b"]), is_unambiguous(["- b", "  - c"])
    (False, False)
    """
    return not _AMBIGUOUS_SYNTAX.search(
        _UNAMBIGUOUS_BLOCK.sub("", "\n".join(["", "", *lines, "", ""]))
    )


def parse_blocks(lines: list[str]) -> list[SyntaxTreeNode]:
    """Return the top-level blocks of `lines`. Only a list has children, which are its items.

    `meta["is_tight"]` is true for a list whose items' paragraphs take no `<p>`.
    """
    shortened_lines = (line if "<" in line else _WORD_RUN.sub("x", line) for line in lines)
    tokens = _PARSER.parse("\n".join(shortened_lines) + "\n")
    open_list = None
    for token in tokens:
        if token.level == 0:
            open_list = token
        elif open_list and token.level == 2 and token.type in ("paragraph_open", "container"):
            # markdown-it-py hides the paragraphs of a tight list.
            open_list.meta["is_tight"] = open_list.meta.get("is_tight", True) and token.hidden
    outer_tokens = [
        token for token in tokens if token.level == 0 or (token.level == 1 and token.tag == "li")
    ]
    return SyntaxTreeNode(outer_tokens).children
