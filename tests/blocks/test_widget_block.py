"""Widget blocks in a minimal book."""

import re

import pytest

from tests.support.books import SQUARE, build_book, run_coursebook, write_book


@pytest.mark.parametrize(("language", "reset_label"), [("zh", "重置"), ("zh-TW", "重設")])
def test_material_chinese_locale_selects_matching_catalog(tmp_path, language, reset_label):
    config = f"site_name: T\ntheme: {{name: material, language: {language}}}\nplugins: [coursebook]"
    site = build_book(tmp_path, {"mkdocs.yml": config, "docs/index.md": SQUARE})
    assert f'name="reset">{reset_label}<' in (site / "index.html").read_text("utf-8")


def test_caption_renders_like_page_markdown(tmp_path):
    block = "\n```widget\nuse: square\ncaption: $n^2$ for $2 <b>, as in [this](other.md).\n```\n"
    site = build_book(tmp_path, {"docs/index.md": SQUARE + block, "docs/other.md": "# Other"})
    (caption,) = re.findall("<figcaption>.*</figcaption>", (site / "index.html").read_text("utf-8"))
    assert 'class="katex"' in caption
    assert 'for $2 &lt;b&gt;, as in <a href="other/">this</a>' in caption


def test_block_missing_from_translation_is_reported_at_id_line(tmp_path):
    chapter = "# A\n" + SQUARE + "\n```widget\nuse: square\nid: e\n```\n"
    editions = "editions: [{folder: en}, {folder: zh-Hant}]"
    files = {
        "mkdocs.yml": f"site_name: T\ntheme: material\nplugins: [coursebook: {{{editions}}}]",
        "docs/en/index.md": chapter,
        "docs/zh-Hant/index.md": "# 甲\n" + SQUARE,
    }
    output = run_coursebook(write_book(tmp_path, files), "check").stdout
    line = chapter.split("\n").index("id: e") + 1
    assert f'docs/en/index.md:{line}: the block "e" is missing' in output
