"""The source line of each link, image and formula of a chapter.

Python-Markdown's elements have no positions, so the source is tokenized again with markdown-it-py,
whose block tokens do. That is slow, and happens only when a diagnostic needs a line.
"""

import html
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from coursebook.markdown_extensions.gfm.links import DEFINITION_START, parse_inline_target
from coursebook.markdown_extensions.gfm.parser import create_parser, measure_material_block
from coursebook.markdown_extensions.math_syntax import DOLLAR_MATH, LATEX_MATH, is_prose
from coursebook.markdown_extensions.patches.markdown_it_py import HTML_TAG, decode_escapes

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n\s*[\w#-](?s:.*?)\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)")
_DEFINITION = re.compile(DEFINITION_START.pattern + r"\s*(?:<(?P<enclosed>.*?)>|(?P<bare>\S+))")
_AUTOLINK = re.compile(r"<([A-Za-z][A-Za-z0-9+.-]+:[^\s<>]*)>")
_HTML_TAG = re.compile(HTML_TAG)
_URL_ATTRIBUTE = re.compile(
    r"""(?i)\s(?:href|src|poster|data)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
)
_RAW_TEXT_ELEMENT = re.compile(r"(?is)<(pre|code|script|style|textarea)\b[^>]*>.*?(?=</\1>)")
_CODE_SPAN_MATH = re.compile(r"\$`(?P<inline>[^`]+)`\$")
_FORMULA_PATTERNS = _CODE_SPAN_MATH, re.compile(DOLLAR_MATH), re.compile(LATEX_MATH)


class _Entry(NamedTuple):
    type: str  # "url", "html_url", "inline_math" or "display_math"
    text: str
    line: int
    # True in a block's body or in raw HTML, only parts of which are rendered as Markdown.
    is_uncertain: bool


class SourceIndex:
    """Finds links, images and formulas in `source`, a chapter's text with its front matter.

    Each method returns one-based lines in ascending order. Text in code, comments and front matter
    never matches. The result is `[1]` if nothing matches, as for the output of a macro.
    """

    def __init__(self, source: str) -> None:
        self._source = source

    def get_url_lines(self, url: str) -> list[int]:
        """Return the lines on which `url` is the destination of a link or an image."""
        return self.find_url_lines(url.__eq__)

    def find_url_lines(self, predicate: Callable[[str], bool]) -> list[int]:
        """Return the lines of the links and images whose destination satisfies `predicate`.

        `predicate` receives the URL as the author wrote it, before MkDocs rewrites it: escapes and
        entities are decoded, but not percent-encoding. HTML attributes count too. The line of a
        reference link is that of its definition.
        """
        return self._select_lines(
            lambda entry: entry.type in ("url", "html_url") and predicate(entry.text)
        )

    def get_formula_lines(self, tex: str, *, is_display: bool) -> list[int]:
        """Return the lines on which the formula `tex` starts, ignoring whitespace differences."""
        entry_type = "display_math" if is_display else "inline_math"
        return self._select_lines(
            lambda entry: entry.type == entry_type and entry.text.split() == tex.split()
        )

    def _select_lines(self, predicate: Callable[[_Entry], bool]) -> list[int]:
        matches = list(filter(predicate, self._entries))
        certain_matches = [entry for entry in matches if not entry.is_uncertain]
        return sorted({entry.line for entry in certain_matches or matches}) or [1]

    @cached_property
    def _entries(self) -> list[_Entry]:
        body = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), self._source)
        return [entry for block in _get_parser().parse(body) for entry in _list_entries(block)]


def _list_entries(block: Token) -> Iterator[_Entry]:
    """Yield the URLs and formulas in the text of one block token."""
    if not block.map or not block.content:
        return
    first_line = block.map[0] + 1
    if block.type == "fence" and block.info == "math":
        yield _Entry("display_math", block.content, first_line, is_uncertain=False)
    elif block.type in ("inline", "html_block") or _is_custom_fence(block):
        for token in _get_parser().parseInline(block.content)[0].children or ():
            if "offset" in token.meta:
                line = first_line + block.content.count("\n", 0, token.meta["offset"])
                is_attribute = block.type == "html_block" and token.type == "html_url"
                is_uncertain = block.type != "inline" and not is_attribute
                yield _Entry(token.type, token.content, line, is_uncertain)


def _is_custom_fence(block: Token) -> bool:
    """Return whether `block` is a fence that may hold Markdown, unlike a code listing."""
    from pygments.lexers import get_all_lexers

    if block.type != "fence" or not (language := re.search(r"[\w+#-]+", block.info)):
        return False
    is_listing = any(language[0].lower() in aliases for _, aliases, *_ in get_all_lexers())
    return not is_listing or bool(re.search(r"\bmode\s*=", block.info))


def _parse_material_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Block rule: tokenize a fence, a multi-line formula, or a container and its content."""
    extent = measure_material_block(state, start, end)
    if not extent or silent:
        return bool(extent)
    block_type, following_line_count = extent
    block_end, indent = start + 1 + following_line_count, state.sCount[start]
    if block_type == "fence":
        token = state.push("fence", "", 0)
        token.info = state.getLines(start, start + 1, indent, False).strip("`~ \t")
        token.map = [start + 1, block_end - 1]
    else:
        token = state.push("inline", "", 0)
        token.map = [start, start + 1 if block_type == "container" else block_end]
    token.content = state.getLines(token.map[0], token.map[1], indent, False)
    if block_type == "container":
        outer_limits = state.blkIndent, state.lineMax
        state.blkIndent, state.lineMax = indent + 4, block_end
        state.md.block.tokenize(state, start + 1, block_end)
        state.blkIndent, state.lineMax = outer_limits
    state.line = block_end
    return True


def _push_token(state: StateInline, token_type: str, text: str, offset: int) -> None:
    token = state.push(token_type, "", 0)
    token.content, token.meta = text, {"offset": offset}


def _parse_url(state: StateInline, _silent: bool) -> bool:
    """Inline rule: tokenize the destination of a link, image, definition or autolink."""
    source, start = state.src, state.pos
    is_after_label = source[start] == "]" and "[" in source[:start]
    if is_after_label and (target := parse_inline_target(source, start + 1)):
        _push_token(state, "url", decode_escapes(target.url).strip(" "), start)
        state.pos = target.end
    elif match := _DEFINITION.match(source, start) or _AUTOLINK.match(source, start):
        _push_token(state, "url", decode_escapes(match[match.lastindex or 0]), match.end())
        state.pos = match.end()
    return state.pos > start


def _parse_html(state: StateInline, _silent: bool) -> bool:
    """Inline rule: tokenize the URLs in a tag, and skip comments and code elements."""
    if not (tag := _HTML_TAG.match(state.src, state.pos)):
        return False
    if not tag[0].startswith("<!"):
        for attribute in _URL_ATTRIBUTE.finditer(state.src, *tag.span()):
            url = html.unescape("".join(attribute.groups("")))
            _push_token(state, "html_url", url, attribute.end())
    state.pos = (_RAW_TEXT_ELEMENT.match(state.src, state.pos) or tag).end()
    return True


def _parse_formula(state: StateInline, _silent: bool) -> bool:
    """Inline rule: tokenize a formula with any of the delimiters in `math_syntax`."""
    for pattern in _FORMULA_PATTERNS:
        if not (match := pattern.match(state.src, state.pos)):
            continue
        group = match.lastgroup or 0
        tex, is_inline = match[group], group == "inline"
        if "`" in tex or (is_inline and match[0].startswith("$") and is_prose(tex)):
            continue
        offset = match.end(group) - len(tex.lstrip())
        _push_token(state, "inline_math" if is_inline else "display_math", tex, offset)
        state.pos = match.end()
        return True
    return False


@cache
def _get_parser() -> MarkdownIt:
    parser = create_parser(_parse_material_block)
    parser.disable(["reference", "link", "image", "autolink", "html_inline"])
    for rule in (_parse_formula, _parse_url, _parse_html):
        parser.inline.ruler.before("escape", rule.__name__, rule)
    return parser
