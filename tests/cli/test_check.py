"""One run reports every error in a book, each at its line."""

import subprocess
import sys

import pytest

from coursebook.cli.check import check_book
from coursebook.executor import client
from tests.support.books import write_book
from tests.support.build_helpers import (
    build_strictly,
    collect_diagnostics,
    make_widget_block,
    make_widget_module,
)

FRONT_MATTER = "---\ntitle: Front matter counts\n---\n\n"  # so a chapter's text starts on line 5


def make_inline_widget(result, before=""):
    return f'```python mode="widget"\n{make_widget_module("mine", result, before)}```\n'


# name: (the chapter, the line of the error, the expected message)
CHAPTERS = {
    "widget": (make_widget_block("doubel"), 6, 'no widget "doubel"; did you mean "double"?'),
    "misplaced": (make_widget_block("in-docs"), 6, "move docs/figures.py beside mkdocs.yml"),
    "option": (
        make_widget_block("double", "captoin: x"),
        7,
        'no option "captoin"; did you mean "caption"?',
    ),
    "control": (make_widget_block("double", "start:", "  m: 2"), 8, "no control “m”"),
    "start": (make_widget_block("double", "start: {n: 99}"), 7, "from 1 to 5"),
    "start of another type": (make_widget_block("double", "start: {n: many}"), 7, "a whole number"),
    "start as a list": (make_widget_block("double", "start: [1]"), 7, "key: value"),
    "controls": (make_widget_block("double", "controls: [x]"), 7, "no control “x”"),
    "share": (make_widget_block("double", "share: none"), 7, 'no figure "none"'),
    "yaml": (make_widget_block("double", "start: {n: 2"), 7, "not valid YAML"),
    "wide colon": ("```widget\nuse：double\n```", 6, "fullwidth colon"),
    "key twice": (make_widget_block("double", "use: double"), 7, "given twice"),
    "empty": ("```widget\n```", 5, "empty"),
    "id twice": (
        make_widget_block("double", "id: a") + make_widget_block("double", "id: a"),
        11,
        'id "a" is already taken',
    ),
    "unclosed": ("```widget\nuse: double\n", 5, "never closed"),
    "mismatched": ("```widget\nuse: double\n~~~", 5, "never closed"),
    "runs into the next": ("```widget\nuse: double\n\n```text\nx\n```", 5, "never closed"),
    "swallowed": ("```text\nx\n\n" + make_widget_block("double"), 5, "never closed"),
    "fence name": ("```wigdet\nuse: double\n```", 5, 'did you mean "widget"?'),
    "bare mode": ("```python mode=widget\nx = 1\n```", 5, 'key="value"'),
    "mode": ('```python mode="widgte"\nx = 1\n```', 5, 'did you mean "widget"?'),
    "in a list": ("- a\n  ```widget\n  use: doubel\n  ```", 7, "no widget"),
    "syntax": (make_inline_widget("("), 10, "SyntaxError"),
    "raises": (make_inline_widget("1 / 0"), 10, "ZeroDivisionError"),
    "raises later": (make_inline_widget("1 / (n - 5)"), 10, 'when a reader sets {"n": 5}'),
    "exits": (make_inline_widget("exit(3)"), 10, "SystemExit"),
    "crashes": (make_inline_widget("os._exit(1)", "import os"), 9, "crashed"),
    "name": (make_inline_widget("radout"), 10, 'did you mean "readout"?'),
    "kit name": (
        make_inline_widget("n", "from pysim.kit import slidr"),
        7,
        'did you mean "slider"?',
    ),
    "package": (make_inline_widget("n", "import yaml"), 7, "under the plugin's packages:"),
    "missing stdlib": (make_inline_widget("n", "import tkinter"), 7, "Pyodide leaves out"),
    "module": (make_inline_widget("n", "import doubling_"), 7, 'did you mean "doubling"?'),
    "relative": (make_inline_widget("n", "from . import doubling"), 7, "full name"),
    "data": (
        make_inline_widget("open('big5.tx').read()"),
        10,
        'no file "big5.tx"; did you mean "big5.txt"?',
    ),
    "listing": ("```listing\nuse: doubling.doubel\n```", 6, 'did you mean "double"?'),
    "link": ("Text\n\n[a](indx.md)", 7, 'no file "indx.md" in the book; did you mean "index.md"?'),
    "anchor": ("[a](index.md#sumary)", 5, 'no anchor "#sumary" in docs/index.md; did you mean'),
    "own anchor": ("`[a](#none)`\n\n[a](#none)", 7, 'no anchor "#none"'),
    "image": ("![a](Fig.PNG)", 5, 'did you mean "fig.png"?'),
    "html image": ('<img src="none.png">', 5, 'no file "none.png"'),
    "reference": ("[a][b]\n\n[b]: none.md", 7, 'no file "none.md"'),
    "left out": ("[a](.draft.md)", 5, ".draft.md, which is left out of the site"),
    "folder": ("[a](none/)", 5, 'no file "none/"'),
    "no address": ("Text\n\n[a](http://[)", 7, '"http://[" is not a valid URL'),
    "wide host": ("Text\n\n![a](https://example.org／a.png)", 7, "full-width"),
    "no address in a caption": (
        make_widget_block("double", "caption: <http://[a>"),
        7,
        "not a valid URL",
    ),
    "no space": (make_widget_block("double", "start: {n:2}"), 7, "a space after the colon"),
    "curly": ('```python mode=“run”\n1\n```\n\n```py mode="run"\n1\n```', 5, "straight quotes"),
    "indent": (make_inline_widget("n", "if 1:"), 8, "statement on line 7"),
    "no return": (make_inline_widget("n").replace("return ", ""), 10, "returns nothing"),
    "input": (make_inline_widget("input()"), 10, 'name=text("Name")'),
    "arguments": (
        make_inline_widget("slider(1, 5)"),
        10,
        "call it as slider(label, min, max, start=…",
    ),
    "by module": (
        make_inline_widget("k.table()", "import pysim.kit as k; table = 1"),
        10,
        "call it as table(",
    ),
    "own table": (make_inline_widget("table()", "def table(rows): ..."), 10, "missing 1 required"),
    "own join": (
        make_inline_widget("path.join()", "from os import path"),
        10,
        "missing 1 required",
    ),
    "own text": (make_inline_widget("DataFile.text(1)"), 10, "AttributeError"),
    "bars": (
        make_inline_widget("bar_chart({'a': 1})"),
        10,
        "bar_chart() cannot use what it was given",
    ),
    "points": (
        make_inline_widget("line_chart([], 'x', 'y', description='')"),
        10,
        'x=Axis("Days", 0, 1)',
    ),
    "cell's file": ('```python mode="run"\nopen("big5.txt")\n```', 6, "import a DataFile"),
    "no such widget": (make_widget_block("xyz"), 6, "choose one of: bad-json, big5, double,"),
    "no such image": ("![a](Screenshot_2026.jpeg)", 5, "choose one of: fig.png, figures.py"),
    "indented key": (
        make_widget_block("double", "caption: a", "  start: {n: 2}"),
        8,
        "not valid YAML",
    ),
    "outside": ("[a](../doubling.py)", 5, "move it into docs/"),
}
FILE_ERRORS = {
    "docs/big5.md:3": "not UTF-8",
    "docs/gbk.md:1": "not UTF-8",
    "docs/utf16.md:1": "not UTF-8",
    "big5.txt:2": "not UTF-8",
    "broken.json:2": "not valid JSON",
    "ragged.csv:3": "3 cells, under 2 headings",
    "docs/uses.md:14": "fails at ragged.csv:3",
    "docs/front.md:3": "in the front matter, this is not valid YAML",
    "docs/endless.md:1": "front matter never ends",
    "docs/twin/index.md:1": "would have the same URL",
    "failing.py:5": "ZeroDivisionError",
    "docs/uses.md:2": "fails at failing.py:5",
    "docs/uses.md:5": "fails at big5.txt:2",
    "docs/uses.md:8": "fails at broken.json:2",
    "docs/uses.md:11": "fails at legacy.py:1",
    "legacy.py:1": "not UTF-8",
}


