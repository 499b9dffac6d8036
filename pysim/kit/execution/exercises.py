"""Runs an exercise's answer, and then the author's checks against the names that it defined."""

import ast
import reprlib
from typing import Any

from pysim.kit.execution.cells import execute_cell, is_cell_filename
from pysim.kit.execution.main_module import MainModule, parse_source
from pysim.kit.execution.output import Output
from pysim.kit.execution.tracebacks import ErrorInfo, get_error_info, report_error
from pysim.kit.i18n import _
from pysim.kit.markup import Html

_ANSWER_FILENAME, CHECK_FILENAME = "<cell>", "<check>"  # file names in tracebacks
_RECORDER_NAME = "_coursebook_seen"
_SHORT_REPR = reprlib.Repr()
_SHORT_REPR.maxstring = _SHORT_REPR.maxother = 200
_SHORT_REPR.maxlist = _SHORT_REPR.maxtuple = _SHORT_REPR.maxdict = _SHORT_REPR.maxset = 12


def _instrument_asserts(check_tree: ast.Module, answer_namespace: dict[str, Any]) -> dict[int, str]:
    """Rewrite each `assert f(1) == 2` in `check_tree` to record the result of the call.

    Only calls of names in `answer_namespace` are recorded. Returns their source text by line
    number.
    """
    calls_by_line: dict[int, str] = {}
    for node in ast.walk(check_tree):
        if isinstance(node, ast.Assert) and isinstance(test := node.test, ast.Compare):
            call = test.left
            if isinstance(call, ast.Call) and ast.unparse(call.func) in answer_namespace:
                calls_by_line |= dict.fromkeys(
                    range(node.lineno, (node.end_lineno or 0) + 1), ast.unparse(call)
                )
                test.left = ast.Call(ast.Name(_RECORDER_NAME, ast.Load()), [call], [])
    ast.fix_missing_locations(check_tree)
    return calls_by_line


def _get_check_source(check: str, line: int) -> str:
    """Return the source of the check at `line`. For an assert, return only its condition."""
    for node in ast.walk(ast.parse(check)):
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0):
            return ast.unparse(node.test)
    return check.split("\n")[line - 1].strip()


def _report_failed_check(error: BaseException, check: str, output: Output) -> ErrorInfo:
    """Write to `output` why `check` failed with `error`, and return the error's location."""
    error_info = get_error_info(
        error, lambda filename: filename == CHECK_FILENAME or is_cell_filename(filename)
    )
    statement = _get_check_source(check, get_error_info(error, CHECK_FILENAME.__eq__)["line"])
    if error_info["file"] == CHECK_FILENAME and isinstance(error, AssertionError):
        output.emit("fail", str(error)[:2000] or _("This should be true: {check}", check=statement))
    else:
        report_error(error, is_cell_filename, output)
        output.emit("fail", _("That error came up while checking this: {check}", check=statement))
    return error_info


def run_exercise(code: str, check: str, output: Output) -> ErrorInfo | None:
    """Run `code` and then `check`. Return the first error, or None if all the checks pass.

    Each call uses a new namespace, so the checks see nothing from earlier attempts.
    """
    main_module = MainModule()
    if error_info := execute_cell(main_module, {"file": _ANSWER_FILENAME, "code": code}, output):
        output.emit("fail", _("The code stopped with an error, so it was not checked."))
        return error_info
    results: list[object] = []

    def record_result(result: object) -> object:
        results[:] = [result]
        return result

    tree = parse_source(check, CHECK_FILENAME)
    calls_by_line = _instrument_asserts(tree, main_module.namespace)
    try:
        with main_module.activate(output):
            last_value = main_module.execute(
                tree, CHECK_FILENAME, main_module.namespace | {_RECORDER_NAME: record_result}
            )
    except BaseException as error:
        error_info = _report_failed_check(error, check, output)
        is_failed_assert = (error_info["kind"], error_info["file"]) == (
            "AssertionError",
            CHECK_FILENAME,
        )
        if is_failed_assert and error_info["line"] in calls_by_line:
            call, result = calls_by_line[error_info["line"]], _SHORT_REPR.repr(results[0])
            output.emit("note", _("{call} gave {result}", call=call, result=result))
        return error_info
    output.emit("pass", _("All the checks pass."))
    if isinstance(last_value, Html):
        output.display_value(last_value)
    return None
