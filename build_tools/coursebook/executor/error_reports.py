"""Converts an exception in the subprocess to an ErrorReport that points at the author's code."""

import linecache
import os
import re
import sys
import traceback
from collections.abc import Iterable
from json import JSONDecodeError
from pathlib import Path
from typing import Unpack

import pysim
from coursebook.core.encoding import NOT_UTF8, SAVE_AS_UTF8, decode_text, find_non_utf8_line
from coursebook.executor.context import ExecutionContext
from coursebook.executor.protocol import ErrorDetails, ErrorReport, SourceLocation
from coursebook.executor.usage_hints import describe_kit_misuse
from pysim import kit
from pysim.kit.controls.base import ControlValueError
from pysim.kit.csv_reader import CsvFormatError

PYSIM_DIRECTORY = Path(pysim.__file__).parent
_FRAMEWORK_DIRECTORIES = (PYSIM_DIRECTORY / "kit", Path(__file__).parents[1])


class AuthorCodeError(Exception):
    """Author code is valid Python, but a book cannot use it."""

    def __init__(self, message: str, **details: Unpack[ErrorDetails]) -> None:
        self.report: ErrorReport = {"message": message, **details}


def is_author_file(filename: str, root_directory: Path) -> bool:
    """Return whether `filename` belongs to the book or the course, and not to a library."""
    file = Path(filename)
    if any(file.is_relative_to(directory) for directory in _FRAMEWORK_DIRECTORIES):
        return False
    is_in_book = file.is_relative_to(root_directory) and "site-packages" not in file.parts
    return is_in_book or file.is_relative_to(PYSIM_DIRECTORY)


def get_location(filename: str, line: int) -> SourceLocation:
    return {"file": filename, "line": line, "quote": linecache.getline(filename, line)}


def _describe_encoding_error(file: Path | None, line: int) -> ErrorDetails:
    return {"hint": SAVE_AS_UTF8, "location": {"file": str(file), "line": line, "quote": ""}}


def decode_source(file: Path, content: bytes) -> str:
    """Return `content` as text. Raise AuthorCodeError at `file` if it is not UTF-8."""
    if line := find_non_utf8_line(content):
        raise AuthorCodeError(NOT_UTF8, **_describe_encoding_error(file, line))
    return decode_text(content)


def _describe_data_error(error: BaseException, context: ExecutionContext) -> ErrorReport | None:
    """Return a report that points at the data file, if one caused `error`."""
    if isinstance(error, FileNotFoundError) and error.filename:
        missing_file = Path(error.filename).absolute()
        path = Path(os.path.relpath(missing_file, context.root_directory)).as_posix()
        return {
            "message": f'there is no file "{path}"',
            "invalid_name": missing_file.name,
            "valid_names": [sibling.name for sibling in missing_file.parent.glob("*")],
            "missing_file": str(missing_file),
        }
    file = context.last_opened_file
    content = file.read_bytes() if file and file.is_file() else b""
    if isinstance(error, UnicodeError | JSONDecodeError) and (line := find_non_utf8_line(content)):
        return {"message": NOT_UTF8, **_describe_encoding_error(file, line)}
    if isinstance(error, CsvFormatError) and file:
        location = get_location(str(file), error.line)
        return {"message": error.message, "hint": error.hint, "location": location}
    if isinstance(error, JSONDecodeError) and file and error.doc == decode_source(file, content):
        location = get_location(str(file), error.lineno)
        return {"message": f"this is not valid JSON: {error.msg}", "location": location}
    return None


def describe_step(stack: traceback.StackSummary, context: ExecutionContext) -> ErrorDetails:
    """Return the current step's details, with the innermost line of author code in `stack`."""
    for frame in reversed(stack):
        if is_author_file(frame.filename, context.root_directory):
            location = get_location(frame.filename, frame.lineno or 1)
            return {**context.step_details, "location": location}
    return context.step_details


def _list_suggestible_names(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.startswith("__")]


def create_error_report(error: BaseException, context: ExecutionContext) -> ErrorReport:
    details = describe_step(traceback.extract_tb(error.__traceback__), context)
    if isinstance(error, AuthorCodeError):
        return {**details, **error.report}
    report: ErrorReport
    if isinstance(error, ControlValueError):
        report = {**details, "message": str(error), "state_key": error.key}
        report["valid_names"] = list(error.valid_names)
        if error.invalid_value is not None:
            report["invalid_name"] = str(error.invalid_value)
        return report
    if isinstance(error, SyntaxError) and error.filename:
        location = get_location(error.filename, error.lineno or 1)
        return {**details, "message": f"{type(error).__name__}: {error.msg}", "location": location}
    report = {**details, "message": f"{type(error).__name__}: {error}"}
    if specific_report := _describe_data_error(error, context) or describe_kit_misuse(error):
        report.update(specific_report)
    if isinstance(error, NameError) and error.name in kit.__all__:
        report["hint"] = f"add: from pysim.kit import {error.name}"
    elif isinstance(error, NameError) and error.__traceback__:
        frame, _line = list(traceback.walk_tb(error.__traceback__))[-1]
        report["valid_names"] = _list_suggestible_names([*frame.f_locals, *frame.f_globals])
        if error.name is not None:
            report["invalid_name"] = error.name
    elif "location" in report and re.search(r"\binput\(", report["location"]["quote"]):
        report["hint"] = 'in place of input(), give the widget a parameter: name=text("Name")'
    elif isinstance(error, ImportError) and error.name in sys.modules:
        report["message"] = report["message"].partition(" (")[0]  # omits the absolute path
        if match := re.match(r"cannot import name '(\w+)'", str(error)):
            report["invalid_name"] = match[1]
            report["valid_names"] = _list_suggestible_names(vars(sys.modules[error.name]))
    return report
