"""Converts the executor's error reports to diagnostics."""

import json
import re

from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import BuildError, Diagnostic, format_suggestion
from coursebook.executor.protocol import ErrorReport

_MAX_STATE_CHARACTERS = 200


def _suggest_translation(chapter: Chapter, missing_file: str) -> str:
    """Return a hint if another edition has its version of `missing_file`, or else ""."""
    book = chapter.book
    language_tag = rf"(?<![A-Za-z]){re.escape(chapter.language)}(?![A-Za-z])"
    for edition in sorted(book.editions, key=lambda edition: not edition.is_original):
        path = re.sub(language_tag, edition.language, book.get_relative_path(missing_file))
        if (book.root_directory / path).is_file():
            return f"make it, as the {chapter.language} version of {path}"
    return ""


def convert_error_report(chapter: Chapter, line: int, report: ErrorReport) -> BuildError:
    """Return the error for `report`. `line` is the chapter's line that uses the failing code.

    An error in another file has two diagnostics: one there, and one at `line`.
    """
    message, hint = report["message"], report.get("hint", "")
    if not hint and "missing_file" in report:
        hint = _suggest_translation(chapter, report["missing_file"])
    if not hint and "invalid_name" in report:
        hint = format_suggestion(report["invalid_name"], report["valid_names"])
    if state := report.get("state"):
        state_json = json.dumps(state, ensure_ascii=False)[:_MAX_STATE_CHARACTERS]
        message += f" (when a reader sets {state_json})"
    location = report.get("location")
    if location is None:
        return chapter.make_error(line, message, hint)
    path = chapter.book.get_relative_path(location["file"])
    origin = Diagnostic(path, location["line"], message, hint, location["quote"])
    if path == chapter.path:
        return BuildError([origin])
    usage = chapter.make_diagnostic(line, f"this block fails at {path}:{origin.line}: {message}")
    return BuildError([origin, usage])
