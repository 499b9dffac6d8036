"""GitHub Flavored Markdown: exact HTML, with markdown-it-py as the reference where it applies."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.build_helpers import build_strictly, collect_diagnostics, read_article
from tests.support.markdown_rendering import REFERENCE_PARSER, render_markdown


def normalize_html(html):
    """Remove heading ids, highlighting and whitespace that a browser ignores."""
    html = re.sub(r'(?s)<div class="highlight">(.*?)</div>', r"\1", html)
    html = re.sub(r'</?span[^>]*>| id="[^"]*"', "", html).replace("&quot;", '"')
    html = re.sub(r'<img (alt="[^"]*") (src="[^"]*")', r"<img \2 \1", html)
    return re.sub(r"\s*(</?(?:p|li|ul|ol|h\d|hr|pre|blockquote|t\w+)\b[^>]*>)\s*", r"\1", html)


COMMONMARK_CASES = {
    "heading_ends_with_hash": "# Learning C#\n\n## F# ##",
    "hash_without_space": "#1 in the world\n\n##ing is a token\n\n####### seven",
    "indented_heading": " ## Heading\ntext\n   ### Next",
    "multiline_setext_heading": "One\ntwo\n  ===\n\nThree\n---",
    "thematic_breaks": "***\n---\n\n-    -    -",
    "item_starts_with_fence": "- a\n- ```\n  b\n  ```\n- c",
    "item_starts_with_heading_or_quote": "- # a\n  b\n- > c\n  > d",
    "item_starts_with_indented_code": "1.     a\n\n   b",
    "empty_item": "- a\n-\n- b",
    "loose_list": "- a\n- b\n\n- c",
    "tight_list_with_quote": "- a\n  > b\n- c\n  - d\n\n    e",
    "adjacent_lists": "- a\n+ b\n\n1. c\n2) d",
    "adjacent_quotes": "> a\n\n> b\n\n- c\n  > d\n\n  > e",
    "lazy_underline": "> a\nb\n===",
    "pipe_in_code_cell": "| a |\n|---|\n| `a \\| b` \\| c |",
    "header_only_table": "| a | b |\n|---|---|",
    "adjacent_shortcut_links": "[smith] [jones]\n[smith]\n\n[smith]: /s\n[jones]: /j",
    "undefined_label_before_link": "[1] [jones]\n\n[jones]: /j",
    "label_with_code_and_escape": "[`f`] [a\\]b] [A  B][]\n\n[`f`]: /f\n[a\\]b]: /g\n[a b]: /h",
    "call_after_index": "f[i](a b) and g[0](x, self.data)",
    "link_titles": '[a](/b (c)) [d](/e "f \\"g\\"") [h](/i_(j))',
    "link_inside_link": "[a [b](/c)](/d)",
    "image_inside_link": "[![a *b*](/c.png)](/d) [![e][f]][f]\n\n[f]: /f",
    "brackets_in_attribute": 'a <abbr title="[b](c) `d`">e</abbr>',
    "escapes": "5\\% \\& \\&copy; \\\\&amp; \\@ \\: \\a",
    "code_span_whitespace": "` the` `a ` ` ` `` `b` `` ``c`",
    "multiplication": "a*(b+c)*d\n\n(a+b)*c and (d+e)*f *g*",
    "bracketed_autolinks": "<mailto:a@example.org> <https://example.org/*a*>",
    "tag_around_paragraphs": "<del>\n\n*a*\n\n</del>",
    "markdown_after_html_in_div": '<div align="center">\n\n<hr>\n\n**a** <kbd>b</kbd>\n\n</div>',
    "markdown_in_html_table": "<table>\n  <tr>\n    <td>\n\n- *a*\n\n</td>\n  </tr>\n</table>",
}


@pytest.mark.parametrize("source", COMMONMARK_CASES.values(), ids=COMMONMARK_CASES)
def test_html_matches_commonmark(source):
    def compact_html(html):
        return normalize_html(html).replace("\n", " ").replace("> <", "><").strip()

    assert compact_html(render_markdown(source)) == compact_html(REFERENCE_PARSER.render(source))


BLOCK_LINES = ["a", "# a", "> a", "> > a", "- a", "+ a", "1. a", "- > a", "  - a", "  > a", "", ""]


@settings(max_examples=150, derandomize=True)
@given(st.lists(st.sampled_from(BLOCK_LINES), max_size=7))
def test_block_structure_matches_commonmark_for_any_line_order(lines):
    source = "\n".join(lines)
    assert (
        normalize_html(render_markdown(source)).split()
        == normalize_html(REFERENCE_PARSER.render(source)).split()
    )


@pytest.mark.parametrize(
    ("source", "expected_urls"),
    [
        ("See www.example.org/a.", ["http://www.example.org/a"]),
        ("(www.example.org/f(x)), **ftp://a.org**", ["http://www.example.org/f(x)", "ftp://a.org"]),
        ("Ask a.b+c@example.org.", ["mailto:a.b+c@example.org"]),
        (
            "寄給a@example.org，或看www.example.org。",
            ["mailto:a@example.org", "http://www.example.org"],
        ),
        ("katex@0.16.2, awww.nice.one, `a@example.org`, <std::vector>", []),
        ('<a href="/a">mail <b>a@example.org</b></a> [www.example.org](/b)', ["/a", "/b"]),
        ("[a](Week 1.md#b) [c](notes (old).pdf)", ["Week 1.md#b", "notes (old).pdf"]),
        ("[wrapped text]\n[label]\n\n[label]: /a", ["/a"]),
        ("[a]\n\n[a]: /first\n[a]: /last", ["/last"]),
    ],
)
def test_links_have_expected_urls(source, expected_urls):
    assert re.findall('href="([^"]*)"', render_markdown(source)) == expected_urls


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("****a**** **b **c** d**", "<p><strong>a</strong> <strong>b c d</strong></p>"),
        ("看*(a)*b", "<p>看*(a)*b</p>"),
        ("看*(a)*和**「b」**字", "<p>看<em>(a)</em>和<strong>「b」</strong>字</p>"),
    ],
)
def test_emphasis_has_expected_html(source, expected):
    assert render_markdown(source) == expected


def test_block_markers_are_removed_inside_raw_html():
    html = render_markdown("<aside>\n\n> a\n\n> b\n\n- c\n  > d\n\n</aside>")
    assert html.isascii()


def test_extensions_that_replace_core_processors_still_apply(tmp_path):
    extensions = "[pymdownx.inlinehilite, pymdownx.magiclink, pymdownx.fancylists]"
    files = {
        "mkdocs.yml": f"site_name: Test\ntheme: material\nplugins: [search, coursebook]\n"
        f"markdown_extensions: {extensions}\n",
        "docs/index.md": "# A\n\n`#!py x` www.example.org\n\n1. a\n    i. b\n    ii. c\n",
    }
    html = read_article(build_strictly(tmp_path, files))
    assert '<code class="highlight">' in html
    assert html.count('<a href="http://www.example.org"') == 1
    assert '<ol type="i">' in html


FOOTNOTE_PAGE = """# Notes

