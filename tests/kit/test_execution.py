"""Tests of cell and exercise execution. Pyodide-only behavior is in tests/browser/learning."""

import builtins
import math
import sys

import pytest

from pysim.kit.execution.cells import Notebook, get_cell_filename
from pysim.kit.execution.exercises import run_exercise
from pysim.kit.execution.output import MAX_CHARACTERS, MAX_LINES, BufferedOutput


class RecordedOutput(BufferedOutput):
    def get_text(self, kind):
        return "".join(text for item_kind, text in self.items if item_kind == kind)


def run_cells(*sources, notebook=None):
    """Run the last of `sources` as a cell, with the others as its preceding cells."""
    cells = [
        {"file": get_cell_filename(number), "code": code} for number, code in enumerate(sources, 1)
    ]
    output = RecordedOutput()
    output.error_info = (notebook or Notebook()).run(cells[-1], cells[:-1], output)
    return output


def run_checks(code, checks):
    output = RecordedOutput()
    output.error_info = run_exercise(code, checks, output)
    return output


def test_cell_inherits_names_but_not_output_of_preceding_cells():
    output = run_cells("x = 2\nprint('first')\ndef f(): return x * y", "y = 5\nf()")
    assert output.items == [("value", "10")]


def test_stream_retained_by_preceding_cell_writes_to_current_output():
    preceding_code = (
        "import logging\nlog = logging.Logger('a')\nlog.addHandler(logging.StreamHandler())"
    )
    assert run_cells(preceding_code, "log.warning('seen')").get_text("err") == "seen\n"


def test_stdout_accepts_reconfigure():
    output = run_cells("import sys\nsys.stdout.reconfigure(encoding='utf-8')\nprint('字')")
    assert output.get_text("out") == "字\n"


def test_preceding_cells_rerun_only_when_code_changes():
    notebook = Notebook()
    counts = [
        run_cells("seen = []", "seen.append(1)\nlen(seen)", notebook=notebook) for _ in range(2)
    ]
    assert [output.get_text("value") for output in counts] == ["1", "2"]
    assert run_cells("seen = [0] * 7", "len(seen)", notebook=notebook).get_text("value") == "7"


def test_cell_does_not_inherit_names_from_later_cells():
    notebook = Notebook()
    run_cells("a = 1", "b = 2", notebook=notebook)
    assert run_cells("b", notebook=notebook).error_info["kind"] == "NameError"


@pytest.mark.parametrize(
    "code", ["for n in range(10**5): print(n)", "print('x' * 10**8)", "'x' * 10**6"]
)
def test_output_is_truncated_with_one_notice(code):
    output = run_cells(code)
    shown = output.get_text("out") + output.get_text("value")
    assert 0 < len(shown) <= MAX_CHARACTERS and shown.count("\n") <= MAX_LINES
    assert output.get_text("note") == "That is too much output, so the rest is not shown."


def test_error_is_shown_and_truncated_after_output_limit():
    error = run_cells("print('x' * 10**6)\nraise ValueError('y' * 10**6)").get_text("error")
    assert "ValueError: yyy" in error and len(error) < 3000


def test_input_prints_prompt_and_hint():
    output = run_cells("input('Name? ')\ninput('Name? ')")
    assert output.get_text("out") == "Name? "
    assert "input() cannot ask for text here" in output.get_text("note")
    assert "pysim" not in output.get_text("error")


@pytest.mark.parametrize("exit_statement", ["exit()", "quit(3)", "import sys; sys.exit('bye')"])
def test_exit_ends_cell_without_error(exit_statement):
    output = run_cells(f"print(1)\n{exit_statement}\nprint(2)")
    assert (output.get_text("out"), output.error_info) == ("1\n", None)
    assert "exit()" in output.get_text("note")


@pytest.mark.parametrize("code", ["def f(): f()\nf()", "def f(): g()\ndef g(): f()\nf()"])
def test_infinite_recursion_has_short_traceback(code):
    output = run_cells(code)
    assert (
        "RecursionError" in output.get_text("error") and output.get_text("error").count("\n") < 40
    )
    assert "too deep" in output.get_text("note")


def test_output_preserves_order_across_streams():
    output = run_cells(
        "import sys\nprint('a', end='')\nsys.stderr.write('b')\nprint('c', end='')\n1/0"
    )
    assert output.items[:3] == [("out", "a"), ("err", "b"), ("out", "c")]
    assert output.items[3][0] == "error"


def test_output_merges_consecutive_items_only_for_streams():
    output = RecordedOutput()
    for kind in ("out", "out", "err", "err", "note", "note", "err"):
        output.emit(kind, "a")
    assert output.items == [
        ("out", "aa"),
        ("err", "aa"),
        ("note", "a"),
        ("note", "a"),
        ("err", "a"),
    ]


