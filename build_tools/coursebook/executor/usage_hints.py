"""Explains incorrect calls of kit functions. Validating them in the kit would slow every render."""

import ast
import inspect
import re
import traceback
from pathlib import Path
from types import FrameType

from coursebook.executor.protocol import ErrorReport
from coursebook.executor.widget_index import find_widget_functions
from pysim import kit

_KIT_DIRECTORY = Path(kit.__file__).parent
# For functions whose parameter names do not show the expected types.
_USAGE_EXAMPLES = {
    "line_chart": 'line_chart([Series("Name", [(0, 1), (1, 4)])], x=Axis("Days", 0, 1), '
    'y=Axis("Cases", 0, 5), description="…"), with numbers in the points',
    "bar_chart": 'bar_chart([Bar("Name", 3), Bar("Another", 5)]), with numbers as the values',
    "table": 'table(["Heading", "Another"], [["a", 1], ["b", 2]])',
}


def _format_usage(name: str) -> str:
    """Return an example call of the kit function `name`.

    >>> _format_usage("slider")
    'slider(label, min, max, start=…, step=…, show=…)'
    """
    arguments = []
    for parameter in inspect.signature(getattr(kit, name)).parameters.values():
        if parameter.kind is not parameter.VAR_KEYWORD:
            has_default = parameter.default is not parameter.empty
            is_keyword = has_default or parameter.kind is parameter.KEYWORD_ONLY
            arguments.append(f"{parameter.name}=…" if is_keyword else parameter.name)
    return _USAGE_EXAMPLES.get(name) or f"{name}({', '.join(arguments)})"


def _has_other_callable(frame: FrameType, name: str) -> bool:
    """Return whether the code of `frame` refers to a callable `name` that is not the kit's."""
    referenced_names = frame.f_code.co_names
    values = [*frame.f_locals.values(), *map(frame.f_globals.get, referenced_names)]
    visited_modules = set()
    for value in values:  # grows during the loop
        if inspect.ismodule(value) and value not in visited_modules:
            visited_modules.add(value)
            values += map(vars(value).get, referenced_names)
    callables = (value for value in values if callable(value) and value is not getattr(kit, name))
    return any(getattr(value, "__qualname__", "") == name for value in callables)


def describe_kit_misuse(error: BaseException) -> ErrorReport | None:
    """Return a message and a usage hint, if invalid arguments to a kit function caused `error`."""
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    summary = f"{type(error).__name__}: {error}"
    callee = re.match(r"(\w+)(?:\.__new__)?\(\) ", str(error))
    if isinstance(error, TypeError) and callee and callee[1] in kit.__all__:
        if frames and _has_other_callable(frames[-1], callee[1]):
            return None
        return {"message": summary, "hint": f"call it as {_format_usage(callee[1])}"}
    stack = traceback.extract_tb(error.__traceback__)
    is_explicit_raise = not stack or (stack[-1].line or "").startswith("raise ")
    name = ""
    for frame in reversed(frames):
        if not Path(frame.f_code.co_filename).is_relative_to(_KIT_DIRECTORY):
            break
        name = frame.f_code.co_qualname  # qualified, to distinguish DataFile.text from text
    if is_explicit_raise or name not in kit.__all__:
        return None
    return {
        "message": f"{name}() cannot use what it was given ({summary})",
        "hint": f"call it as {_format_usage(name)}",
    }


def find_missing_return(source: str | bytes, name: str) -> int | None:
    """Return the line of the call or list that ends the widget `name`, if it never returns."""
    for function in find_widget_functions(ast.parse(source)):
        last_statement = function.body[-1]
        has_return = any(isinstance(node, ast.Return | ast.Yield) for node in ast.walk(function))
        has_unused_result = isinstance(last_statement, ast.Expr) and isinstance(
            last_statement.value, ast.Call | ast.List
        )
        if function.name == name and has_unused_result and not has_return:
            return last_statement.lineno
    return None
