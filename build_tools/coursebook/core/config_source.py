"""Finds the line of a setting in mkdocs.yml, for which MkDocs retains no positions."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from coursebook.core.diagnostics import Diagnostic


@dataclass(frozen=True)
class ConfigSource:
    path: Path

    @cached_property
    def text(self) -> str:
        return self.path.read_text("utf-8-sig", errors="replace")

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def find_line(self, *keys: str) -> int:
        """Search for each of `keys` after the previous one. Return the last line found, or 0."""
        line = 0
        for key in keys:
            pattern = re.compile(rf"[^#]*(?<![\w-]){re.escape(key)}(?![\w-])")
            candidates = range(max(line, 1), len(self._lines) + 1)
            line = next((n for n in candidates if pattern.match(self._lines[n - 1])), line)
        return line

    def make_diagnostic(
        self, location: list[str] | int, message: str, hint: str = ""
    ) -> Diagnostic:
        """Return a diagnostic at `location`: a line number, or the keys for `find_line`."""
        line = location if isinstance(location, int) else self.find_line(*location)
        quote = "".join(self._lines[line - 1 : line]) if line else ""
        return Diagnostic(self.path.name, line or 1, message, hint, quote)
