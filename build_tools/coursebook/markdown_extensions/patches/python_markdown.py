"""Access to Python-Markdown's placeholders, stashes and built-in processors."""

import re
from collections.abc import Callable, Iterable
from xml.etree.ElementTree import Element

from markdown import Markdown, util
from markdown.blockprocessors import HashHeaderProcessor
from markdown.inlinepatterns import (
    AutomailInlineProcessor,
    HtmlInlineProcessor,
    InlineProcessor,
    SubstituteTagInlineProcessor,
)
from markdown.serializers import HTML_EMPTY  # type: ignore[attr-defined]

# The result of `InlineProcessor.handleMatch`: a replacement, and the offsets that it replaces.
type InlineResult = tuple[Element | str | None, int | None, int | None]
NO_MATCH: InlineResult = None, None, None

# Upstream replaces each inline match and each piece of raw HTML with a placeholder between two
# control characters. Group 1 of either pattern is the key in the corresponding stash.
PLACEHOLDER_START = util.STX
INLINE_PLACEHOLDER = util.INLINE_PLACEHOLDER_RE
HTML_PLACEHOLDER = util.HTML_PLACEHOLDER_RE
# Upstream stores a backslash escape as a code point between the same two characters.
_ESCAPE = re.compile(rf"{util.STX}(\d+){util.ETX}(?:amp;)?")

# The elements that upstream's serializer writes without a closing tag.
VOID_ELEMENTS: set[str] = HTML_EMPTY


def encode_escape(character: str) -> str:
    """Return the internal form of a backslash-escaped `character`, which no processor matches."""
    return f"{util.STX}{ord(character)}{util.ETX}"


def add_escapable_characters(md: Markdown, characters: Iterable[str]) -> None:
    # Upstream's escape processor leaves the backslash before a character that is not in this list.
    md.ESCAPED_CHARS = sorted({*md.ESCAPED_CHARS, *characters})


def mask_placeholders(text: str) -> str:
    """Replace each placeholder delimiter in `text` with a letter, preserving all offsets."""
    return text.replace(util.STX, "x").replace(util.ETX, "x")


def expand_placeholders(processor: InlineProcessor, text: str) -> str:
    """Replace the inline placeholders in `text` with their plain text or HTML placeholder."""
    return processor.unescape(text)


def get_stashed_node(md: Markdown, key: str) -> Element | str:
    """Return what an earlier inline processor produced for the placeholder with `key`."""
    # Upstream's "inline" tree processor keeps these for the duration of its run.
    node: Element | str = md.treeprocessors["inline"].stashed_nodes[key]  # type: ignore[attr-defined]
    return node


def restore_markdown(md: Markdown, text: str) -> str:
    """Replace the placeholders of code spans and backslash escapes in `text` with their source."""

    def restore_placeholder(placeholder: re.Match[str]) -> str:
        node = get_stashed_node(md, placeholder[1])
        if isinstance(node, str):
            return _ESCAPE.sub(lambda escape: "\\" + chr(int(escape[1])), node)
        return f"`{node.text}`"

    return INLINE_PLACEHOLDER.sub(restore_placeholder, text)


def get_stashed_html(md: Markdown, key: str) -> str:
    """Return the raw HTML for the `HTML_PLACEHOLDER` with `key`."""
    return str(md.htmlStash.rawHtmlBlocks[int(key)])


def get_link_definitions(md: Markdown) -> dict[str, tuple[str, str | None]]:
    """Return the mutable mapping from label to URL and title, which other extensions also use."""
    return md.references


def create_code_element(code: str) -> Element:
    # As in upstream's code spans, the text is stored escaped.
    element = Element("code")
    element.text = util.AtomicString(util.code_escape(code))
    return element


def create_email_processor(pattern: str, md: Markdown) -> InlineProcessor:
    """Return upstream's processor that links the address in group 1 of `pattern`, obfuscated."""
    return AutomailInlineProcessor(pattern, md)


def create_line_break_processor(pattern: str) -> InlineProcessor:
    """Return upstream's processor that replaces each match of `pattern` with `<br>`."""
    return SubstituteTagInlineProcessor(pattern, "br")


class AtxHeadingProcessor(HashHeaderProcessor):
    """Requires a space after the opening `#` characters and before any closing ones, as in GFM."""

    # Upstream's run() reads the groups "level" and "header" of this attribute.
    RE = re.compile(
        r"(?:^|\n) {0,3}(?P<level>#{1,6})(?![^ \n])(?P<header>[^\n]*?)(?:(?<= )#+ *)?(?:\n|$)"
    )

    def test(self, parent: Element, block: str) -> bool:
        return "#" in block and bool(self.RE.search(block))


class SelectiveHtmlProcessor(HtmlInlineProcessor):
    """Treats a match of `pattern` as HTML if `is_markup` accepts it, and otherwise as text."""

    def __init__(self, pattern: str, md: Markdown, is_markup: Callable[[str], bool]) -> None:
        super().__init__(f"({pattern})", md)  # upstream stashes group 1
        self._is_markup = is_markup

    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        if self._is_markup(m[1]):
            return super().handleMatch(m, data)
        return self.md.htmlStash.store("&lt;"), m.start(), m.start() + 1


def restrict_attribute_lists(md: Markdown, block_start: str, inline_start: str) -> None:
    """Make attr_list, if it is enabled, accept only braces whose content starts with a pattern.

    Args:
        md: The converter to patch.
        block_start: The pattern for the attributes of a heading, a table cell or another block.
        inline_start: The pattern for the attributes of an inline element.
    """
    if "attr_list" not in md.treeprocessors:
        return
    # Upstream removes any braces that match one of these three attributes of its processor.
    processor = md.treeprocessors["attr_list"]
    starts = {"HEADER_RE": block_start, "BLOCK_RE": block_start, "INLINE_RE": inline_start}
    for name, start in starts.items():
        pattern = getattr(processor, name).pattern
        setattr(processor, name, re.compile(pattern.replace(r"\{", rf"\{{(?={start})", 1)))
