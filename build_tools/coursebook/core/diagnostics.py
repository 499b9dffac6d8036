"""Errors and warnings for the author. A build collects them and reports them together."""

import difflib
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto


class Severity(Enum):
    ERROR = auto()  # fails every build
    STRICT_ERROR = auto()  # fails `check` and `--strict`, and is otherwise a warning
    WARNING = auto()  # never fails a build


@dataclass(frozen=True, order=True)
class Diagnostic:
    path: str  # relative to mkdocs.yml
    line: int
    message: str
    hint: str = ""
    quote: str = ""  # the offending line
    severity: Severity = field(default=Severity.ERROR, compare=False)

    def __str__(self) -> str:
        """
        >>> print(Diagnostic("docs/a.md", 7, "no such widget", 'write "bm25"', "use: bm52"))
        docs/a.md:7: no such widget
          7 | use: bm52
          fix: write "bm25"
        """
        lines = [f"{self.path}:{self.line}: {self.message}"]
        if self.quote.strip():
            lines.append(f"  {self.line} | {self.quote.strip()[:120]}")
        if self.hint:
            lines.append(f"  fix: {self.hint}")
        return "\n".join(lines)

    def downgrade_to_warning(self) -> Diagnostic:
        return replace(self, message=f"warning: {self.message}")


class DiagnosticCollector(list[Diagnostic]):
    """The diagnostics of one build, in the order in which they were reported."""

    def add_with_severity(self, diagnostics: Iterable[Diagnostic], severity: Severity) -> None:
        """Append each of `diagnostics` with its severity set to `severity`."""
        self.extend(replace(diagnostic, severity=severity) for diagnostic in diagnostics)

    def select_by_severity(self, *severities: Severity) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self if diagnostic.severity in severities]

    @property
    def errors(self) -> list[Diagnostic]:
        return self.select_by_severity(Severity.ERROR)


class BuildError(Exception):
    """Ends a build. The plugin and the CLI print its `diagnostics` without a traceback."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = sorted(set(diagnostics))
        count = f"{len(self.diagnostics)} problem{'s' * (len(self.diagnostics) != 1)}"
        super().__init__("\n".join([f"The book has {count}:", *map(str, self.diagnostics)]))


def log_warnings(warnings: Iterable[Diagnostic]) -> None:
    # Not under MkDocs's logger, where --strict would count them.
    for warning in sorted(set(warnings)):
        logging.getLogger("coursebook").warning(warning.downgrade_to_warning())


def format_suggestion(name: object, valid_names: Iterable[str]) -> str:
    """Return a hint with the closest of `valid_names` to `name`, or else with the first 12.

    >>> format_suggestion("tokn", ["tokens", "layers"])
    'did you mean "tokens"?'
    >>> format_suggestion("x", ["tokens", "layers"])
    'choose one of: layers, tokens'
    """
    names = sorted(set(valid_names))
    case_variants = [other for other in names if other.casefold() == str(name).casefold()]
    matches = case_variants or difflib.get_close_matches(str(name), names, n=1, cutoff=0.5)
    if matches:
        return f'did you mean "{matches[0]}"?'
    ellipsis = ", …" if len(names) > 12 else ""
    return f"choose one of: {', '.join(names[:12])}{ellipsis}" if names else ""
