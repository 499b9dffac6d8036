"""Formats tracebacks that contain only the frames of user code."""

import traceback
from collections.abc import Callable
from typing import TypedDict

from pysim.kit.execution.error_hints import get_error_hint
from pysim.kit.execution.output import Output, StdinUnavailableError

_MAX_FRAMES = 10
_MAX_CHARACTERS = 2_000  # of one line of source, or of one message


class ErrorInfo(TypedDict):
    """The type, message and location of a run's error, for build diagnostics and the editor."""

    kind: str
    cause: str
    file: str
    line: int


def get_error_info(error: BaseException, is_user_file: Callable[[str], bool]) -> ErrorInfo:
    """Describe `error`, located at the innermost frame whose file satisfies `is_user_file`.

    The location is ("", 0) if there is no such frame.
    """
    frames = traceback.walk_tb(error.__traceback__)
    locations = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        locations.append((error.filename or "", error.lineno or 1))
    file, line = next(
        (location for location in reversed(locations) if is_user_file(location[0])), ("", 0)
    )
    formatted_lines = traceback.format_exception_only(error)
    message = next(text for text in formatted_lines if not text.startswith(" ")).strip()[
        :_MAX_CHARACTERS
    ]
    return {"kind": type(error).__name__, "cause": message, "file": file, "line": line}


def _filter_frames(
    report: traceback.TracebackException, is_user_file: Callable[[str], bool]
) -> None:
    """Reduce `report` and its chained exceptions to their last _MAX_FRAMES user frames."""
    report.stack[:] = [frame for frame in report.stack if is_user_file(frame.filename)][
        -_MAX_FRAMES:
    ]
    for chained_report in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if chained_report:
            _filter_frames(chained_report, is_user_file)


def report_error(error: BaseException, is_user_file: Callable[[str], bool], output: Output) -> None:
    """Write the filtered traceback of `error` to `output`, followed by a hint if there is one."""
    displayed_error = EOFError("input()") if isinstance(error, StdinUnavailableError) else error
    report = traceback.TracebackException(
        type(displayed_error), displayed_error, error.__traceback__, compact=True
    )
    _filter_frames(report, is_user_file)
    chunks = [
        chunk if len(chunk) <= _MAX_CHARACTERS else chunk[:_MAX_CHARACTERS] + "…\n"
        for chunk in report.format()
    ]
    output.emit("error", "".join(chunks[-4 * _MAX_FRAMES :]).rstrip())
    if hint := get_error_hint(error):
        output.emit("note", hint)
