"""Typography for Chinese and Japanese text: soft line breaks, and punctuation in Latin phrases."""

import re

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor

from coursebook.markdown_extensions.patches import registry

_FULL_WIDTH_PUNCTUATION = "\u3001-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65"
_HAN_AND_KANA = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# Latin and Chinese text share these code points. The keys are their HTML entity names.
_ENTITIES = {"lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "hellip": "…", "mdash": "—"}
_SHARED_PUNCTUATION = "".join(_ENTITIES.values())

_INLINE_TAGS = r"(?:</?(?:a|b|em|mark|span|strong)\b[^>]*>)*"
# The first alternative skips code and formulas.
_LINE_BREAK = re.compile(
    rf"(?s)<(pre|code|cb-math)\b.*?</\1>"
    rf"|(?<=(?P<before>[^\s>])){_INLINE_TAGS} ?\n *{_INLINE_TAGS}(?=(?P<after>[^\s<]))"
)

_ENTITY = re.compile(f"&({'|'.join(_ENTITIES)});")
_SHARED_CHARACTER = re.compile(f"[{_SHARED_PUNCTUATION}]")
_LETTER = "[A-Za-zÀ-ɏ]"
_QUOTATION = "(?:“[^“”\u2e80-\U0003ffff]*”|‘[^‘\u2e80-\U0003ffff]*’)"
_LATIN_PHRASE = re.compile(
    rf"(?:(?<={_LETTER} )|(?<=[,.:;] )){_QUOTATION}|{_QUOTATION}(?=[,.:;]? {_LETTER})"
    rf"|(?<={_LETTER})’(?= ?{_LETTER})"
    rf"|(?<={_LETTER}) ?[…—](?= ?{_LETTER})"  # Chinese doubles these two
)
# The group "text" matches only prose. The other alternatives skip markup and non-prose elements.
_HTML_SEGMENT = re.compile(
    r"(?s)<(pre|code|cb-math|script|style|svg|textarea|select)\b.*?</\1>"
    r"|<!--.*?-->|<[^>]*>|(?P<text>[^<]+)"
)


def _remove_cjk_line_break(line_break: re.Match[str]) -> str:
    neighbors = (line_break["before"] or "") + (line_break["after"] or "")
    is_cjk = re.search(f"[{_FULL_WIDTH_PUNCTUATION}]", neighbors) or (
        re.fullmatch(f"[{_HAN_AND_KANA}{_SHARED_PUNCTUATION}]+", neighbors)
        and re.search(f"[{_HAN_AND_KANA}]", neighbors)
    )
    return re.sub(r" ?\n *", "", line_break[0]) if is_cjk else line_break[0]


class _LineBreakPostprocessor(Postprocessor):
    def run(self, text: str) -> str:
        return text if text.isascii() else _LINE_BREAK.sub(_remove_cjk_line_break, text)


class LineBreakExtension(Extension):
    """Removes soft line breaks between CJK characters, which a browser would show as spaces."""

    def extendMarkdown(self, md: Markdown) -> None:
        registry.CJK_LINE_BREAKS.register(md, _LineBreakPostprocessor(md))


def _wrap_latin_punctuation(segment: re.Match[str]) -> str:
    if not segment["text"]:
        return segment[0]
    text = _ENTITY.sub(lambda entity: _ENTITIES[entity[1]], segment[0])
    span = r'<span class="cb-latin">\g<0></span>'
    return _LATIN_PHRASE.sub(lambda phrase: _SHARED_CHARACTER.sub(span, phrase[0]), text)


class _LatinPunctuationPostprocessor(Postprocessor):
    def run(self, text: str) -> str:
        return _HTML_SEGMENT.sub(_wrap_latin_punctuation, text)


class LatinPunctuationExtension(Extension):
    """Wraps the punctuation of Latin phrases on a Chinese page in `<span class="cb-latin">`.

    Unicode has one apostrophe and one set of quotation marks for both scripts, and a Chinese font
    renders them at full width.
    """

    def extendMarkdown(self, md: Markdown) -> None:
        registry.LATIN_PUNCTUATION.register(md, _LatinPunctuationPostprocessor(md))
