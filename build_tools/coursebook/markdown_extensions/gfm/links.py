"""Links, images and link reference definitions, with CommonMark's syntax and precedence.

markdown-it-py parses destinations, titles and definitions. The results are ordinary
Python-Markdown elements and `md.references` entries, so other extensions still apply to them.
"""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor

from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.markdown_it_py import (
    OPEN_TAG,
    find_destination_end,
    parse_link_definitions,
    parse_link_title,
    render_alt_text,
)
from coursebook.markdown_extensions.patches.python_markdown import (
    NO_MATCH,
    InlineResult,
    expand_placeholders,
    get_link_definitions,
    mask_placeholders,
    restore_markdown,
)

_BRACKET_OR_TAG = re.compile(rf"!?\[|\]|{OPEN_TAG}")
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_WRAPPED_LABEL = re.compile(rf"\n *{_LABEL.pattern}(?![(\[])")
_WHITESPACE = re.compile(r"[ \n]*")
DEFINITION_START = re.compile(r"(?m)^ {0,3}\[(?!\^)(?:\\.|[^\\\[\]])+\]:")
# Material accepts spaces in any destination. This accepts them only in a URL or a file name.
_DESTINATION_WITH_SPACES = re.compile(
    r"""(?ix)
    (?: https?://(?:[^()\n"]|\([^()\n]*\))+?
      | (?!<)(?:[^()\n"]|\([^()\n]*\))+?
        \.(?:md|html?|ipynb|py|txt|csv|json|zip|pdf|docx?|pptx?|xlsx?
            |png|jpe?g|gif|svg|webp|avif|mp[34]|webm)
        (?:[?\#][^()\n"]*?)?
    ) (?=[ ]*\)|[ ]+["'])"""
)


class LinkTarget(NamedTuple):
    url: str
    title: str | None
    end: int  # index after the link's last character


def _normalize_label(label: str) -> str:
    return " ".join(label.split()).casefold()


def _skip_whitespace(text: str, index: int) -> int:
    whitespace = _WHITESPACE.match(text, index)
    return whitespace.end() if whitespace else index


def _parse_title(text: str, url: str, url_end: int) -> LinkTarget | None:
    """Parse the optional title and the closing parenthesis that follow index `url_end`."""
    index, title = _skip_whitespace(text, url_end), None
    if index > url_end and (parsed := parse_link_title(text, index)):
        title, title_end = parsed
        index = _skip_whitespace(text, title_end)
    return LinkTarget(url, title, index + 1) if text.startswith(")", index) else None


def parse_inline_target(text: str, index: int) -> LinkTarget | None:
    """Parse `(destination "title")` at `index`."""
    if not text.startswith("(", index):
        return None
    start = _skip_whitespace(text, index + 1)
    # The delimiters of Python-Markdown's placeholders are control characters, which end a URL.
    end = find_destination_end(mask_placeholders(text), start)
    url = text[start + 1 : end - 1] if text.startswith("<", start, end) else text[start:end]
    if target := _parse_title(text, url, end):
        return target
    with_spaces = _DESTINATION_WITH_SPACES.match(text, start)
    return _parse_title(text, with_spaces[0], with_spaces.end()) if with_spaces else None


class _LinkProcessor(InlineProcessor):
    """Matches inline, full, collapsed and shortcut links and images."""

    md: Markdown

    def _resolve_label(self, label: str, link_end: int) -> LinkTarget | None:
        key = _normalize_label(restore_markdown(self.md, label))
        definition = get_link_definitions(self.md).get(key)
        return LinkTarget(*definition, link_end) if definition else None

    def _find_target(self, text: str, start: int, end: int) -> LinkTarget | None:
        """Return the target of the link whose text is `text[start:end]`, if it is a link."""
        if target := parse_inline_target(text, end + 1):
            return target
        if label := _LABEL.match(text, end + 1):
            return self._resolve_label(label[1] or text[start:end], label.end())
        target = self._resolve_label(text[start:end], end + 1)
        # Material sites wrap lines between a link's text and its label.
        if not target and (label := _WRAPPED_LABEL.match(text, end + 1)):
            return self._resolve_label(label[1], label.end())
        return target

    def _find_text_end(self, text: str, start: int, is_image: bool) -> int | None:
        """Return the index of the closing bracket. A link's text cannot contain another link."""
        openers: list[re.Match[str]] = []
        index = start
        while token := _BRACKET_OR_TAG.search(text, index):
            index = token.end()
            if token[0] in ("[", "!["):
                openers.append(token)
            elif token[0] == "]":
                if not openers:
                    return token.start()
                opener = openers.pop()
                if target := self._find_target(text, opener.end(), token.start()):
                    if opener[0] == "[" and not is_image:
                        return None
                    index = target.end
        return None

    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        if m[0].startswith("<"):  # brackets in an HTML attribute are not Markdown
            return NO_MATCH
        is_image = m[0] == "!["
        end = self._find_text_end(data, m.end(), is_image)
        if end is None or not (target := self._find_target(data, m.end(), end)):
            return NO_MATCH
        text, url = data[m.end() : end], expand_placeholders(self, target.url).strip(" ")
        element = Element("img", src=url) if is_image else Element("a", href=url)
        if target.title:
            element.set("title", expand_placeholders(self, target.title))
        if is_image:
            element.set("alt", expand_placeholders(self, render_alt_text(text)))
        else:
            element.text = text
        return element, m.start(), target.end


class _DefinitionProcessor(BlockProcessor):
    """Parses link reference definitions.

    As in Material, a definition may interrupt a paragraph, and a label's last one applies.
    """

    def test(self, parent: Element, block: str) -> bool:
        return "]:" in block

    def run(self, parent: Element, blocks: list[str]) -> bool:
        for start in DEFINITION_START.finditer(blocks[0]):
            before, source = blocks[0][: start.start()], blocks[0][start.start() :]
            definitions, following_lines = parse_link_definitions(source)
            if not definitions:
                continue
            for label, url, title in definitions:
                get_link_definitions(self.parser.md)[_normalize_label(label)] = url, title
            blocks[:1] = filter(str.strip, [before.rstrip("\n"), "\n".join(following_lines)])
            return True
        return False


def register_links(md: Markdown) -> None:
    registry.LINK_DEFINITION.register(md, _DefinitionProcessor(md.parser))
    registry.LINK.register(md, _LinkProcessor(rf"!?\[|{OPEN_TAG}", md))
    registry.IMAGE_IN_LINK.register(md, _LinkProcessor(rf"!\[|{OPEN_TAG}", md))
