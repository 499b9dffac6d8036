"""GFM autolinks: `<scheme:…>`, `<name@host>`, and bare URLs and email addresses."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString

from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.python_markdown import (
    HTML_PLACEHOLDER,
    NO_MATCH,
    InlineResult,
    create_email_processor,
    expand_placeholders,
    get_stashed_html,
)

# After `](`, angle brackets enclose a link's destination. `<svg:rect>` is a tag or text.
_BRACKETED_URL = (
    r"<(?<!\\<)(?<!\]\(<)(?![\w:]+>)([A-Za-z][A-Za-z0-9+.-]{1,31}:(?!:)[^\x00-\x20<>]*)>"
)
_BRACKETED_EMAIL = r"<([\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+)>"
# ASCII only: pymdownx.magiclink includes the Chinese text that follows a URL in the link.
_BARE_URL = (
    r"(?a:(?:h(?<!\wh)ttps?://|f(?<!\wf)tp://|w(?<![\w./@-]w)ww\.(?=[\w-]+\.\w))"
    r"[\w.,:;/?#@!$&+=%~()-]+)"
)
_BARE_EMAIL = r"(?a:(?<![\w.+/:-])[^\W_][\w.+-]*+@(?:[\w-]++\.(?=\w))++[\w-]++(?<=[A-Za-z]))"
_URL_SUFFIX = re.compile(r"(?:&[A-Za-z0-9]+;|[.,:;?!_~])$")
_UNLINKED_TAG = re.compile(r"(?i)<(/?)(?:a|code|kbd)[\s>]")


def _trim_url(url: str) -> str:
    """Remove trailing punctuation, a trailing entity, and unbalanced closing parentheses.

    >>> _trim_url("www.example.org/f(x)).")
    'www.example.org/f(x)'
    """
    while True:
        is_unbalanced = url.endswith(")") and url.count(")") > url.count("(")
        trimmed = url[:-1] if is_unbalanced or url.endswith("(") else _URL_SUFFIX.sub("", url)
        if trimmed == url:
            return url
        url = trimmed


def _create_link(url: str, text: str) -> Element:
    link = Element("a", href=url)
    link.text = AtomicString(text)
    return link


class _BracketedUrlProcessor(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        return _create_link(m[1], m[1]), m.start(), m.end()


class _BareLinkProcessor(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)
    md: Markdown

    def _is_inside_raw_element(self, preceding_text: str) -> bool:
        """Return whether `preceding_text` leaves an HTML `<a>`, `<code>` or `<kbd>` open."""
        keys = HTML_PLACEHOLDER.findall(expand_placeholders(self, preceding_text))
        tags = "".join(get_stashed_html(self.md, key) for key in keys)
        return sum(-1 if slash else 1 for slash in _UNLINKED_TAG.findall(tags)) > 0

    def handleMatch(self, m: re.Match[str], data: str) -> InlineResult:  # type: ignore[override]
        text = _trim_url(m[0])
        if text.endswith("://") or self._is_inside_raw_element(data[: m.start()]):
            return NO_MATCH
        if self.pattern == _BARE_EMAIL:
            url = f"mailto:{text}"
        else:
            url = f"http://{text}" if text.startswith("www.") else text
        return _create_link(url, text), m.start(), m.start() + len(text)


def register_autolinks(md: Markdown) -> None:
    registry.BRACKETED_URL.register(md, _BracketedUrlProcessor(_BRACKETED_URL, md))
    registry.BRACKETED_EMAIL.register(md, create_email_processor(_BRACKETED_EMAIL, md))
    if not registry.has_magiclink(md):
        registry.BARE_URL.register(md, _BareLinkProcessor(_BARE_URL, md))
        registry.BARE_EMAIL.register(md, _BareLinkProcessor(_BARE_EMAIL, md))
