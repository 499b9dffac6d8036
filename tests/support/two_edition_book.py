"""A small book in two editions, for the deployment and offline tests."""

import zipfile

from tests.support.books import SQUARE, build_book, run_coursebook

CONFIG = """\
site_name: Travel Book
theme: {name: material}
plugins:
  - search
  - coursebook:
      editions: [{folder: en}, {folder: zh-Hant}]
"""
HOME_PAGE = r"""
# Home

An area is $n^2$. [Squares](part/square.md), [colours](colours.md) and [values](values.md).

<a id="by-hand" href="part/square/">By hand</a> <a id="other" href="../zh-Hant/">Other</a>
"""
COLOURS_PAGE = """
# Colours

```python mode="widget"
import colorsys
from pysim.kit import widget, slider, readout

@widget("Hue", basis="computed")
def hue(red=slider("Red", 0, 1, start=0)):
    return readout("Hue", colorsys.rgb_to_hsv(red, 1, 0)[0] * 360)
```
"""
VALUES_PAGE = """
# Values

```python mode="widget"
from pysim.kit import widget, slider, readout

@widget("Odd", basis="computed")
def odd(n=slider("Which", 0, 10**6, start=0)):
    values = [0, float("nan"), float("inf"), 2**70, None, {(1, 2): 3}]
    if n == 999_999:
        return readout("Value", len(range(10**10)))
    return readout("Value", values[n - 1001] if 1001 <= n <= 1006 else 0)
```

```python mode="widget"
import random
from pysim.kit import widget, slider, readout

@widget("Seeded", basis="computed")
def seeded(seed=slider("Seed", 0, 10**6, start=0)):
    rng = random.Random(str(seed))
    return readout("Draw", f"{rng.random()} {rng.sample(range(10**6), 3)}")
```
"""
CELL = '\n```python mode="run"\nprint(6 * 7)\n```\n'
FILES = {
    "mkdocs.yml": CONFIG,
    "docs/en/index.md": HOME_PAGE,
    "docs/en/part/square.md": "# Squares\n\nA quadrilateral, first printing.\n" + SQUARE,
    "docs/en/colours.md": COLOURS_PAGE,
    "docs/en/many.md": "# Many\n"
    + "".join(SQUARE.replace("def square", f"def square_{n}") for n in range(20)),
    "docs/en/values.md": VALUES_PAGE,
    "docs/en/cell.md": "# Cell\n" + CELL,
    "docs/en/own page.html": "<!doctype html><title>Own</title><p>Written by hand</p>",
    "docs/zh-Hant/index.md": "# 首頁\n",
    "docs/zh-Hant/part/square.md": "# 正方形\n\n這是一種四邊形。\n" + SQUARE,
}


def build_hosted_site(cached_directory):
    return cached_directory("two-editions", lambda directory: build_book(directory, FILES)) / "site"


def build_zip(cached_directory):
    book = build_hosted_site(cached_directory).parent

    def write_zip(directory):
        result = run_coursebook(book, "offline", "-o", directory / "book.zip")
        assert result.returncode == 0, result.stdout

    return cached_directory("two-editions-zip", write_zip) / "book.zip"


def extract_zip(zip_file, destination):
    """Extract read-only, under a path with a space and Chinese, and return the book's root."""
    destination /= "我的 課程"
    with zipfile.ZipFile(zip_file) as archive:
        archive.extractall(destination)
    for path in destination.rglob("*"):
        path.chmod(0o555 if path.is_dir() else 0o444)
    (directory,) = destination.iterdir()
    return directory


def build_extracted_zip(cached_directory):
    zip_file = build_zip(cached_directory)
    (directory,) = cached_directory(
        "two-editions-extracted", lambda destination: extract_zip(zip_file, destination)
    ).glob("*/*")
    return directory
