"""Source lines of links, images and formulas."""

from unittest import mock

import pytest

from coursebook.markdown_extensions import source_index
from coursebook.markdown_extensions.source_index import SourceIndex
from tests.support.build_helpers import collect_diagnostics

# In each template, `@` is replaced by a link or a formula.
LOOK_ALIKES = {
    "code span": "`@`",
    "fence": "```\n@\n```",
    "fence with language": "```markdown\n@\n```",
    "fence in list": "- a\n  ```text\n  @\n  ```",
    "block inside example": "````markdown\n```quiz\nquestion: @\n```\n````",
    "indented code": "a\n\n    @",
    "indented code in admonition": "!!! note\n\n        @",
    "comment": "<!--\n\n@\n\n-->",
    "inline comment": "a <!-- @ -->",
    "code element": "a <code>@</code>",
    "pre element": "<pre>\n@\n</pre>",
    "front matter": "---\ndescription: @\n---",
    "plain text": r"Write a.md or \nope.",
    "longer text": r"[a](data.md) [a](a.md#b) $\nopes$ $x + \nope$",
}
CONTEXTS = {
    "paragraph": "a\nb `c\nd` @\ne",
    "heading": "## a @",
    "list": "- a\n  - b\n    c @",
    "quote": "> a\n> @",
    "table": "| a |\n|---|\n| b |\n| @ |",
    "admonition": "!!! note\n\n    a\n\n    @",
    "nested tab": '??? tip\n    === "A"\n\n        - a\n          @',
    "footnote": "[^1]: a @",
    "markdown in html": "<div markdown>\n@\n</div>",
    "quiz": "```quiz\nid: a\nquestion: Is it @?\n```",
    "python block": '```python mode="exercise"\n# hint: @\n```',
}


@pytest.mark.parametrize("context", CONTEXTS.values(), ids=CONTEXTS)
def test_source_index_ignores_earlier_look_alikes(context):
    for name, look_alike in LOOK_ALIKES.items():
        template = f"{look_alike}\n\n# Title\n\n{context}\n"
        expected = [template.count("\n", 0, template.rindex("@")) + 1]
        index = SourceIndex(template.replace("@", r"[a](a.md) $\nope$"))
        assert index.get_url_lines("a.md") == expected, name
        assert index.get_formula_lines(r"\nope", is_display=False) == expected, name


@pytest.mark.parametrize(
    ("source", "url", "line"),
    [
        ("a\n![b](c.png 'd')", "c.png", 2),
        ("[![a](b.png)\nc](d.md)", "d.md", 2),
        ("a\n[b](my file.md)", "my file.md", 2),
        ("a\n[b](c\\_d.md?e&amp;f)", "c_d.md?e&f", 2),
        ("[a][b]\n\n[b]: c.md", "c.md", 3),
        ("[a][b]\n[b]:\n  <c d.md>", "c d.md", 3),
        ("a\n<https://[b>", "https://[b", 2),
        ('a <img alt="b"\n  src="c.png">', "c.png", 2),
        ("<div>\n[a](b.md)\n<a href='b.md'>c</a>\n</div>", "b.md", 3),
        ("a\n\n{{ macro() }}", "b.md", 1),
    ],
)
def test_source_index_finds_url_in_each_syntax(source, url, line):
    assert SourceIndex(source).get_url_lines(url) == [line]


@pytest.mark.parametrize(
    ("source", "tex", "is_display", "line"),
    [
        ("$x$\n\n$$\nx\n$$", "x", True, 4),
        ("$$x$$\n\n$x$", "x", False, 3),
        ("$$\na\n- b\n$$\n\n$$\na\n- c\n$$", "a\n- c", True, 7),
        ("> $$\n> a\n> b\n> $$", "a\nb", True, 2),
        ("a\n\n```math\nx\n```", "x", True, 4),
        ("a\n$`x`$", "x", False, 2),
        ("a\n\\(x^2\\)", "x^2", False, 2),
        ("a\n\n\\[\nx^2\n\\]", "x^2", True, 4),
        ("a\n\n\\begin{align}\nx\n\\end{align}", "\\begin{align}\nx\n\\end{align}", True, 3),
    ],
)
def test_source_index_finds_formula_in_each_syntax(source, tex, is_display, line):
    assert SourceIndex(source).get_formula_lines(tex, is_display=is_display) == [line]


def test_source_index_parses_nothing_before_first_query():
    with mock.patch.object(source_index, "_get_parser") as get_parser:
        SourceIndex("[a](b.md)")
    get_parser.assert_not_called()


def test_check_reports_each_invalid_formula_and_url_on_its_line(tmp_path):
    invalid = r"$\nope$ [a](https://[b)"
    source = f"# A\n\n`{invalid}`\n\n{invalid}\n\n{invalid}\n"
    diagnostics = collect_diagnostics(tmp_path, {"docs/index.md": source})
    assert diagnostics.keys() == {"docs/index.md:5", "docs/index.md:7"}
    for message in diagnostics.values():
        assert r"\nope" in message
        assert "https://[b" in message
