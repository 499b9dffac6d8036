"""The text variants for which `verdict` and `steady` reserve space."""

import html
import re

import pytest

from pysim.kit import steady
from tests.support.books import build_book

PAGE = r"""
# Reserved space

```python mode="widget" id="far"
from pysim.kit import *

@widget("Far")
def far(n=slider("N", 0, 150)):
    noise = [str(7 ** (n + i)) for i in range(60)]  # so that few of its steps are prerendered
    return noise, verdict("The very last step." if n == 150 else "A step.")
```

```python mode="widget" id="typed"
from pysim.kit import *

@widget("Typed")
def typed(n=number("N", 1, 900)):
    return verdict("A multiple of five." if n % 5 == 0 else "Other.")
```

```python mode="widget" id="together"
from pysim.kit import *

@widget("Together")
def together(a=toggle("A"), b=toggle("B")):
    return verdict("Both of them are on." if a and b else "Not both.")
```

```python mode="widget" id="history"
from pysim.kit import *

@widget("History")
def history(log=actions(add=button("Add"))):
    return verdict("It has overflowed." if len(log) > 5 else "It fits.")
```

```python mode="widget" id="wide"
from pysim.kit import *

@widget("Wide")
def wide(a=toggle("A")):
    return verdict("記憶很長" if a else "words")
```

```python mode="widget" id="essay"
from pysim.kit import *

@widget("Essay")
def essay(n=slider("N", 0, 2)):
    return verdict(["Short.", "A bit longer.", "Far too long. " * 20][n])
```

```python mode="widget" id="close"
from pysim.kit import *

@widget("Close")
def close(n=slider("N", 0, 20)):
    return verdict(f"It keeps {n} words." if n else "Nothing is kept.")
```

```python mode="widget" id="named"
from pysim.kit import *

@widget("Named")
def named(a=toggle("A")):
    return card(steady("one", "Yes, it is." if a else "No.")), steady("two", "Hi" if a else "Bye")
```

```python mode="widget" id="faulty"
from pysim.kit import *

@widget("Faulty")
def faulty(a=toggle("A"), b=toggle("B")):
    return verdict(f"It is {1 // (2 - a - b)}.")
```

```python mode="widget" id="marks"
from pysim.kit import *

@widget("Marks")
def marks(a=toggle("A")):
    return verdict(el("b", "it's"), ' "<i>"\n\\ *a*;') if a else verdict("No.")
```
"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    site = build_book(tmp_path_factory.mktemp("book"), {"docs/index.md": PAGE})
    return (site / "index.html").read_text("utf-8")


def get_body_style(page, figure):
    style = re.search(f'<figure id="{figure}".*?class="cb-body" style="([^"]*)"', page, re.DOTALL)
    return html.unescape(style[1])


@pytest.mark.parametrize(
    ("figure", "sentence"),
    [
        ("far", "The very last step."),
        ("typed", "A multiple of five."),
        ("together", "Both of them are on."),
        ("history", "It has overflowed."),
        ("wide", "記憶很長"),
        ("essay", "A bit longer."),
        ("faulty", "It is 0."),
        ("marks", r"""it\'s "<i>" \\ *a*;"""),
    ],
)
def test_verdict_reserves_space_for_longest_variant(page, figure, sentence):
    assert get_body_style(page, figure) == f"--cb-verdict-1:'{sentence}'"


def test_verdict_reserves_space_for_variants_of_similar_width(page):
    assert (
        get_body_style(page, "close")
        == "--cb-verdict-1:'It keeps 00 words.';--cb-verdict-2:'Nothing is kept.'"
    )


def test_steady_texts_reserve_space_separately(page):
    assert get_body_style(page, "named") == "--cb-one-1:'Yes, it is.';--cb-two-1:'Bye'"


def test_steady_rejects_missing_name():
    with pytest.raises(ValueError, match="one-word name first"):
        steady("A whole sentence; and no name.")
