"""The block structure of GFM and Material Markdown, with markdown-it-py as the reference."""

import html
import re
from unittest import mock

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from coursebook.markdown_extensions.gfm import layout
from tests.support.markdown_rendering import REFERENCE_PARSER, render_markdown, render_without_gfm


def extract_outline(markup):
    """Return the structural tags, words and exact code of `markup`, ignoring `<p>` tags."""
    tag_names = "ul|ol|li|blockquote|table|tr|td|th|h\\d|hr|br|strong|em|details|a"
    items = []
    for code, tag, text in re.findall(
        rf"(?s)<pre.*?>(.*?)</pre>|<(/?(?:{tag_names}))\b.*?>|<.*?>|([^<]+)", markup
    ):
        code = html.unescape(re.sub("<.*?>", "", code)).rstrip("\n")
        items += [("code", code)] if code else [f"<{tag}>"] if tag else html.unescape(text).split()
    return items


GITHUB_CASES = {
    "two spaces": "- a\n  - b\n    - c\n  - d\n- e",
    "three spaces under a number": "1. a\n   - b\n   - c\n2. d\n   1. e",
    "a tab": "- a\n\t- b\n\t\t- c",
    "a list after a paragraph": "Steps:\n- a\n- b\n\nMore:\n1. c\n2. d",
    "a table after a paragraph": "Sizes:\n| a | b |\n|---|---|\n| 1 | 2 |\n\nAfter",
    "a heading after a table": "a | b\n--|--\n1 | 2\n## Next",
    "a paragraph in an item": "- a\n\n  more\n- b",
    "a fence in an item": "1. a\n   ```python\n   if x:\n       y\n\n   z\n   ```\n2. b",
    "a fence that starts an item": "- ```\n  x\n  ```\n- b",
    "a table in an item": "- a\n  | b |\n  |---|\n  | 1 |\n- c",
    "a quote in an item": "- a\n  > b\n  > - c\n- d",
    "a list in a quote": "> a\n> - b\n>   - c",
    "brackets": "1) a\n2) b",
    "another kind of list": "- a\n1. b",
    "an indented list": "  - a\n    - b\n  - c",
    "a lazy line": "- a\nb\n  - c",
    "ten items": "9. a\n   - b\n10. c\n    - d",
    "a longer closing fence": "```\na\n`````\n\n```text\nb\n```",
    "a closing fence out of line": "```\na\n  ```\n- b",
    "tildes": "a\n~~~python\n- b\n  - c\n~~~\nd",
    "words after the language": "```js showLineNumbers file=a.js\nx\n```",
    "a tab in code": "- a\n  ```make\n  b:\n  \tc\n  ```",
    "indented code in an item": "- a\n\n      code",
    "details": "<details>\n<summary>Why</summary>\n\n**a**\n- b\n\n</details>",
    "a backslash at the end of a line": "a\\\nb",
    "an escaped tag": r"\<b> and \~a",
    "a number that starts no list": "It was in\n1984. Then",
    "a reference": "a\n- [b][c]\n\n[c]: https://example.org",
}


@pytest.mark.parametrize("text", GITHUB_CASES.values(), ids=GITHUB_CASES)
def test_block_structure_matches_reference_parser(text):
    assert extract_outline(render_markdown(text)) == extract_outline(REFERENCE_PARSER.render(text))


def format_list(marker, padding, items, gap):
    width = " " * (len(marker) + padding)
    return gap.join(marker + " " * padding + item.replace("\n", "\n" + width) for item in items)


GAPS = st.sampled_from(["\n", "\n\n"])
LEAVES = st.sampled_from(
    ["word", "two\nlines", "```\nif a:\n  - b\n\n```", "| a |\n|---|\n| 1 |\n"]
)


def build_list_strategy(inner):
    item = st.builds(lambda gap, rest: gap.join(["item", *rest]), GAPS, st.lists(inner, max_size=2))
    items = st.lists(item, min_size=1, max_size=3)
    return st.builds(format_list, st.sampled_from(["-", "1."]), st.integers(1, 3), items, GAPS)


@given(
    st.lists(st.recursive(LEAVES, build_list_strategy, max_leaves=8), min_size=1, max_size=3), GAPS
)
def test_list_structure_matches_reference_parser_for_any_nesting(blocks, gap):
    text = gap.join(blocks)
    assume("|" not in REFERENCE_PARSER.render(text))  # GitHub did not recognise a table
    assert extract_outline(render_markdown(text)) == extract_outline(REFERENCE_PARSER.render(text))