Text[^a].

```python mode="widget" id="w" caption="A cube[^b]."
from pysim.kit import widget, slider, readout

@widget("Cube")
def cube(n=slider("Edge", 1, 20, start=2)):
    return readout("Volume", n ** 3)
```

```quiz
question: Is 7 odd?[^c]
options:
  - text: "Yes"
    right: true
    why: |
      Local[^d].

      [^d]: Note D.
  - {text: "No", why: "It is odd[^a]."}
```

[^a]: Note A.
[^b]: Note B.
[^c]: Note C.
"""


def test_footnote_references_in_blocks_link_to_page_footnotes(tmp_path):
    html = read_article(build_strictly(tmp_path, {"docs/index.md": FOOTNOTE_PAGE}))
    references = re.findall(r'<sup id="([^"]*)"><a [^>]*href="#fn:(\w)">(\d)', html)
    assert references == [
        ("fnref:a", "a", "1"),
        ("fnref:b", "b", "2"),
        ("fnref:c", "c", "3"),
        ("fnref:d", "d", "1"),
        ("fnref2:a", "a", "1"),
    ]
    assert re.findall(r"Note (\w)\.", html) == ["D", "A", "B", "C"]


def test_unsupported_formula_commands_are_reported_with_line(tmp_path):
    formulas = [
        r"\href{https://a.org}{x}",
        r"\includegraphics{a.png}",
        r"\url{b}",
        r"\htmlId{c}{d}",
    ]
    source = "# Math\n" + "".join(f"\n${formula}$\n" for formula in formulas)
    diagnostics = collect_diagnostics(tmp_path, {"docs/index.md": source})
    assert len(diagnostics) == len(formulas)
    for index, formula in enumerate(formulas):
        command = formula.partition("{")[0]
        assert f"{command} is not supported" in diagnostics[f"docs/index.md:{3 + 2 * index}"]


CHAPTER = """---
title: Café
---
# Heading

- a
    - b

    c

!!! note "Title"
    Body

    ```text
    code
    ```

| a | b |
| --- | --- |
| 1 | 2 |

> quote
"""
SAVED_CHAPTERS = {
    "bom": "\ufeff" + CHAPTER,
    "bom_inside_concatenated_file": CHAPTER.replace("# ", "\ufeff# "),
    "crlf": CHAPTER.replace("\n", "\r\n"),
    "cr": CHAPTER.replace("\n", "\r"),
    "cr_crlf": CHAPTER.replace("\n", "\r\r\n"),
    "tabs": CHAPTER.replace("    ", "\t"),
    "trailing_spaces": re.sub(r"(?<!code)\n", " \n", CHAPTER),
    "no_break_spaces": CHAPTER.replace(" ", "\xa0").replace("title:\xa0", "title: "),
    "no_break_indentation": CHAPTER.replace("    ", "\xa0 \xa0 "),
    "no_break_blank_lines": CHAPTER.replace("\n\n", "\n\xa0\n"),
}


def test_chapter_html_is_independent_of_line_endings_and_whitespace(tmp_path):
    files = {f"docs/{name}.md": text.encode() for name, text in SAVED_CHAPTERS.items()}
    site = build_strictly(
        tmp_path, files | {"docs/index.md": "# Home", "docs/original.md": CHAPTER}
    )

    def read_words(name):
        html = read_article(site, f"{name}/index.html")
        return re.findall(r"<[^>]*>|[^<\s]+", html)

    for name in SAVED_CHAPTERS:
        assert read_words(name) == read_words("original"), name
        assert "<title>Café" in (site / name / "index.html").read_text("utf-8"), name


def test_no_break_spaces_are_preserved_in_prose_and_code(tmp_path):
    source = "# A\n\n\xa0\xa0\xa0\xa0Indented 5\xa0kg\n\n```text\n\xa0- b\n```\n"
    html = read_article(build_strictly(tmp_path, {"docs/index.md": source}))
    assert "Indented 5\xa0kg</p>" in html
    assert "\xa0- b" in html
