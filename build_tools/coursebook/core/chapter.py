"""One Markdown source file in one language."""

from dataclasses import dataclass

from coursebook.core.book import Book
from coursebook.core.diagnostics import BuildError, Diagnostic


@dataclass
class Chapter:
    book: Book
    path: str  # relative to mkdocs.yml
    key: str  # relative to the edition's directory, so equal in all editions
    language: str
    source: str  # as saved, including the front matter
    edition_directory_name: str = ""  # the edition's directory name
    is_fallback: bool = False  # whether it is another edition's page, for lack of a translation

    def make_diagnostic(self, line: int, message: str, hint: str = "") -> Diagnostic:
        """Return a diagnostic that quotes `line` of the source."""
        quote = self.source.split("\n")[line - 1 : line]
        return Diagnostic(self.path, line, message, hint, "".join(quote))

    def make_error(self, line: int, message: str, hint: str = "") -> BuildError:
        """Return an exception that holds one diagnostic at `line`."""
        return BuildError([self.make_diagnostic(line, message, hint)])
