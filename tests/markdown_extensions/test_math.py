"""Formulas between dollar signs."""

import re

import pytest

from tests.support.books import build_pages, run_failing_build

PRICE_SENTENCES = [
    "It costs $2 and $5.",
    "US$5/US$10",
    "From $5-$10, or 5$ and 6$.",
    "$HOME/$USER",
    "A is $0.30 (B: $) or $ 3 and $ 4",
    "輸入要$2，輸出要$五。",
]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    files = {
        "docs/index.md": "\n\n".join(PRICE_SENTENCES),
        "docs/math.md": r"US$5/US$10 beside $a*b*c < x_i$, `$code$` and \$x\$." + "\n\n$$\nx^2\n$$",
    }
    return build_pages(tmp_path_factory.mktemp("math"), files)


@pytest.mark.parametrize("sentence", PRICE_SENTENCES)
def test_prices_render_as_text(pages, sentence):
    assert f"<p>{sentence}</p>" in pages["site"]


def test_formula_beside_prices_renders_at_build_time(pages):
    formulas = re.findall(r'<annotation encoding="application/x-tex">(.*?)<', pages["math"])
    assert formulas == ["a*b*c &lt; x_i", "x^2"]
    assert "US$5/US$10 beside" in pages["math"]
    assert "<code>$code$</code> and $x$." in pages["math"]


def test_katex_stylesheet_loads_only_on_page_with_math(pages):
    assert "/katex." in pages["math"]
    assert "/katex." not in pages["site"]


def test_invalid_formula_is_reported_with_line(tmp_path):
    output = run_failing_build(tmp_path, {"docs/index.md": "# A\n\nSo $\\frak1 \\nope{x}$.\n"})
    assert (
        r"docs/index.md:3: this formula cannot be read: Undefined control sequence: \nope" in output
    )
