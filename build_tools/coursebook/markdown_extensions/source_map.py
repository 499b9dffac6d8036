"""Maps lines of a page after macro and snippet expansion to lines of its source file."""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from coursebook.core.diagnostics import Diagnostic

_DIRECTIVE = re.compile(r"\{[{%]|-8<-")


@dataclass
class SourceMap:
    """Relates `expanded`, the text that Python-Markdown converts, to its `source`."""

    source: str
    expanded: str
    # Returns the lines that an include directive expands to, or any other line unchanged.
    expand_include: Callable[[str], list[str]]

    @cached_property
    def _source_line_numbers(self) -> list[int]:
        """The one-based source line number for each line of `expanded`.

        Includes are resolved exactly. Macro output has no position data, so it is diffed.
        """
        numbered_lines = [
            (number, text.strip())
            for number, line in enumerate(self.source.split("\n"), 1)
            for text in self.expand_include(line) or [line]
        ]
        source_lines = [text for _number, text in numbered_lines]
        expanded_lines = [line.strip() for line in self.expanded.split("\n")]
        indexes: list[int] = []
        matcher = difflib.SequenceMatcher(None, source_lines, expanded_lines, autojunk=False)
        for tag, start, end, expanded_start, expanded_end in matcher.get_opcodes():
            if tag == "equal":
                indexes += range(start, end)
            else:
                changed = expanded_lines[expanded_start:expanded_end]
                indexes += (_find_origin(text, source_lines, range(start, end)) for text in changed)
        return [numbered_lines[index][0] for index in indexes]

    def map_line(self, expanded_line: int) -> int:
        """Return the line of `source` that generated `expanded_line`. Both are one-based."""
        numbers = self._source_line_numbers
        return numbers[min(expanded_line, len(numbers)) - 1]

    def map_diagnostic(self, diagnostic: Diagnostic) -> Diagnostic:
        """Convert `diagnostic.line` from a line of `expanded` to a line of `source`."""
        line = self.map_line(diagnostic.line)
        quote, message = self.source.split("\n")[line - 1], diagnostic.message
        if diagnostic.quote.strip() not in ("", quote.strip()):
            message += f" (in the expanded line: {diagnostic.quote.strip()[:120]})"
        return replace(diagnostic, line=line, message=message, quote=quote)


def _find_origin(text: str, lines: list[str], replaced: range) -> int:
    """Return the index in `lines` that most likely generated `text`.

    A loop repeats lines from outside the `replaced` range, so all lines are candidates.

    >>> _find_origin("print(5 / 0)", ["x = {{ k }}", "print({{ k }} / 0)"], range(0, 2))
    1
    >>> _find_origin("import math", ["# Title", "", "{{ setup() }}"], range(1, 3))
    2
    """
    nearest_first = sorted(range(len(lines)), key=lambda index: abs(index - replaced.start))
    for index in (*replaced, *nearest_first):
        literals = re.split(r"\{\{.*?\}\}|\{%.*?%\}", lines[index])
        if any(literals) and _contains_in_order(text, literals):
            return index
    directives = (index for index in (*replaced, *nearest_first) if _DIRECTIVE.search(lines[index]))
    return next(directives, nearest_first[0])


def _contains_in_order(text: str, literals: list[str]) -> bool:
    """Return whether `text` equals `literals` joined by arbitrary strings."""
    if len(literals) == 1:
        return text == literals[0]
    offset = 0
    for literal in literals:
        if (offset := text.find(literal, offset)) < 0:
            return False
        offset += len(literal)
    return text.startswith(literals[0]) and text.endswith(literals[-1])
