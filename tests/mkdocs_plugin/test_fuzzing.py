"""Malformed blocks, prose, settings and catalogs produce diagnostics, never a crash."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursebook.blocks.yaml_quoting import quote_text_values
from coursebook.core.diagnostics import BuildError
from coursebook.i18n.catalogs import LanguageCatalog
from coursebook.markdown_extensions.fences import BlockCollector
from coursebook.mkdocs_plugin.driver import load_builder
from tests.support.books import QUIZ, write_book
from tests.support.build_helpers import make_widget_module, read_page

TAG = "<img src=x onerror=alert(1)>"
VALUES = [
    *(TAG, f'"{TAG}"', "'\"'", "", "[]", "{}", "[[a]]", "{a: {b: c}}", "{[a]: b}", "? a", "~"),
    *("&a [*a]", "*a", "!!python/name:os.system", "|", ">-\n  a", "a: b", "a\n- b", "：", "\t"),
    *("-1", "1e999", "nan", "9" * 5000, "0x10", "٣", "true", '"\\ud800"', '"\\0"', "\x02", "\x1b"),
    *("{0}{a}", "%s", "$\\frac$", "$x$", "[a](b", "[^1]", "# a", "--", "..", "a.b", "/", "記😀"),
    *("{n: nan}", "{n: 1e999}", "{n: [1]}", "{n: 2.5}", f"{{'{TAG}': 1}}", "[n, n]", "os.path"),
    '<div data-cb-block="999"></div>',
]  # fmt: skip
LINES = ["(", "\tx", "  x = 1", "# --- check", "# --- hint", "return", "exit()", "x = '\\ud800'"]
LINES += [f"print('{TAG}')", f"raise ValueError('{TAG}')", f"# {TAG}", "from . import a", "\x0c"]
# Each is valid until one «part» of it is replaced.
BLOCKS = {
    "widget": "widget\nuse: «sum»\nid: «ID»\ncaption: «a»\nstart: «{n: «2»}»\ncontrols: «[«n»]»",
    "shared widget": "widget\nuse: sum\n«share»: «first»",
    "listing": "listing\n«use»: «sums.«sum»»",
    "choice": "quiz\nid: «ID»\nquestion: «q»\noptions: «\n- text: «a»\n  right: «true»\n"
    "  why: «w»\n- «{text: b, why: w}»»",
    "number": "quiz\nquestion: «q»\nanswer: «1»\ntolerance: «0»\nunit: «m»\nwhy: «w»\nreveals: «»",
    "cell": 'python mode="«run»" title="«t»" «id»="«ID»"\n«x = 1»',
    "exercise": 'python mode="exercise" title="«t»"\n«x = 0»\n# --- hint\n# «h»\n'
    "# --- «solution»\n«x = 1»\n# --- check\n«assert x»",
    "inline widget": 'python mode="widget" caption="«c»"\nfrom pysim.kit import *\n«»\n'
    '@widget(«"t"»)\ndef f(n=slider(«"n"», «1», 3)):\n    return «readout("r", «n»)»',
}


def run_build(config_file):
    builder = load_builder(config_file)
    builder.build_and_collect_diagnostics()
    return builder.context


def mutate_template(template, rng, rate=0.2):
    while template.count("«") > 0:
        parts = list(re.finditer("«([^«»]*)»", template))
        part = rng.choice(parts)
        is_mutated = rng.random() < rate
        text = rng.choice(VALUES + LINES * ("python" in template)) if is_mutated else part[1]
        template = template[: part.start()] + text + template[part.end() :]
    return template


@pytest.mark.parametrize("kind", BLOCKS)
def test_malformed_block_is_reported_or_escaped(tmp_path, kind):
    rng = random.Random(kind)
    blocks = [
        "```" + mutate_template(BLOCKS[kind], rng).replace("ID", f"block-{number}") + "\n```\n"
        for number in range(120)
    ]
    # The first mistake in a cell ends its page's run, so cells get more pages.
    size = 4 if kind == "cell" else 60
    first = "# Junk\n\n```widget\nuse: sum\nid: first\n```\n\n"
    pages = {
        f"docs/{start}.md": (first + "\n".join(blocks[start : start + size])).encode()
        for start in range(0, len(blocks), size)
    }
    write_book(tmp_path, pages | {"sums.py": make_widget_module("sum", "n")})
    context = run_build(tmp_path / "mkdocs.yml")

    assert len(context.site.links.pages) == len(pages), context.book.diagnostics.errors
    assert context.book.diagnostics.errors
    block_pattern = r'id="(?:block-|quiz-|exercise-|sum\b|f\b)|cb-listing'
    assert any(
        re.search(block_pattern, read_page(tmp_path / "site", path))
        for path in context.site.links.pages
    )
    for error in context.book.diagnostics.errors:
        assert error.path in pages, error
        assert error.line > first.count("\n"), error
    for path in context.site.links.pages:
        html = read_page(tmp_path / "site", path)
        for figure in re.findall(r"(?s)<cb-frame.*?</(?:figure|cb-frame)>", html):
            assert "<img" not in figure
        assert not re.search(r"(?s)<figcaption>(?:(?!</figcaption>).)*<img", html)


def test_placeholder_lookalikes_stay_unchanged_beside_a_block(tmp_path):
    collector = BlockCollector()
    collector.begin_page(QUIZ)
    placeholder = collector.get_custom_fences(["quiz"])[0]["format"]("", "quiz", "", {}, None)
    lookalikes = [placeholder, *(re.sub('".*"', f'"{n}"', placeholder) for n in (0, 7))]
    write_book(tmp_path, {"docs/index.md": "\n\n".join([*lookalikes, QUIZ])})
    assert not run_build(tmp_path / "mkdocs.yml").book.diagnostics.errors
    html = read_page(tmp_path / "site")
    assert [html.count(lookalike) for lookalike in lookalikes] == [1, 1, 1]
    assert html.count('id="sides"') == 1


PROSE = ["---", "title: ", "tags: ", "template: ", "search: ", "hide: ", "audience: ", "a", "記"]
PROSE += ["```", "~~~", "```quiz", "> ", "- ", "1. ", "- [ ] ", "    ", "| a |", "|-|", "!!! note"]
PROSE += ["> [!NOTE]", "=== ", "<details>", "</details>", "<!--", "<a href='", "$", "$$", "**", "`"]
PROSE += ["[a](", "![a](", "http://[", "%ff", "%00", "#", ")", "[a]: ", "\\", "&#0;"]
PROSE += ["\\(", "\\)", "\\[", "\\]", "\\begin{align}", "\\end{align}", "```math", *"\n" * 20]


def test_malformed_markdown_does_not_abort_build(tmp_path):
    rng = random.Random(0)

    def make_random_text():
        return "".join(rng.choices(PROSE * 3 + VALUES, k=rng.randrange(25)))

    texts = [
        make_random_text() if number % 2 else f"---\n{make_random_text()}\n---\n# a"
        for number in range(100)
    ]
    pages = {f"docs/{number}.md": text.encode() for number, text in enumerate(texts)}
    context = run_build(write_book(tmp_path, pages) / "mkdocs.yml")
    assert {error.path for error in context.book.diagnostics.errors} <= pages.keys()
    assert len(context.site.links.pages) == len(pages), context.book.diagnostics.errors


def test_malformed_catalog_is_reported_in_its_file(tmp_path):
    valid_catalog = (
        'msgid "a {x}"\nmsgstr "b {x}"\n\nmsgid "{n} c"\nmsgid_plural "{n} d"\nmsgstr[0] "e"\n'
    )
    paths = set()
    for offset in range(len(valid_catalog)):
        for replacement in ("", '"', "“", "\n", "["):
            write_book(
                tmp_path,
                {
                    "locales/fr/a.po": valid_catalog[:offset]
                    + replacement
                    + valid_catalog[offset + 1 :]
                },
            )
            try:
                LanguageCatalog(tmp_path, "fr").translations.gettext("a {x}").format(x=1)
            except BuildError as error:
                paths |= {error.path for error in error.diagnostics}
    assert paths == {"locales/fr/a.po"}


SETTINGS = """site_name: «a»
theme: {name: material, language: «en»}
plugins:
  - coursebook:
      «edit_links»: «false»
      editions: «
        - folder: «en»
          language: «en»
          name: «English»
          site_name: «b»
          nav: «[«index.md»]»
        - «{folder: fr, original: «false»}»»
"""


def test_malformed_config_is_reported_or_escaped(tmp_path):
    rng, outcomes = random.Random(0), set()
    write_book(tmp_path, {"docs/en/index.md": "# a", "docs/fr/index.md": "# b"})
    for _ in range(60):
        settings = mutate_template(SETTINGS, rng, rate=0.15)
        write_book(tmp_path, {"mkdocs.yml": settings.encode()})
        try:
            errors = run_build(tmp_path / "mkdocs.yml").book.diagnostics.errors
        except BuildError as error:
            errors = error.diagnostics
        assert {error.path for error in errors} <= {"mkdocs.yml"}, settings
        for index_file in tmp_path.glob("site/index.html"):  # junk may leave the book no editions
            assert "<img src=x" not in index_file.read_text("utf-8"), settings
        outcomes.add(bool(errors))
    assert outcomes == {True, False}


@given(st.lists(st.sampled_from([*VALUES, *"'\"\\$#:, \n", "why: ", "- ", "  "])).map("".join))
def test_quote_text_values_preserves_line_count(text):
    assert quote_text_values(f"why: {text}", ["why"]).count("\n") == text.count("\n")
