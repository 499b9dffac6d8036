"""Hints for the errors whose built-in message does not tell a beginner what to change."""

import errno
import re
import unicodedata

from pysim.kit.execution.output import StdinUnavailableError
from pysim.kit.i18n import _

# ASCII replacements for the characters that NFKC normalization does not map to Python syntax.
_ASCII_REPLACEMENTS = (
    dict.fromkeys("“”„「」", '"')
    | dict.fromkeys("‘’『』´", "'")
    | dict.fromkeys("–—−", "-")
    | {"。": ".", "、": ",", "【": "[", "】": "]", "《": "<", "》": ">", "×": "*", "÷": "/"}
    | {"≤": "<=", "≥": ">=", "≠": "!="}
)


def _find_invalid_character(error: SyntaxError) -> str:
    """Return the non-ASCII character that caused `error`, or "" if there is none."""
    if code_point_match := re.search(r"U\+([0-9A-F]{4,6})", error.msg):
        return chr(int(code_point_match[1], 16))
    # Python reports a string that opens with " and closes with ” only as unterminated.
    closing_quotes = (
        re.findall("[”’“‘＂＇」]", error.text or "") if "unterminated" in error.msg else []
    )
    return closing_quotes[-1] if closing_quotes else ""


def _format_character_hint(character: str, line: int) -> str:
    """Return a hint that names the invalid `character` on `line` and says what to type instead.

    >>> _format_character_hint("（", 2)
    'Line 2 has （ (U+FF08 FULLWIDTH LEFT PARENTHESIS). Type ( in its place.'
    """
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    replacement = _ASCII_REPLACEMENTS.get(character) or unicodedata.normalize("NFKC", character)
    values = {"line": line, "name": name, "character": character, "plain": replacement}
    if replacement == " ":
        return _("Line {line} has a special space ({name}). Type an ordinary one.", **values)
    if not character.isprintable():
        return _("Line {line} has an invisible character ({name}). Delete it.", **values)
    if replacement.isascii():
        return _("Line {line} has {character} ({name}). Type {plain} in its place.", **values)
    return _("Line {line} has {character} ({name}), which belongs inside quotes.", **values)


def _is_network_or_process_error(error: BaseException) -> bool:
    """Return whether `error` comes from an attempt to use the network or another process."""
    is_unsupported = any(
        getattr(chained_error, "errno", 0) == errno.ENOTSUP
        for chained_error in (error, error.__context__)
    )
    is_missing_feature = isinstance(error, ImportError | NotImplementedError)
    return is_unsupported or (is_missing_feature and "multiprocessing" in str(error))


def get_error_hint(error: BaseException) -> str:
    """Return a translated hint for `error`, or "" if there is none."""
    if isinstance(error, SyntaxError) and (character := _find_invalid_character(error)):
        return _format_character_hint(character, error.lineno or 1)
    if isinstance(error, StdinUnavailableError):
        return _('input() cannot ask for text here. Put it in the code, as in name = "Ada".')
    if type(error).__name__ == "ZoneInfoNotFoundError" and "loadPackage" in str(error):
        return _("This page has no named time zones. Give an offset, with datetime.timezone.")
    if _is_network_or_process_error(error):
        return _("The network and other programs are not available to Python in this page.")
    if isinstance(error, ModuleNotFoundError):
        return _(
            "The module {name} is not available here. You can import Python’s standard library, "
            "less what a browser cannot do, and the modules that this page uses.",
            name=error.name,
        )
    if isinstance(error, RecursionError):
        return _("The calls went too deep. Check that the recursion has a case that ends it.")
    if isinstance(error, MemoryError):
        return _("Python ran out of memory. Try a smaller size.")
    if isinstance(error, RuntimeError) and "start new thread" in str(error):
        return _("Threads are not available here. Call the function directly, or use asyncio.")
    return ""
