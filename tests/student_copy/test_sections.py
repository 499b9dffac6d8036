"""Every spelling of a teachers' section is removed, or is reported at its line."""

import re

import pytest

from coursebook.student_copy.sections import find_sections
from tests.support.course import DOCS
from tests.support.student_copies import build_student_copy, find_canaries, get_student_diagnostics

REMOVED = [
    "??? solution Exercise 1.2\n\n    SECRET",
    "??? solution: the answer, at last!\n    SECRET",
    "???+ Solution “Exercise 1”\n\n  SECRET\n\n  SECRET",
    "!!! HINT 'SECRET'\n\n\tSECRET",
    "？？？ solution 「解答」\n\n\u3000\u3000SECRET",
    "?? soluton\n    SECRET",
    "???solutions\n    SECRET",
    '!!! note inline end hint "Title"\n    SECRET',
    "!!! teacher-note\n    SECRET",
    "??? 解答\n    SECRET",
    "- ??? solution\n      SECRET\n- PUBLIC",
    "1. PUBLIC\n   ??? solution\n       SECRET\n2. PUBLIC",
    "> PUBLIC\n>\n> ??? solution\n>     SECRET\n>\n> PUBLIC",
    '=== "Tab"\n\n    ??? hint\n        SECRET\n\n    PUBLIC',
    "!!! note\n    PUBLIC\n\n    ??? hint\n        SECRET\n\n    PUBLIC",
    "??? solution\n    ```python\nSECRET\n    ```\n\n    SECRET",
    "??? solution\n    a[^1]\n\n    [^1]: SECRET",
    "??? solution\n    a[^1]\n\n[^1]: SECRET[^2]\n    SECRET\n\n[^2]: SECRET",
    "PUBLIC [^1]\n\n??? solution\n    a[^1]\n\n[^1]: PUBLIC",
    "HTML\n\n??? solution\n    *[HTML]: SECRET",
    "??? solution\n    Use QQ.\n\n*[QQ]: SECRET",
    "QQQ\n\n??? solution\n    C++ QQ\n\n*[C++] :\n    SECRET QQ\n*[QQ]: SECRET",
    "??? solution\n    a[^1]\n\n[^1]: QQ\n\n> *[QQ]: SECRET",
    "QQ\n\n??? solution\n    QQ\n\n*[QQ]: PUBLIC",
    "??? solution\n    [a][key]\n\n[key]: https://example.org/SECRET",
    "/// solution\nSECRET\n/// note\nSECRET\n///\nSECRET\n///",
    "/// details | Title\n    type: hint\n\nSECRET\n///",
    "/// html | div.solution\nSECRET\n///",
    "::: {.solution}\nSECRET\n:::",
    "> [!SOLUTION]\n> SECRET\nSECRET",
    "> PUBLIC\n> > [!hint]- SECRET\n> > SECRET\n>\n> PUBLIC",
    "<details class=solution><summary>SECRET</summary>\n\nSECRET\n\n</details>",
    "<DIV markdown class='wide framed Hint'>\n<div>SECRET</div>\nSECRET\n</DIV>",
    'PUBLIC <span class="solution">SECRET</span> PUBLIC',
    "<solution>\nSECRET\n</solution>",
    "<!-- solution: SECRET -->",
    "<!--\n??? solution\n    SECRET\n-->",
]
RETAINED = [
    "```markdown\n??? solution\n    PUBLIC\n```",
    "Write `??? solution` or `<div class=hint>` PUBLIC",
    '!!! warning students "Solutions are corrosive"\n    PUBLIC',
    '!!! note "What students often ask"\n    PUBLIC',
    '!!! note no-icon students "Need a hint?"\n    PUBLIC',
    '!!! note "Evolution"\n    PUBLIC',
    '??? answer students "Answer"\n    PUBLIC',
    '<details class="students"><summary>Answer</summary>PUBLIC</details>',
    '=== "Solution for students"\n    PUBLIC',
    "## Solution\n\nPUBLIC",
    "```python\n# Hint: PUBLIC\n```",
]
AMBIGUOUS = [
    "??? solution\n\nunindented",
    "??? solution\n    body\nunindented",
    "- ??? solution\n  not indented beyond the marker",
    "> [!SOLUTION]\n\nbody",
    '??? success "Solution"\n    body',
    "??? question to ask: hint\n    body",
    '??? "Show the answer"\n    body',
    "??? answer\n    body",
    '??? note "Python solution"\n    body',
    '!!! warning "Solutions are corrosive"\n    body',
    "!!! note Not for students\n    body",
    '=== "Solution to show students later"\n    body',
    '```python title="Not for students"\nbody\n```',
    '<div class="not-for-students">body</div>',
    "<details><summary>Stuck? Here is a hint</summary>body</details>",
    "<details><!-- a --><summary>Python<br>solution</summary>body</details>",
    "> [!NOTE] Solution 2\n> body",
    '=== "Solution"\n    body',
    "/// solution\nnever closed",
    "<div class=solution>\nnever closed",
    "<details>\n<summary><b>Solution</b></summary>\nbody\n</details>",
    "<!-- BEGIN SOLUTION -->\nbody\n<!-- END -->",
    "## Exercise 1 {.solution}\n\nbody",
    "```{solution}\nbody\n```",
    '```python title="solution.py"\nbody\n```',
    "Why? ??? solution\n    body",
    "a) ??? solution\n       body",
    "**??? solution**\n    body",
    "???\n solution\n    body",
    "{% solution %}\nbody\n{% endsolution %}",
    '!!! note "Teaching notes"\n    body',
    '??? note "練習 1 解答"\n    body',
    '<div class="hint-box">body</div>',
    "```text\nnever closed\n\n??? solution\n    body\n\n```text\na\n```",
    "audience: teachers",
    "<!-- audience: teachers -->",
    "text[^1]\n\n??? solution\n    [^1]: body",
]


