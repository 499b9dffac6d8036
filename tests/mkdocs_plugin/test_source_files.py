"""Chapters with unusual names, encodings and front matter, all built in one book."""

import html
import json
import re

import pytest

from tests.support.books import CONFIG, SQUARE
from tests.support.build_helpers import (
    build_strictly,
    make_widget_block,
    make_widget_module,
    read_article,
    read_page,
    read_site_payload,
)

BOM = "\ufeff"
CHAPTER = (
    f"---\ntitle: Same\n---\n# Same\n\nText:\n- a\n  - b\n{SQUARE}\n{make_widget_block('total')}"
)
SPECIAL_CHARACTERS = 'text = "</script> &lt; {{x}} \t <!--"'
INLINE = (
    f'```python mode="widget"\n{make_widget_module("awkward", "text", SPECIAL_CHARACTERS)}```\n'
)
TOTAL = make_widget_module("total", "DATA.json()[0] * n", "DATA = DataFile(__file__, 'data.json')")


def encode_for_windows(text):
    return (BOM + text.replace("\n", "\r\n")).encode()


def indent_lines(margin, text):
    return "".join(margin + line for line in text.splitlines(keepends=True))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "mkdocs.yml": encode_for_windows(CONFIG),
        "total.py": encode_for_windows(TOTAL),
        "data.json": encode_for_windows("[\n14\n]"),
        "docs/index.md": """
            [1](<第 1 章.md#小結>) [2](a%20b.md) [3](c%23.md) [4](part) <a href="a b.md">5</a>
            [6](plain.md#square)
        """,
        "docs/第 1 章.md": '# 一\n\n## 小結\n\n<img src="圖 1.svg" width="9">',
        "docs/圖 1.svg": "<svg/>",
        "docs/a b.md": "Note: this is prose.\n\nSo is this.",
        "docs/c#.md": "---\ntitle: Week 2: Tokens\n---\nText",
        "docs/part/README.md": "---\ntitle: 2026\n---",
        "docs/rules.md": "---\n# Heading\n---\nText",
        "docs/late.md": "\n---\n\ntitle: The <eos> token\n---\nText",
        "docs/plain.md": CHAPTER,
        "docs/windows.md": encode_for_windows(CHAPTER),
        "docs/why.md": '# Why `a<b` & "c"?\n\nText',
        "docs/ids.md": make_widget_block("total") + make_widget_block("total", "id: total"),
        "docs/awkward.md": INLINE,
        "docs/examples.md": f"````markdown\n{make_widget_block('none')}````\n\n"
        + f"<!--\n{make_widget_block('none')}-->\n\n~~~\n{make_widget_block('none')}~~~\n\n"
        + f"Text\n\n{indent_lines('    ', make_widget_block('none'))}",
        "docs/nested.md": "\n".join(
            [
                "- item\n" + indent_lines("  ", make_widget_block("total", "id: in-list")),
                "1. "
                + indent_lines("   ", make_widget_block("total", "id: first-in-item")).lstrip(),
                '=== "Tab"\n\n' + indent_lines("    ", make_widget_block("total", "id: in-tab")),
                "!!! note\n" + indent_lines("    ", make_widget_block("total", "id: in-note")),
                "> [!NOTE]\n" + indent_lines("> ", make_widget_block("total", "id: in-alert")),
                make_widget_block("total", "id: tildes").replace("`", "~"),
            ]
        ),
    }
    return build_strictly(tmp_path_factory.mktemp("我的 書"), files)


def read_title(site, path):
    return html.unescape(re.search("<title>(.*?) - Test</title>", read_page(site, path))[1])


def test_bom_and_crlf_do_not_change_output(site):
    plain, windows = (read_article(site, f"{name}/index.html") for name in ("plain", "windows"))
    assert plain.partition("data-coursebook")[0] == windows.partition("data-coursebook")[0]
    assert ">42<" in plain
    assert read_title(site, "windows/index.html") == "Same"


def test_links_resolve_to_unusual_file_names(site):
    assert re.findall(r'href="([^"]*)"', read_article(site)) == [
        "%E7%AC%AC%201%20%E7%AB%A0/#小結",
        "a%20b/",
        "c%23/",
        "part/",
        "a%20b/",
        "plain/#square",
    ]
    assert 'src="../%E5%9C%96%201.svg"' in read_article(site, "第 1 章/index.html")


def test_front_matter_is_distinguished_from_prose(site):
    assert read_title(site, "c#/index.html") == "Week 2: Tokens"
    assert read_title(site, "part/index.html") == "2026"
    assert read_title(site, "late/index.html") == "The <eos> token"
    assert "<eos>" not in read_page(site)
    for name in ("c#", "part", "late"):
        assert "title:" not in read_article(site, f"{name}/index.html")
    assert "<p>Note: this is prose.</p>" in read_article(site, "a b/index.html")
    assert ">Heading<" in read_article(site, "rules/index.html")


def test_inline_widget_source_is_unchanged(site):
    (source,) = read_site_payload(site, "awkward/index.html")["dependencies"]["install"][
        "files"
    ].values()
    assert SPECIAL_CHARACTERS in source
    assert "&lt;/script&gt; &amp;lt; {{x}} \t &lt;!--" in read_article(site, "awkward/index.html")


def test_blocks_in_examples_and_comments_are_not_run(site):
    markup = read_article(site, "examples/index.html")
    assert "<figure" not in markup
    assert markup.count("use: none") == 3


def test_blocks_render_inside_containers(site):
    markup = read_article(site, "nested/index.html")
    assert len(re.findall("<figure [^>]*data-widget", markup)) == 6
    assert re.search(r'(?s)<li>.*id="in-list".*</li>.*<li>.*id="first-in-item".*</li>', markup)
    assert "`" not in markup


def test_default_id_avoids_later_explicit_id(site):
    assert re.findall(r'<figure id="(.*?)"', read_article(site, "ids/index.html")) == [
        "total-2",
        "total",
    ]


def test_heading_is_equal_in_title_navigation_and_search(site):
    heading, before = 'Why a<b & "c"?', read_page(site, "rules/index.html")
    assert read_title(site, "why/index.html") == heading
    for part in ("md-nav__link", "md-footer__link--next"):
        link = re.search(rf'(?s)<a href="../why/" class="[^"]*{part}[^>]*>(.*?)</a>', before)[1]
        assert heading in html.unescape(re.sub("<[^>]*>", "", link))
    assert json.dumps(heading) in read_page(site, "search/index.js")