@pytest.fixture(scope="module")
def diagnostics(tmp_path_factory):
    files = {f"docs/{name}.md": FRONT_MATTER + text for name, (text, _, _) in CHAPTERS.items()}
    files |= {
        "docs/index.md": "## Summary",
        "docs/figures.py": make_widget_module("in_docs", "n"),
        "docs/.draft.md": "",
        "docs/fig.png": b"",
        "doubling.py": make_widget_module("double", "2 * n"),
        "failing.py": make_widget_module("failing", "1 / 0"),
        "reading.py": make_widget_module("big5", "A.text()", "A = DataFile(__file__, 'big5.txt')")
        + make_widget_module("bad_json", "B.json()", "B = DataFile(__file__, 'broken.json')"),
        "importing.py": make_widget_module("importing", "n", "import legacy"),
        "docs/uses.md": "".join(
            map(make_widget_block, ["failing", "big5", "bad-json", "importing", "ragged"])
        ),
        "docs/big5.md": "# a\n\n記憶".encode("big5"),
        "docs/gbk.md": "记忆".encode("gbk"),
        "docs/utf16.md": "# a".encode("utf-16"),
        "big5.txt": "a\n記憶".encode("big5"),
        "broken.json": "[1,\n2 3]",
        "ragged.csv": "a,b\n1,2\n3,4,5",
        "tables.py": make_widget_module(
            "ragged", "A.rows()", "A = DataFile(__file__, 'ragged.csv')"
        ),
        "docs/front.md": "---\ntitle: a\ntags: [b\n---\n",
        "docs/endless.md": "---\ntitle: a\n\n# b",
        "docs/Twin.md": "",
        "docs/twin/index.md": "",
    }
    # In a folder that is not searched for widgets, where it would be blamed for every unknown one.
    files["importing.py"] = files["importing.py"].replace("legacy", "tests.legacy")
    files["tests/legacy.py"] = "# 記憶".encode("big5")
    messages = collect_diagnostics(tmp_path_factory.mktemp("book"), files)
    return {
        location.removeprefix("tests/"): text.replace("tests/", "")
        for location, text in messages.items()
    }