def test_student_copy_removes_only_teachers_sections(tmp_path):
    files, expected = {"docs/index.md": "# Home"}, set()
    for index, source in enumerate(REMOVED + RETAINED):
        numbers = iter(range(index * 10, index * 10 + 10))
        text = f"# Page\n\nPUBLIC\n\n{source}\n\nPUBLIC\n"
        text = re.sub("SECRET|PUBLIC", lambda word, ids=numbers: f"{word[0]}{next(ids)}", text)
        files[f"docs/page{index}.md"] = text.encode()
        expected.update(re.findall(r"PUBLIC\d+", text))
    assert find_canaries(build_student_copy(tmp_path, files)) == expected


def test_student_copy_fails_at_ambiguous_line(tmp_path):
    files = {f"docs/{index}.md": f"# Page\n\n{text}\n" for index, text in enumerate(AMBIGUOUS)}
    assert get_student_diagnostics(tmp_path, files).keys() == {f"{path}:3" for path in files}


@pytest.mark.parametrize(
    ("mode", "marker"),
    [
        ("exercise", "# --- hint 1"),
        ("exercise", "# --- hint: use a loop"),
        ("exercise", "    # --- solution"),
        ("exercise", "# — Solution"),
        ("exercise", "### BEGIN SOLUTION"),
        ("run", "# --- solution"),
    ],
)
def test_find_sections_reports_malformed_exercise_marker(mode, marker):
    sections = find_sections(f'```python mode="{mode}"\nx = 1\n{marker}\nx = 2\n```')
    assert [ambiguity.line for ambiguity in sections.ambiguities] == [3]


def test_student_copy_reports_source_line_after_removed_section(tmp_path):
    page = "??? solution\n    a\n\n    b\n\n```widget\nuse: missing\n```\n"
    assert list(get_student_diagnostics(tmp_path, {"docs/index.md": page})) == ["docs/index.md:7"]


def test_find_sections_reports_nothing_in_course_and_manual():
    pages = {file: find_sections(file.read_text("utf-8")) for file in DOCS.rglob("*.md")}
    assert any(sections.spans for sections in pages.values())
    assert {
        file: sections.ambiguities for file, sections in pages.items() if sections.ambiguities
    } == {}
