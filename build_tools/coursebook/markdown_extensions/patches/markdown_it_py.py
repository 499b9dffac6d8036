"""Parts of markdown-it-py's CommonMark parser that it does not offer as a public API."""

from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common import html_blocks, html_re, utils
from markdown_it.helpers import parseLinkDestination, parseLinkTitle
from markdown_it.renderer import RendererHTML

# The patterns and names that upstream's HTML rules use. Its HTML_TAG_RE is anchored.
OPEN_TAG = html_re.open_tag
HTML_TAG = html_re.HTML_TAG_RE.pattern.removeprefix("^")
BLOCK_ELEMENTS = html_blocks.block_names


class _VerbatimUrlParser(MarkdownIt):
    """Leaves URLs as written, because MkDocs resolves them against file names."""

    # Upstream percent-encodes each URL, and rejects some schemes, in these two methods.
    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


_DEFINITION_PARSER = _VerbatimUrlParser("zero").enable("reference").disable("inline")
_ALT_TEXT_PARSER = MarkdownIt("zero").enable(["emphasis", "link", "image"])


class LinkDefinition(NamedTuple):
    label: str
    url: str
    title: str | None


def parse_link_definitions(source: str) -> tuple[list[LinkDefinition], list[str]]:
    """Return the definitions at the start of the block `source`, and the lines that follow them.

    The definitions of a repeated label are in source order.
    """
    environment: dict[str, Any] = {}
    tokens = _DEFINITION_PARSER.parse(source, environment)
    lines = source.split("\n")
    # Upstream emits no token for a definition, so the first token follows the last definition.
    end = tokens[0].map[0] if tokens and tokens[0].map else len(lines)
    if not end or "references" not in environment:
        return [], lines
    # Upstream stores a label's first definition in "references", and others in "duplicate_refs".
    duplicates = [(entry["label"], entry) for entry in environment.get("duplicate_refs", ())]
    definitions = [
        LinkDefinition(label, entry["href"], entry["title"] or None)
        for label, entry in [*environment["references"].items(), *duplicates]
    ]
    return definitions, lines[end:]


def find_destination_end(text: str, start: int) -> int:
    """Return the offset after the link destination at `start`, or `start` if there is none."""
    destination = parseLinkDestination(text, start, len(text))  # a helper of upstream's link rule
    return destination.pos if destination.ok else start


def parse_link_title(text: str, start: int) -> tuple[str, int] | None:
    """Return the link title at `start` and the offset after it, or None if there is none."""
    title = parseLinkTitle(text, start, len(text))  # a helper of upstream's link rule
    return (title.str, title.pos) if title.ok else None


def decode_escapes(text: str) -> str:
    """Decode backslash escapes and entities, as upstream does in a link destination."""
    return utils.unescapeAll(text)


def render_alt_text(text: str) -> str:
    """Return an image's description `text` without emphasis and link markup."""
    tokens = _ALT_TEXT_PARSER.parseInline(text)[0].children
    # Upstream's image renderer calls this method for the alt attribute.
    return RendererHTML().renderInlineAsText(tokens, _ALT_TEXT_PARSER.options, {})