@pytest.mark.parametrize("name", CHAPTERS)
def test_chapter_error_is_reported_at_its_line(diagnostics, name):
    _text, line, expected = CHAPTERS[name]
    chapter_errors = {
        location: text
        for location, text in diagnostics.items()
        if location.startswith(f"docs/{name}.md:")
    }
    assert list(chapter_errors) == [f"docs/{name}.md:{line}"]
    assert expected in chapter_errors[f"docs/{name}.md:{line}"]


@pytest.mark.parametrize("name", ["own table", "own join", "own text"])
def test_usage_hint_is_omitted_for_author_function(diagnostics, name):
    assert "call it as" not in diagnostics[f"docs/{name}.md:10"]


@pytest.mark.parametrize("location", FILE_ERRORS)
def test_file_error_is_reported_in_that_file(diagnostics, location):
    assert FILE_ERRORS[location] in diagnostics[location]


def test_check_reports_no_unexpected_errors(diagnostics):
    assert len(diagnostics) == len(CHAPTERS) + len(FILE_ERRORS)


@pytest.mark.parametrize(
    ("source", "location", "expected"),
    [
        (make_widget_module("mine", "n").encode("utf-16"), "mine.py:1", "not UTF-8"),
        (make_widget_module("mine", "(n"), "mine.py:5", "SyntaxError"),
    ],
    ids=["utf-16", "syntax"],
)
def test_unreadable_module_is_reported(tmp_path, source, location, expected):
    assert (
        expected
        in collect_diagnostics(
            tmp_path, {"mine.py": source, "docs/a.md": make_widget_block("mine")}
        )[location]
    )


def test_module_shadowing_stdlib_is_rejected(tmp_path):
    files = {"random.py": make_widget_module("mine", "n"), "docs/a.md": make_widget_block("mine")}
    assert 'already has a module "random"' in collect_diagnostics(tmp_path, files)["random.py:1"]


def test_widget_timeout_is_reported_at_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "STEP_TIMEOUT_SECONDS", 3)
    files = {
        "mine.py": make_widget_module("mine", "spin()", "def spin():\n    while True: pass"),
        "docs/a.md": make_widget_block("mine") + make_widget_block("none"),
    }
    diagnostics = collect_diagnostics(tmp_path, files)
    assert "still running after 3 seconds" in diagnostics["mine.py:3"]
    assert "no widget" in diagnostics["docs/a.md:5"]


def test_warning_is_logged_without_failing_build(tmp_path, caplog):
    build_strictly(tmp_path, {"docs/index.md": "[a](#none)\n\n```text\nnever closed"})
    assert 'docs/index.md:1: warning: there is no anchor "#none"' in caplog.text
    assert "docs/index.md:3: warning: this block is never closed" in caplog.text


def test_cli_escapes_paths_on_legacy_console(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    write_book(tmp_path, {"docs/第 1 章.md": make_widget_block("none")})
    command = [sys.executable, "-m", "coursebook", "check"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="cp1252")
    assert result.returncode == 1
    assert '\ndocs/\\u7b2c 1 \\u7ae0.md:2: there is no widget "none"' in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "site").exists()


def test_mkdocs_build_reports_errors_without_traceback(tmp_path):
    write_book(tmp_path, {"docs/index.md": make_widget_block("none") + "\n[a](none.md)"})
    command = [sys.executable, "-m", "mkdocs", "build"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert result.returncode == 1
    assert 'docs/index.md:2: there is no widget "none"' in result.stderr
    assert 'docs/index.md:5: there is no file "none.md"' in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("has_solution", [False, True])
def test_check_warns_of_ambiguous_marker_only_with_teachers_content(tmp_path, caplog, has_solution):
    files = {
        "docs/index.md": '# a\n\n=== "Solution"\n\n    42\n',
        "docs/b.md": "??? solution\n    43\n" if has_solution else "# b",
    }
    assert check_book(write_book(tmp_path, files) / "mkdocs.yml") == 2
    assert ("docs/index.md:3: warning: cannot tell" in caplog.text) == has_solution
