"""The layout of numbered equations."""

import pytest

from tests.support.books import build_book
from tests.support.static_host import StaticHost

PAGE = r"""# Equations

\begin{equation}
F = m a
\end{equation}

\begin{align}
a &= b + c \\
d &= \frac{e}{f}
\end{align}

$$E = m c^2 \tag{A}$$

$$x = a + b + c + d + e + f + g + h + i + j + k + l + m + n \tag{B}$$
"""
MEASURE_EQUATIONS = """return [...document.querySelectorAll("cb-math")].map((math) => {
  const tag = math.querySelector(".katex-tag");
  return {
    overflow: math.scrollWidth - math.clientWidth,
    gap: tag.getBoundingClientRect().left - tag.previousSibling.getBoundingClientRect().right,
  };
})"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    directory = tmp_path_factory.mktemp("equations")
    build_book(directory, {"docs/index.md": PAGE})
    with StaticHost(directory / "site", "/book/") as server:
        yield server


def test_numbered_equation_has_no_scrollbar_when_it_fits(page_driver, host):
    page_driver.open_page(host.url)
    assert [equation["overflow"] for equation in page_driver.execute_script(MEASURE_EQUATIONS)] == [
        0,
        0,
        0,
        0,
    ]


def test_equation_number_does_not_overlap_wide_formula_on_phone(page_driver, host):
    page_driver.emulate_phone()
    page_driver.open_page(host.url)
    equations = page_driver.execute_script(MEASURE_EQUATIONS)
    assert [equation["overflow"] > 0 for equation in equations] == [False, False, False, True]
    assert all(equation["gap"] >= 0 for equation in equations)
