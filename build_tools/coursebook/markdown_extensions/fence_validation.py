"""Reports malformed fences, which superfences silently renders as text or as a code listing."""

import difflib
import re
from collections.abc import Collection

from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import Severity
from coursebook.markdown_extensions.fences import Fence, find_fences

_MODE_WITHOUT_KEY = re.compile(r"py(?:thon)? +(widget|run|exercise)")
_COMMENT = re.compile(r"(?ms)^\s*<!--.*?-->")


def check_fences(chapter: Chapter, languages: Collection[str], parsed_lines: set[int]) -> set[int]:
    """Report each unclosed, unparsable or misspelled fence in `chapter.source`.

    Args:
        chapter: The chapter to check, whose book receives the diagnostics.
        languages: The fence languages that denote a block, apart from Python.
        parsed_lines: The opening lines of the blocks that superfences recognised.

    Returns:
        The opening lines of the fences with an error, which need no further diagnostic.
    """
    block_info = re.compile(rf"(?:{'|'.join(languages)})(?:\s|$)|py(?:thon)?\s.*\bmode\s*=")
    source = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), chapter.source)
    lines, error_lines = source.split("\n"), set()
    for fence in find_fences(source):
        is_block, severity = block_info.match(fence.info), Severity.ERROR
        inner_info = _find_inner_fence_info(fence, lines[fence.line - 1])
        if not fence.is_closed or inner_info:
            message = "this block is never closed"
            hint = "end it with a line like its first, with nothing after the ``` or ~~~"
            if not is_block and not block_info.match(inner_info or ""):
                severity = Severity.WARNING
        elif is_block and not (fence.line in parsed_lines and fence.has_valid_info):
            message = "this block cannot be read"
            hint = 'start it on a line of its own, and write any options as key="value"'
            if re.search("[“”‘’]", fence.info):
                hint = 'type straight quotes, as in key="value"'
        elif not is_block and (suggestion := _suggest_language(fence, languages)):
            message, hint = f'there is no block "{fence.language}"', f'did you mean "{suggestion}"?'
        elif mode := _MODE_WITHOUT_KEY.fullmatch(fence.info):
            message = "this code is only shown, and not run"
            hint, severity = f'write: python mode="{mode[1]}"', Severity.WARNING
        else:
            continue
        chapter.book.diagnostics.add_with_severity(
            [chapter.make_diagnostic(fence.line, message, hint)], severity
        )
        if severity is Severity.ERROR:
            error_lines.add(fence.line)
    return error_lines


def _find_inner_fence_info(fence: Fence, opening_line: str) -> str | None:
    """Return the info string of a fence that opens inside `fence` with the same prefix and marker.

    Such a line shows that `fence` is unclosed, and ends only at that later fence's closing line.
    """
    opening = re.match(r"[^`~]*(`+|~+)", opening_line)
    assert opening
    matches = (re.match(re.escape(opening[0]) + r"(\w.*)", line) for line in fence.body)
    return next((match[1] for match in matches if match), None)


def _suggest_language(fence: Fence, languages: Collection[str]) -> str | None:
    """Return the block language that `fence` probably misspells, or None."""
    if re.search(r"""\bmode=["'](widget|run|exercise)""", fence.info):
        return "python"
    matches = difflib.get_close_matches(fence.language.lower(), languages, n=1, cutoff=0.75)
    has_yaml_body = re.match(r"[\s>]*\w+:", "".join(fence.body[:1]))
    return matches[0] if matches and has_yaml_body else None
