"""Writes small books for tests, and builds them with the CLI in a subprocess."""

import subprocess
import sys
import textwrap

CONFIG = """\
site_name: Test
theme: {name: material}
plugins: [search, coursebook]
"""

SQUARE = """
```python mode="widget"
from pysim.kit import widget, slider, readout

@widget("Square", basis="computed")
def square(n=slider("Side", 1, 20, start=3)):
    return readout("Area", n * n)
```
"""

QUIZ = """\
```quiz
id: sides
question: How many sides?
options:
  - {text: Four, right: true, why: Count the edges.}
  - {text: Five, why: That is a pentagon.}
```
"""


def write_book(directory, files):
    """Write `files` ({path: text or bytes}) to `directory`. mkdocs.yml defaults to CONFIG."""
    for path, content in ({"mkdocs.yml": CONFIG} | files).items():
        file = directory / path
        file.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        file.write_bytes(textwrap.dedent(content).encode() if is_text else content)
    return directory


def run_coursebook(directory, *arguments):
    """Run the CLI in `directory`. The result's `stdout` includes stderr."""
    return subprocess.run(
        [sys.executable, "-m", "coursebook", *map(str, arguments)],
        cwd=directory,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def build_book(directory, files):
    """Write `files`, build them with --strict, and return the site directory."""
    result = run_coursebook(write_book(directory, files), "build", "--strict")
    assert result.returncode == 0, result.stdout
    return directory / "site"


def build_pages(directory, files):
    """Build a book, and return each page's HTML by the name of its output directory."""
    site = build_book(directory, files)
    return {path.parent.name: path.read_text("utf-8") for path in site.rglob("index.html")}


def run_failing_build(directory, files):
    """Assert that the build fails without a traceback, and return its output."""
    result = run_coursebook(write_book(directory, files), "build")
    assert result.returncode != 0, result.stdout
    assert "Traceback" not in result.stdout, result.stdout
    return result.stdout
