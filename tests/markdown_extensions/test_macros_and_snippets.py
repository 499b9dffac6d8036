"""Blocks whose content comes from mkdocs-macros-plugin or pymdownx.snippets."""

import html

import pytest

from tests.support.build_helpers import (
    build_strictly,
    collect_diagnostics,
    read_article,
    read_site_payload,
)

CONFIG = """\
site_name: Test
theme: material
extra: {k: 5}
plugins: [%s]
markdown_extensions: [pymdownx.snippets]
"""
FRONT_MATTER = "---\ntitle: Test\n---\n\n"  # the body starts on line 5
INCLUDES = {
    "inc/ok.py": "a = 1\nb = 2\nc = 3\nprint('from', 'file')\n",
    "inc/bad.py": "x = 1\n\ny = 2\nz = 1 / 0\n",
    "inc/cell.md": 'Included.\n\n```python mode="run" id="second"\nprint(first + 1)\n```\n',
    "inc/options.yml": "- {text: Four, right: true, why: Yes.}\n- {text: Five, why: No.}\n",
}


def make_cell(*lines, cell_id="a"):
    return "\n".join([f'```python mode="run" id="{cell_id}"', *lines, "```", "", ""])


@pytest.fixture(autouse=True)
def use_book_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # snippet paths are relative to the working directory


@pytest.mark.parametrize("plugins", ["coursebook, macros", "macros, coursebook"])
def test_blocks_expand_macros_and_snippets_in_either_plugin_order(tmp_path, plugins):
    source = (
        make_cell("first = {{ k }} * 200", "print(first)", cell_id="first")
        + '--8<-- "inc/cell.md"\n\n'
        + make_cell('--8<-- "inc/ok.py"', cell_id="file")
        + "{% for n in (3, 4) %}\n"
        + make_cell("print({{ n }} * 1111)", cell_id="loop{{ n }}")
        + "{% endfor %}\n{% if false %}\n"
        + make_cell("1 / 0", cell_id="omitted")
        + "{% endif %}\n"
        + '```quiz\nid: q\nquestion: Is it {{ k }}?\noptions:\n  --8<-- "inc/options.yml"\n```\n'
    )
    site = build_strictly(
        tmp_path, INCLUDES | {"mkdocs.yml": CONFIG % plugins, "docs/index.md": source}
    )
    text = html.unescape(read_article(site))
    for expected in ("1000", "1001", "from file", "3333", "4444", "Is it 5?", "Five"):
        assert expected in text
    task_ids = {task["id"] for task in read_site_payload(site)["tasks"]}
    assert task_ids == {"first", "second", "file", "loop3", "loop4", "q"}


def test_errors_report_source_lines_after_expansion(tmp_path):
    long_macro = "{{ 'text\\n\\n' * 9 }}\n\n"
    cases = {
        "macro": (make_cell("x = {{ k }}", "print({{ k }} / 0)"), 7, "print(5 / 0)"),
        "after-macro": (long_macro + make_cell("x = {{ k }}", "1 / 0"), 9, "ZeroDivisionError"),
        "include": (make_cell('--8<-- "inc/ok.py"', '--8<-- "inc/bad.py"'), 7, "z = 1 / 0"),
        "after-include": (make_cell('--8<-- "inc/ok.py"', "1 / 0"), 7, "ZeroDivisionError"),
        "included-cell": ('Text.\n\n--8<-- "inc/cell.md"\n', 7, "NameError"),
        "missing": (make_cell("x = 1", '--8<-- "inc/none.py"'), 7, "missing or empty"),
        "loop": (
            "{% for n in (1, 0) %}\n"
            + make_cell("x = 1", "x / {{ n }}", cell_id="c{{ n }}")
            + "{% endfor %}\n",
            8,
            "x / 0",
        ),
        "option": (long_macro + "```quiz\nquestion: Is {{ k }}?\nanswr: 5\n```\n", 9, "answr"),
        "syntax": (make_cell("x = 1", "print({{ k k }})"), 7, "macro expansion failed"),
        "undefined": (make_cell("x = 1", "print({{ f() }})"), 7, "'f' is undefined"),
    }
    files = {f"docs/{name}.md": FRONT_MATTER + case[0] for name, case in cases.items()}
    diagnostics = collect_diagnostics(
        tmp_path, INCLUDES | files | {"mkdocs.yml": CONFIG % "coursebook, macros"}
    )
    expected = {f"docs/{name}.md:{line}": text for name, (_source, line, text) in cases.items()}
    assert diagnostics.keys() == expected.keys()
    for location, text in expected.items():
        assert text in diagnostics[location]
