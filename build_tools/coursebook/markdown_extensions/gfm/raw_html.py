"""Distinguishes inline HTML from text in angle brackets, such as `<eos>` or `a<b and c>d`."""

import re
from functools import lru_cache

from markdown import Markdown
from markdown.preprocessors import Preprocessor

from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.markdown_it_py import BLOCK_ELEMENTS, HTML_TAG
from coursebook.markdown_extensions.patches.python_markdown import SelectiveHtmlProcessor

_VOID_ELEMENTS = {"area", "br", "col", "embed", "hr", "img", "source", "track", "wbr"}
_OPTIONALLY_CLOSED_ELEMENTS = {"dd", "dt", "li", "option", "p", "rp", "rt", "td", "th", "tr"}
_ELEMENTS = {*BLOCK_ELEMENTS, *_VOID_ELEMENTS, *_OPTIONALLY_CLOSED_ELEMENTS} | set(
    """a abbr acronym audio b bdi bdo big button canvas cite code data del dfn em font i ins kbd
    label map mark math meter nobr noscript object output picture pre progress q rb ruby s samp
    script select small span strike strong style sub sup svg template textarea time tt u var video
    """.split()  # noqa: SIM905
)
# A tag without any key=value attribute.
_BARE_TAG = re.compile(r"<(/?)([A-Za-z][\w:]*)(\s[^=<>]*)?>")
# A tokenizer's start and end tokens, <s> and </s>, which HTML would render as strikethrough.
_SEQUENCE_TOKEN = re.compile(r"<s>(?![\w*_`\[<$“「])|(?<=\s)</s>")


@lru_cache(maxsize=1)
def _extract_lowercase_prose(page: str) -> str:
    return re.sub(r"(`+).+?\1", "", page).lower()


def _is_markup(tag: str, page: str) -> bool:
    """Return whether `tag` is HTML rather than text.

    A tag with a key=value attribute always is. Any other must name an element that the Markdown
    `page` both opens and closes, unless the element needs no closing tag.
    """
    bare_tag = _BARE_TAG.fullmatch(tag)
    if not bare_tag:
        return True
    name, prose = bare_tag[2].lower(), _extract_lowercase_prose(page)
    if name in _VOID_ELEMENTS | _OPTIONALLY_CLOSED_ELEMENTS or (name == "input" and bare_tag[3]):
        return True
    opening_tag = re.search(rf"<{name}(?:>|(\s))", prose)
    if not opening_tag or f"</{name}>" not in prose:
        return False
    if name == "s" and _SEQUENCE_TOKEN.search(prose):
        return False
    return name in _ELEMENTS or bool(opening_tag[1]) or "<svg" in prose or "<math" in prose


def escape_stray_tags(text: str) -> str:
    """Return `text` with `&lt;` for each `<` that looks like the start of a tag but is not.

    >>> escape_stray_tags("<eos> if a<b, in <em>short</em>")
    '&lt;eos> if a&lt;b, in <em>short</em>'
    """

    def escape_tag(tag: re.Match[str]) -> str:
        is_markup = tag[0].endswith(">") and _is_markup(tag[0], text)
        return tag[0] if is_markup else "&lt;" + tag[0][1:]

    return re.sub(r"<[A-Za-z/][^<>]*>?", escape_tag, text)


class _ProseRecorder(Preprocessor):
    """Stores the page without its fences. `md.lines` also lacks the Markdown in HTML blocks."""

    text = ""

    def run(self, lines: list[str]) -> list[str]:
        self.text = "\n".join(lines)
        return lines


def register_raw_html(md: Markdown) -> None:
    recorder = _ProseRecorder(md)
    registry.PROSE_RECORDER.register(md, recorder)
    processor = SelectiveHtmlProcessor(HTML_TAG, md, lambda tag: _is_markup(tag, recorder.text))
    registry.INLINE_HTML.register(md, processor)
