"""Chinese text: line breaks, emphasis, anchors, and punctuation in Latin phrases."""

import re

import markdown
import pytest

from coursebook.markdown_extensions.cjk import LatinPunctuationExtension
from tests.support.books import CONFIG, build_book, build_pages

LINE_BREAKS = {
    "詞元\n很多": "詞元很多",
    "你好，\nworld": "你好，world",
    "**粗體**\n文字": "<strong>粗體</strong>文字",
    "他说\n“好”": "他说“好”",
    "two\nwords": "two\nwords",
    "詞元\ntoken": "詞元\ntoken",
    "한국어\n단어": "한국어\n단어",
    "一\n二\n三": "一二三",
}
EMPHASIS = {
    "這是**「詞元」**的意思": "這是<strong>「詞元」</strong>的意思",
    "**注意：**這裡": "<strong>注意：</strong>這裡",
    "很*重要*的（**快取**）": "很<em>重要</em>的（<strong>快取</strong>）",
}
# Maps a source to the characters that must be wrapped as Latin punctuation.
LATIN_PUNCTUATION = {
    "見 [What's new](a.html)。": "’",
    "Ebbinghaus’ curve 與 l’été": "’’",
    "The “magic” number, and ‘more’ 一文": "“”‘’",
    "“Lost” in the middle—again": "“”—",
    "他说“cache”，又说“他叫‘Tom’”。": "",
    "叫作 “key-value cache” 的东西": "",
    "BM25——TF-IDF……OK": "",
    '`What’s` 與 <a title="What’s">字</a>': "",
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    files = {
        "docs/index.md": "\n\n".join([*LINE_BREAKS, *EMPHASIS, "```text\n甲\n乙\n```"]),
        "docs/anchors.md": '[去](#小結)\n\n## 前言\n\n## 小結\n\n=== "繁體"\n\n    甲\n',
    }
    return build_pages(tmp_path_factory.mktemp("cjk"), files)


@pytest.mark.parametrize("source", LINE_BREAKS)
def test_line_break_is_removed_only_in_chinese_text(pages, source):
    assert f"<p>{LINE_BREAKS[source]}</p>" in pages["site"]


def test_line_break_is_preserved_in_code(pages):
    assert "甲\n乙" in pages["site"]


@pytest.mark.parametrize("source", EMPHASIS)
def test_emphasis_renders_beside_han_text_and_punctuation(pages, source):
    assert EMPHASIS[source] in pages["site"]


def test_han_headings_and_tabs_have_unicode_anchors(pages):
    assert {"前言", "小結", "繁體"} <= set(re.findall(r' id="([^"]+)"', pages["anchors"]))


@pytest.mark.parametrize(("source", "expected"), LATIN_PUNCTUATION.items())
def test_punctuation_is_wrapped_only_in_latin_phrases(source, expected):
    html = markdown.markdown(source, extensions=["smarty", LatinPunctuationExtension()])
    assert "".join(re.findall('<span class="cb-latin">(.)</span>', html)) == expected


def test_chinese_book_wraps_latin_punctuation_except_in_title(tmp_path):
    config = CONFIG.replace("material}", "material, language: zh-TW}")
    site = build_book(tmp_path, {"mkdocs.yml": config, "docs/page.md": "# Miller’s 定律"})
    page = (site / "page/index.html").read_text("utf-8")
    assert 'Miller<span class="cb-latin">’</span>s 定律' in page
    assert "<title>Miller’s 定律" in page