MATERIAL_CASES = {
    "four spaces": "- a\n    - b\n        - c\n- d",
    "a loose list": "-   a\n\n    b\n\n-   c\n\n        code",
    "an admonition in a list": '1. a\n\n    !!! note "T"\n\n        - b\n            - c\n\n2. d',
    "tabs": '=== "A"\n\n    ```python\n    x\n    ```\n\n=== "B"\n\n    - a\n    - b',
    "details": '??? tip "T"\n    a\n\n    | b |\n    |---|\n    | 1 |',
    "definitions": "Term\n:   one\n\n    - a\n\nOther\n:   two\n:   three",
    "footnotes": "a[^1] b[^2]\n\n[^1]: one\n[^2]:\n    two\n\n    - c",
    "cards": '<div class="grid cards" markdown>\n\n-   **a**\n\n    ---\n\n    b\n\n</div>',
    "a fence straight inside a div": "<div markdown>\n```\na\n\nb\n- c\n```\n</div>",
    "attributes": "# a {#b}\n\n## c { .d data-e='f g' }\n\n[h](i){ download }\n{: .j }",
    "math": "$$\na\n- b\n+ c\n$$",
    "a fence inside a fence": "```yaml\na: |\n  ```\n  b\n  - c\n  ```\n```",
    "html": 'a <kbd>b</kbd> <s>c</s> <br> <span class="d">e</span> <my-tag>f</my-tag>',
    "addresses": '[https://a.org](https://b.org) <a href="c">https://d.org</a> <https://e.org>',
    "a block of html": '<div class="a">\n- b\n</div>',
    "html with a gap": '<div class="a">\n\n<a href="b">c</a>\n\n</div>',
    "indented code": "a\n\n    b\n    - c",
    "a quote": "> a\n>\n> > b\n>\n> - c",
}


@pytest.mark.parametrize("text", MATERIAL_CASES.values(), ids=MATERIAL_CASES)
def test_gfm_extension_does_not_change_material_syntax(text):
    assert render_markdown(text) == render_without_gfm(text)


@pytest.mark.parametrize("opening", ["!!! note", "??? note", '=== "Tab"'])
def test_gfm_list_renders_inside_material_container(opening):
    items = extract_outline(render_markdown(f"{opening}\n    Steps:\n    - a\n      - b"))
    assert "Steps: <ul> <li> a <ul> <li> b </li> </ul> </li> </ul>" in " ".join(items)


def test_alert_renders_as_admonition():
    markup = render_markdown("Text\n> [!WARNING]\n> Hot:\n> - a\n\n- b\n  > [!tip]\n  > c")
    assert '<div class="admonition warning">\n<p class="admonition-title">Warning</p>' in markup
    assert '<div class="admonition tip">' in markup.partition("<li>b")[2]
    assert "<li>a</li>" in markup
    assert "[!" not in markup


def test_wide_space_after_marker_starts_list_except_in_code():
    text = "-\u3000甲\n-\u3000乙\n\n```\n-\u3000丙\n```"
    assert extract_outline(render_markdown(text)) == [
        *["<ul>", "<li>", "甲", "</li>", "<li>", "乙", "</li>", "</ul>"],
        ("code", "-\u3000丙"),
    ]


def test_gfm_renders_strikethrough_autolink_task_and_list_start():
    markup = render_markdown("~~gone~~ ~5 or ~6 https://example.org，好\n\n- [x] done\n\n3. third")
    for expected in (
        "<del>gone</del> ~5 or ~6",
        'href="https://example.org"',
        "checked",
        'start="3"',
    ):
        assert expected in markup


@pytest.mark.parametrize(
    "text",
    [
        "It ends with <eos> or <|end|>.",
        "<s> starts a text, and </s> ends it.",
        "Only <s> here.",
        "Between <think>and</think>.",
        "Write <your name> if a<b and c>d.",
        "The <title> and <script> tags.",
        "## The set {1, 2}",
        "## The set {a, b}",
        "A set:\n{1, 2}",
        "| Set {x} |\n|---|\n| is {1, 2} |",
        "Then `a`{1,2} matches.",
    ],
)
def test_text_resembling_markup_renders_literally(text):
    visible_text = html.unescape(re.sub("<[^>]*>", "", render_markdown(text)))
    assert re.sub(r"[\s|`#-]", "", visible_text) == re.sub(r"[\s|`#-]", "", text)


SAMPLE_LINES = [
    "a",
    "  a",
    "- a",
    "    - a",
    "  - a",
    "1. a",
    "```",
    "| a |",
    "|---|",
    "!!! note",
    *[""] * 6,
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(SAMPLE_LINES), max_size=7))
def test_layout_fast_path_matches_full_parse(lines):
    text = "\n".join(lines)
    with mock.patch.object(layout, "is_unambiguous", lambda _lines: False):
        parsed = render_markdown(text)
    assert render_markdown(text) == parsed
