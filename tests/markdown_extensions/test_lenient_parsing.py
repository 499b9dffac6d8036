"""Common variants of math, YAML and block syntax are parsed as the author intended."""

import html
import re

import pytest

from coursebook.blocks.yaml_quoting import quote_text_values
from coursebook.cli.messages import update_catalogs
from tests.support.books import SQUARE, write_book
from tests.support.build_helpers import (
    build_strictly,
    collect_diagnostics,
    make_widget_block,
    make_widget_module,
    read_article,
    read_page,
)

FORMULAS = {
    r"so \(n\) and \(n^2\), \[1\], \(see below\), \[_sic_\], \[Ames - 2020\]": ["n", "n^2"],
    r"\(a_i * b_i * c\), \(\text{cases}\)": ["a_i * b_i * c", r"\text{cases}"],
    r"\[ \frac{a}{b} \]": [r"\frac{a}{b}"],
    "Text \\(a_1\\)\n\\[\na\n+ b\n\\]\nmore": ["a_1", "a\n+ b"],
    "\\begin{align}\na &= b \\\\[2pt]\nc &= d\n\\end{align}": [
        "\\begin{align}\na &= b \\\\[2pt]\nc &= d\n\\end{align}"
    ],
    "```math\na < b\n```": ["a < b"],
    "- item\n  ```math\n  x^2\n  ```": ["x^2"],
    "So \\(\\pi\\)\n\\[x+y\\]\nand not \\[x\\]": [r"\pi", "x+y"],
    "$`a<b`$": ["a<b"],
    r"$$\$5 + x$$": [r"\$5 + x"],
    r"$\ce{H2O}$": [r"\ce{H2O}"],
    r"\[1\] Smith \(see below\), \[my\_file\], \[--size=2\], `\(x\)`, `$` and `$`": [],
    r"\(a\) item\(s\) \(#1\) \(2020\) \(n = 30\) \(50%\) \[^1\] \[file_name\] `\(x^2\)`": [],
    "\\[...\\]\n\n\\[0, 1\\]\n\n\\[\n1, 2\n\\]\n\n\\[C:\\\\Users\\]": [],
    "```sh\n\\(\\sed\\)\n```\n\\(1\\)": [],
}
# Maps a YAML value as written to its expected HTML.
TEXTS = {
    "Figure 1: the curve": "Figure 1: the curve",
    "Rule #1 holds": "Rule #1 holds",
    "Plain  # a comment": "Plain",
    "**Bold** isn't an alias": "<strong>Bold</strong> isn't an alias",
    "`len(x)` is short": "<code>len(x)</code> is short",
    '"Hello" is text': '"Hello" is text',
    '"Quoted: once"': "Quoted: once",
    "[1, 2]": "[1, 2]",
    "!important": "!important",
    "Two lines:\n      of text": "Two lines: of text",
    "|\n      text: kept": "text: kept",
    r'"$a \times \pi$"': r"a \times \pi",
    r'"$a \\times b$"': r"a \times b",
    r'"$\u03b1 + 1$"': "α + 1",
}


def make_quiz(text):
    options = f"options:\n  - text: {text}\n    right: true\n    why: {text}\n"
    return f'```quiz\nquestion: {text}\n{options}  - {{text: "$\\nu$",\n     why: "b: c"}}\n```\n'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {f"docs/math/{number}.md": text.encode() for number, text in enumerate(FORMULAS)}
    for number, text in enumerate(TEXTS):
        chapter = make_widget_block("double", f"caption: {text}") + "\n" + make_quiz(text)
        files[f"docs/text/{number}.md"] = chapter.encode()
    files |= {f"docs/{name}.md": "" for name in ("index", "1-a", "2-b", "10-c")}
    files["docs/listing.md"] = "```listing\nuse: widgets/doubling.py\n```"
    files["widgets/doubling.py"] = make_widget_module("double", "2 * n")
    return build_strictly(tmp_path_factory.mktemp("lenient"), files)


def test_hash_after_one_space_in_block_text_is_reported_at_its_line(tmp_path):
    files = {
        "docs/index.md": make_widget_block("double", "caption: 記憶 experiment # 2"),
        "docs/quiz.md": make_quiz("Fine").replace("why: Fine", "why: Press the # key"),
        "widgets/doubling.py": make_widget_module("double", "2 * n"),
    }
    diagnostics = collect_diagnostics(tmp_path, files)
    assert diagnostics.keys() == {"docs/index.md:3", "docs/quiz.md:6"}
    assert all('whether this "#" starts a comment' in message for message in diagnostics.values())


def extract_formulas(markup):
    return [html.unescape(tex) for tex in re.findall(r'(?s)x-tex">(.*?)</annotation>', markup)]


@pytest.mark.parametrize(("number", "source"), list(enumerate(FORMULAS)))
def test_math_accepts_latex_and_github_delimiters(site, number, source):
    assert extract_formulas(read_article(site, f"math/{number}/index.html")) == FORMULAS[source]


@pytest.mark.parametrize(("number", "source"), list(enumerate(TEXTS)))
def test_block_text_options_are_parsed_as_literal_text(site, number, source):
    markup = read_article(site, f"text/{number}/index.html")
    assert len(re.findall(rf"> ?{re.escape(TEXTS[source])} ?<", html.unescape(markup))) == 4
    assert r"\nu" in extract_formulas(markup)


@pytest.mark.parametrize(
    "source",
    [
        "question: &same Which?\noptions:\n  - text: *same\n",
        'use: a\nstart: {code: "$HOME\\n$PATH"}\n',
        "start:\n  code: |\n    why: a: b\nid: a\n",
    ],
)
def test_quote_text_values_preserves_aliases_and_initial_values(source):
    assert quote_text_values(source, ["question", "text", "why"]) == source


def test_navigation_orders_chapters_numerically(site):
    assert re.findall(r'href="(\d+)-\w/" class="md-nav__link', read_page(site)) == ["1", "2", "10"]


def test_listing_accepts_file_path(site):
    assert ">double<" in read_article(site, "listing/index.html")


def test_build_prints_widget_output_once_and_warns_of_randomness_and_bare_mode(
    tmp_path, capfd, caplog
):
    noisy = make_widget_module("noisy", "print('printed') or random.random()", "import random")
    chapter = make_widget_block("noisy") + make_widget_block("calm") + "\n```python run\n1\n```"
    build_strictly(
        tmp_path, {"a.py": noisy, "b.py": make_widget_module("calm", "n"), "docs/index.md": chapter}
    )
    assert capfd.readouterr().err.count("printed") == 1
    assert re.findall(r"index.md:(\d): warning: this (\w+)", caplog.text) == [
        ("2", "figure"),
        ("8", "code"),
    ]


def test_single_language_book_uses_its_own_catalog(tmp_path):
    config = "site_name: A\ntheme: {name: material, language: fr}\nplugins: [coursebook]"
    write_book(tmp_path, {"mkdocs.yml": config, "docs/index.md": SQUARE})
    assert "locales/fr/messages.po" in next(update_catalogs(tmp_path / "mkdocs.yml"))
    file = tmp_path / "locales/fr/messages.po"
    translated = file.read_text("utf-8").replace('"Undo"\nmsgstr ""', '"Undo"\nmsgstr "Annuler"')
    assert ">Annuler<" in read_page(
        build_strictly(tmp_path, {"mkdocs.yml": config, file: translated.encode()})
    )