def test_traceback_contains_only_user_frames():
    error = run_cells("hidden = 1", "a = 1\nb = 2\n1/0").get_text("error")
    assert 'File "<cell 2>", line 3' in error and "1/0" in error
    assert error.count("File ") == 1


def test_chained_traceback_omits_library_frames():
    error = run_cells(
        "import json\ntry: json.loads('{')\nexcept ValueError: raise KeyError(1)"
    ).get_text("error")
    assert error.count("File ") == error.count('File "<cell 1>"') == 2


def test_rerun_discards_names_of_deleted_code():
    notebook = Notebook()
    run_cells("x = 1", notebook=notebook)
    assert run_cells("x", notebook=notebook).error_info["kind"] == "NameError"
    assert run_checks("x = 1", "assert x == 1").error_info is None
    assert run_checks("", "assert x == 1").error_info["kind"] == "NameError"


def test_rebound_builtins_and_module_attributes_are_restored():
    before = builtins.print, builtins.len, sys.stdout, sys.getrecursionlimit()
    rebinding_code = """
import builtins, math, sys
math.pi = 3
del math.e
seen = math.pi
builtins.len = print = sys.stdout = None
sys.setrecursionlimit(5000)
"""
    output = run_cells(rebinding_code, "print(seen, math.pi > 3, math.e > 2)")
    assert output.get_text("out") == "3 True True\n"
    assert (builtins.print, builtins.len, sys.stdout, sys.getrecursionlimit()) == before
    assert math.pi > 3


def test_cell_runs_as_main_module():
    code = """
import dataclasses, pickle
RATE = 2
@dataclasses.dataclass
class Point:
    x: "int"
def double(n): return n * RATE
if __name__ == "__main__":
    print(pickle.loads(pickle.dumps(Point(double(4)))))
"""
    assert run_cells(code).get_text("out") == "Point(x=8)\n"


def test_only_html_values_are_output_as_markup():
    assert run_cells("print('<b>')\n'<i>'").items == [("out", "<b>\n"), ("value", "'<i>'")]
    assert run_cells("from pysim.kit import el\nel('b', '<')").items == [("html", "<b>&lt;</b>")]


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("print（1）", "Line 1 has （ (U+FF08 FULLWIDTH LEFT PARENTHESIS). Type ( in"),
        ("x = 1\nprint(“hi”)", 'Line 2 has “ (U+201C LEFT DOUBLE QUOTATION MARK). Type " in'),
        ("print('hi’)", "(U+2019 RIGHT SINGLE QUOTATION MARK). Type ' in"),
        ("print(1，2)", "FULLWIDTH COMMA). Type , in"),
        ("x = 3 — 1", "EM DASH). Type - in"),
        ("if 1:\n\u3000\u3000pass", "special space (U+3000 IDEOGRAPHIC SPACE)"),
        ("if 1:\n\xa0\xa0pass", "special space (U+00A0 NO-BREAK SPACE)"),
        ("x\u200b = 1", "invisible character (U+200B ZERO WIDTH SPACE)"),
        ("x = 😀", "belongs inside quotes"),
    ],
)
def test_syntax_error_hint_names_lookalike_character(code, hint):
    assert hint in run_cells(code).get_text("note")


def test_lookalike_characters_in_strings_are_preserved():
    assert run_cells("print('“a”，（b）\u3000')").get_text("out") == "“a”，（b）\u3000\n"


def test_lone_surrogate_is_output_as_escape():
    assert run_cells("print('\\ud800')").get_text("out") == "\\ud800\n"


def test_failed_check_reports_message_and_call_result():
    output = run_checks("def f(n): return n", "assert f(1) == 1\nassert f(2) == 4, 'Square it.'")
    assert output.items == [("fail", "Square it."), ("note", "f(2) gave 2")]


def test_failed_check_without_message_reports_condition():
    assert run_checks("x = 1", "assert x > 5").get_text("fail") == "This should be true: x > 5"


def test_error_during_check_shows_only_user_frames():
    output = run_checks("def f(n):\n    return 1 / n", "assert f(0) == 1, 'secret'")
    assert output.get_text("error").count("File ") == 1 and "line 2, in f" in output.get_text(
        "error"
    )
    assert output.get_text("fail").endswith("f(0) == 1")


@pytest.mark.parametrize("code", ["exit()\ndef f(): return 1", "def f(): exit()"])
def test_exit_does_not_pass_exercise(code):
    output = run_checks(code, "assert f() == 1")
    assert output.error_info and not output.get_text("pass")


def test_check_displays_final_html_only_on_pass():
    checks = "from pysim.kit import el\nassert n > 1\nel('b', n)"
    assert run_checks("n = 2", checks).get_text("html") == "<b>2</b>"
    assert run_checks("n = 1", checks).get_text("html") == ""
