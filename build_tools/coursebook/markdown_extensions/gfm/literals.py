"""Backslash escapes, and text that GFM leaves literal: code spans, braces and lone asterisks."""

import re
import string
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown_it import MarkdownIt

from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.markdown_it_py import OPEN_TAG
from coursebook.markdown_extensions.patches.python_markdown import (
    NO_MATCH,
    InlineResult,
    add_escapable_characters,
    create_code_element,
    create_line_break_processor,
    encode_escape,
    restrict_attribute_lists,
)

# Also matches escapes, tags, autolinks and unclosed backtick runs: none can open a code span.
_CODE_SPAN = re.compile(
    rf"(?s)\\.|{OPEN_TAG}|<\w+://[^\s<>]*>|(?P<ticks>`++)(?:(?P<code>.+?)(?<!`)(?P=ticks)(?!`))?"
)
_ASTERISK_BESIDE_PUNCTUATION = (
    r"""\*(?:(?<=[A-Za-z0-9]\*)(?=[(\["'-])|(?<=[()\]"']\*)(?=[A-Za-z0-9]))"""
)
# CommonMark's punctuation rule would reject emphasis between Chinese characters.
_PUNCTUATION_BESIDE_NON_ASCII = re.compile(
    r"(?<=[^ -~\s]\*)[^\w\s*]|[^\w\s*](?=\*[^ -~\s])|[^ -~\s]"
)
_EMPHASIS_PARSER = MarkdownIt("zero").enable("emphasis")
# Braces hold attributes only if they start with a colon, #id, .class, data- or key=value.
# Others, such as the {1, 2} at the end of a heading, are text.
_ATTRIBUTE_START = r"[ ]*(?:[:#]|\.[^\W\d]|data-|[A-Za-z][\w:-]*=[^\s,]+(?:\s|\}))"
# After a link or an image, a single word is an attribute too: { download }.
_INLINE_ATTRIBUTE_START = _ATTRIBUTE_START + r"|[ ]*[a-z]{2}[^,}]*\}"


class _CodeSpanProcessor(InlineProcessor):
    """Strips one space from each end only if both have one, so that ` token` keeps its space."""

    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        if not m["code"]:
            return NO_MATCH
        code = re.sub(r"\n *", " ", m["code"])
        is_padded = code[0] == code[-1] == " " and code.strip(" ")
        return create_code_element(code[1:-1] if is_padded else code), m.start(), m.end()


class _EscapedAmpersandProcessor(InlineProcessor):
    r"""Encodes the `&` of `\&copy;`, which the serializer would treat as the start of an entity."""

    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        return (encode_escape("&") + "amp;", *m.span()) if m[1] == "&" else NO_MATCH


class _UnpairedAsteriskProcessor(InlineProcessor):
    """Protects the asterisks of `a*(b+c)*d`, which Python-Markdown would read as emphasis."""

    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        masked, end = _PUNCTUATION_BESIDE_NON_ASCII.sub("x", data), 0
        for token in _EMPHASIS_PARSER.parseInline(masked)[0].children or ():
            end += len(token.content if token.type == "text" else token.markup)
            if end > m.start():
                return (encode_escape("*"), *m.span()) if token.type == "text" else NO_MATCH
        return NO_MATCH


def _unescape_pipes(span: re.Match[str]) -> str:
    return span[0].replace(r"\|", "|") if span["code"] else span[0]


class _TableCellProcessor(Treeprocessor):
    r"""Replaces `\|` with a pipe inside the code spans of a table cell."""

    def run(self, root: Element) -> None:
        for row in root.iter("tr"):
            for cell in row:
                if cell.text and r"\|" in cell.text:
                    cell.text = _CODE_SPAN.sub(_unescape_pipes, cell.text)


def register_literals(md: Markdown) -> None:
    add_escapable_characters(md, string.punctuation)
    if registry.has_default_code_spans(md):
        registry.CODE_SPAN.register(md, _CodeSpanProcessor(_CODE_SPAN.pattern, md))
    registry.ESCAPED_AMPERSAND.register(md, _EscapedAmpersandProcessor(r"\\([\\&])", md))
    registry.BACKSLASH_BREAK.register(md, create_line_break_processor(r"\\\n"))
    registry.UNPAIRED_ASTERISK.register(
        md, _UnpairedAsteriskProcessor(_ASTERISK_BESIDE_PUNCTUATION, md)
    )
    registry.TABLE_CELL_PIPES.register(md, _TableCellProcessor(md))
    restrict_attribute_lists(md, _ATTRIBUTE_START, _INLINE_ATTRIBUTE_START)
