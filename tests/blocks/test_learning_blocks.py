"""The HTML, payload and diagnostics of quizzes, cells and exercises."""

import base64
import html
import json
import re
import zlib

import pytest

from tests.support.books import SQUARE, build_book, run_failing_build

ESCAPING_CODE = 'print("</script>&lt;{{x}}\ta")'
PAGE = f"""
# One

```python mode="run" id="awkward"
{ESCAPING_CODE}
open("scribble.txt", "w").write("x")
```

```python mode="run" id="oops" raises="ZeroDivisionError"
import statistics, tools
1 / 0
```

````quiz
id: as-written
question: "See [two](two.md#far), [again][ref], ![dot](dot.svg) $x^2$ 這是**「詞元」**的意思"
options:
  - {{text: no, why: a}}
  - {{text: 010, why: a}}
  - {{text: 1.10, why: a}}
  - {{text: 1:30, why: a, right: true}}
  - {{text: "<b>bold", why: a}}
  - text: |
      ```python
      inner = 1
      ```
    why: a
````

```python mode="exercise" id="task"
def f(): ...
# --- hint
# ## Zebra
# Read [two](two.md).
# --- solution
def f(): return "giraffe"[0]
# --- check
assert f() == "g"
```

A note.[^1]

[^1]: Only once.
[ref]: two.md
"""
DUPLICATE_QUIZ = """
```quiz
question: Same?
options: [{text: a, why: b, right: true}, {text: c, why: d}]
```
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "docs/index.md": PAGE + DUPLICATE_QUIZ * 2 + SQUARE,
        "docs/two.md": "# Two\n\n## Far\n",
        "docs/dot.svg": "<svg/>",
        "tools.py": "LIMIT = 3\n",
    }
    return build_book(tmp_path_factory.mktemp("book"), files)


@pytest.fixture(scope="module")
def page(site):
    return (site / "index.html").read_text("utf-8")


@pytest.fixture(scope="module")
def payload(page):
    compressed = re.search(r'data-coursebook="([^"]*)"', page)[1]
    return json.loads(zlib.decompress(base64.b64decode(compressed)))


def extract_text(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def test_cell_code_is_unchanged_in_page_and_payload(page, payload):
    code = next(task["code"] for task in payload["tasks"] if task["id"] == "awkward")
    assert code.startswith(ESCAPING_CODE + "\n")
    assert extract_text(re.search(r"(?s)data-source.*?>(.*?)</pre>", page)[1]) == code + "\n"
    printed = re.search(r'(?s)data-said="out".*?<samp>(.*?)</samp>', page)[1]
    assert printed == "&lt;/script&gt;&amp;lt;{{x}}\ta\n"


def test_cell_does_not_write_into_book_directory(site):
    assert not list(site.parent.rglob("scribble.txt"))


def test_cell_shows_error_declared_with_raises(page):
    assert "ZeroDivisionError" in re.search(r'(?s)data-said="error".*?</pre>', page)[0]


def test_payload_includes_cell_imports_without_requiring_stdlib(payload):
    assert payload["dependencies"]["install"]["files"]["tools.py"] == "LIMIT = 3\n"
    assert payload["dependencies"]["stdlib"] is False


def test_inline_widget_source_is_saved_under_widget_name(payload):
    ((path, saved_as),) = payload["groups"][0]["figures"][0]["sources"].items()
    assert path.startswith("block_") and saved_as == "square.py"


def test_quiz_preserves_option_text(page):
    options = re.findall(r'(?s)class="cb-option-text">(.*?)</label>', page)
    assert [extract_text(option) for option in options[:5]] == [
        "no",
        "010",
        "1.10",
        "1:30",
        "<b>bold",
    ]


def test_block_markdown_renders_like_page_markdown(page):
    question = re.search(r'(?s)class="cb-question">(.*?)<div role="group"', page)[1]
    for expected in ['href="two/#far"', 'href="two/">again', 'src="dot.svg"', 'class="katex"']:
        assert expected in question
    assert "<strong>「詞元」</strong>" in question
    assert '<span class="n">inner</span>' in page
    assert "\x02" not in page and "data-cb-block" not in page
    assert page.count("Only once.") == 1
    assert re.search(r"<link[^>]*katex[^>]*\.css", page)


def test_hints_and_solutions_occur_only_in_details_elements(site, page, payload):
    other_html = re.sub(r'(?s)<details class="cb-help cb-(hint|solution)">.*?</details>', "", page)
    index = "".join(file.read_text("utf-8") for file in (site / "search").iterdir())
    assert "A note" in index
    for word in ("Zebra", "giraffe"):
        assert word in page and word not in other_html + index + json.dumps(payload)


def test_identical_quizzes_get_unique_ids_and_radio_groups(page):
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids))
    assert len(set(re.findall(r'type="radio" name="(quiz-[^"]*)"', page))) == 2


def test_code_and_output_have_translate_no_attribute(page):
    tags = re.findall(r'<div data-source[^>]*>|<pre data-said="(?:out|error)"[^>]*>', page)
    assert len(tags) == 5 and all('translate="no"' in tag for tag in tags)


def make_quiz(*lines):
    return "\n".join(["```quiz", "question: Q?", *lines, "```"])


def make_exercise(*lines):
    return "\n".join(['```python mode="exercise"', *lines, "```"])


OPTIONS = "options: [{text: a, why: b, right: true}, {text: c, why: d}]"
SOLUTION_AND_CHECK = ["# --- solution", "x = 2", "# --- check", "assert x == 2"]
# The block, the line of its error, and part of the expected message.
INVALID_BLOCKS = {
    "repeated_key": (make_quiz("question: Again?", OPTIONS), 3, '"question" is given twice'),
    "no_right_option": (make_quiz(OPTIONS.replace("true", "false")), 3, "no right option"),
    "no_check": (make_exercise("x = 1", "# --- solution", "x = 2"), 1, "has no check"),
    "no_solution": (make_exercise("x = 1", "# --- check", "assert x"), 1, "has no solution"),
    "solution_fails": (
        make_exercise("x = 1", *SOLUTION_AND_CHECK, "assert x == 3, 'No'"),
        7,
        "checks: Assert",
    ),
    "solution_raises": (
        make_exercise("# --- solution", "", "1/0", *SOLUTION_AND_CHECK[2:]),
        4,
        "ZeroDivision",
    ),
    "starter_passes": (
        make_exercise("x = 2", *SOLUTION_AND_CHECK),
        1,
        "starter code already passes",
    ),
    "repeated_id": (make_quiz("id: a", OPTIONS) + "\n\n" + make_quiz("id: a", OPTIONS), 9, "taken"),
    "no_reason": (make_quiz("options:", "  - {text: a, right: true}"), 4, 'has no "why"'),
    "unquoted_comma": (make_quiz("options:", "  - {text: a, b, why: c}"), 4, 'has no "b"'),
    "no_answer": (make_quiz(), 1, "this quiz has no answer"),
    "not_a_number": (make_quiz("answer: ten", "why: b"), 3, '"answer" takes a number'),
    "negative_tolerance": (make_quiz("answer: 1", "tolerance: -1", "why: b"), 4, "not negative"),
    "reveals_nothing": (make_quiz("reveals: nothing", OPTIONS), 3, 'no figure "nothing"'),
    "misspelt_section": (make_exercise("x = 1", "# --- hnit", *SOLUTION_AND_CHECK), 3, 'no "hnit"'),
    "hint_not_a_comment": (
        make_exercise("x = 1", "# --- hint", "Try", *SOLUTION_AND_CHECK),
        4,
        "in comments",
    ),
    "check_syntax": (make_exercise("x = 1", *SOLUTION_AND_CHECK, "assert (("), 7, "SyntaxError"),
    "cell_raises": ('```python mode="run"\nx = 1\ny\n```', 3, "NameError"),
    "cell_syntax": ('```python mode="run"\nx = 1\nif\n```', 3, "SyntaxError"),
    "cell_imports": ('```python mode="run"\n\nimport yaml\n```', 3, 'no module "yaml"'),
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    files = {f"docs/{name}.md": block + "\n" for name, (block, _, _) in INVALID_BLOCKS.items()}
    return run_failing_build(
        tmp_path_factory.mktemp("invalid"), files | {"docs/index.md": "# Home"}
    )


@pytest.mark.parametrize("name", INVALID_BLOCKS)
def test_invalid_block_is_reported_at_its_line(report, name):
    _, line, message = INVALID_BLOCKS[name]
    assert re.search(rf"docs/{name}\.md:{line}: .*{re.escape(message)}", report), report
