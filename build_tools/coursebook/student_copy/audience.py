"""Determines the audience of a page from its front matter, `.meta.yml` and other editions."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from coursebook.core.book import Book
from coursebook.core.diagnostics import Diagnostic
from coursebook.student_copy.vocabulary import (
    SOLUTION_WORDS,
    STUDENT_WORDS,
    TEACHER_WORDS,
    Audience,
    is_in_vocabulary,
    split_words,
)

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?s:.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
AUDIENCE_HINT = 'write "audience: teachers" or "audience: students" in the front matter'
# Not parsed as YAML: a duplicate, nested or malformed key states an intent too.
_ENTRY = re.compile(
    r"""(?mx) (?: ^[ \t-]* | [{,][ \t]* ) ["']? (?P<key>\w[\w -]*) ["']? [ \t]* [:：=]
    (?= (?P<value> .* (?: \n+ (?: [ \t]+ | -[ ] ) [^:\n]* $ )* ) )"""
)
_AUDIENCE_KEYS = frozenset({"audience", "受众", "受眾", "对象", "對象", "读者", "讀者"})
_FREE_TEXT_KEYS = {"title", "subtitle", "description", "author", "authors"}
_FILLER_WORDS = {"only", "for", "and", "the", "s"}
_TRUE_VALUES = (["true"], ["yes"], ["on"], ["1"], ["only"])


class Declaration(NamedTuple):
    """A line of metadata that states or implies a page's audience."""

    audience: Audience
    path: str
    line: int
    quote: str

    def make_diagnostic(self, message: str) -> Diagnostic:
        return Diagnostic(self.path, self.line, message, AUDIENCE_HINT, self.quote)


def _is_audience_key(key: str) -> bool:
    return any(is_in_vocabulary(word, _AUDIENCE_KEYS) for word in split_words(key))


def _is_teachers_only(words: list[str]) -> bool:
    names = [word for word in words if word not in _FILLER_WORDS]
    return bool(names) and all(is_in_vocabulary(name, TEACHER_WORDS) for name in names)


def _classify_entry(key: str, value: str) -> Audience | None:
    words = split_words(re.sub(r"(?m)(?:^|\s)#.*|,[^,\n]*:.*", "", value))
    if _is_audience_key(key):
        if _is_teachers_only(words):
            return Audience.TEACHERS
        audience_words = STUDENT_WORDS | TEACHER_WORDS
        names = [word for word in words if word not in _FILLER_WORDS]
        # "all teachers" does not include students, but "teachers and students" does.
        if _is_teachers_only([name for name in names if name not in ("all", "both")]):
            return Audience.TEACHERS
        is_known = names and all(is_in_vocabulary(name, audience_words) for name in names)
        return Audience.STUDENTS if is_known else Audience.AMBIGUOUS
    flags = TEACHER_WORDS | SOLUTION_WORDS
    is_flag = words in _TRUE_VALUES and any(
        is_in_vocabulary(word, flags) for word in split_words(key)
    )
    is_ambiguous = is_flag or (_is_teachers_only(words) and key.casefold() not in _FREE_TEXT_KEYS)
    return Audience.AMBIGUOUS if is_ambiguous else None


def parse_declaration(metadata: str, path: str) -> Declaration | None:
    """Return the strictest audience declaration in the YAML text `metadata`, if there is one.

    >>> [parse_declaration(text, "a.md").audience.name for text in
    ...  ("Audiance: [Teacher]", "audience:\\n- teachers\\n- students", "for: teachers")]
    ['TEACHERS', 'STUDENTS', 'AMBIGUOUS']
    """
    explicit: list[Declaration] = []
    implied: list[Declaration] = []
    for entry in _ENTRY.finditer(metadata):
        line = metadata.count("\n", 0, entry.start()) + 1
        quote = metadata.split("\n")[line - 1]
        audience = _classify_entry(entry["key"].strip(), entry["value"])
        if audience and not quote.lstrip().startswith("#"):
            declarations = explicit if _is_audience_key(entry["key"]) else implied
            declarations.append(Declaration(audience, path, line, quote))
    return max(
        explicit or implied, key=lambda declaration: declaration.audience.value, default=None
    )


def is_stray_declaration(line: str) -> bool:
    """Return whether `line`, from a page's body, is an ineffective `audience: teachers`."""
    words = split_words(line) if len(line) < 60 else []
    return (
        bool(words) and is_in_vocabulary(words[0], _AUDIENCE_KEYS) and _is_teachers_only(words[1:])
    )


def read_text_or_empty(file: Path) -> str:
    """Return the text of `file`, or "" if it is missing. Invalid UTF-8 is replaced."""
    return file.read_text("utf-8-sig", errors="replace") if file.is_file() else ""


def parse_front_matter(source: str, path: str) -> Declaration | None:
    front_matter = FRONT_MATTER.match(source)
    return parse_declaration(front_matter[0], path) if front_matter else None


def find_directory_declaration(book: Book, file: Path) -> Declaration | None:
    """Return the declaration in the nearest `.meta.yml` above `file`, even without the plugin."""
    for directory in file.parents:
        if directory.is_relative_to(book.docs_directory):
            for meta_file in (directory / ".meta.yml", directory / ".meta.yaml"):
                if declaration := parse_declaration(
                    read_text_or_empty(meta_file), book.get_relative_path(meta_file)
                ):
                    return declaration
    return None


def find_counterparts(book: Book, file: Path) -> Iterator[Path]:
    """Yield the paths that `file` has in the other editions, the original edition first."""
    editions = sorted(book.editions, key=lambda edition: not edition.is_original)
    directories = [
        book.docs_directory / edition.directory_name
        for edition in editions
        if not edition.is_companion
    ]
    for directory in filter(file.is_relative_to, directories):
        yield from (
            other / file.relative_to(directory) for other in directories if other != directory
        )


def _find_declaration(book: Book, file: Path, source: str) -> Declaration | None:
    declaration = parse_front_matter(source, book.get_relative_path(file))
    return declaration or find_directory_declaration(book, file)


def resolve_audience(book: Book, file: Path, source: str) -> Audience | None:
    """Return the audience of the page `file`, or None if no edition declares one.

    A result of AMBIGUOUS also adds a diagnostic to `book`.
    """
    declaration = _find_declaration(book, file, source)
    if declaration and declaration.audience is Audience.AMBIGUOUS:
        book.diagnostics.append(
            declaration.make_diagnostic("cannot tell whether this page is for teachers only")
        )
    if declaration and declaration.audience is not Audience.STUDENTS:
        return declaration.audience
    for counterpart in find_counterparts(book, file):
        other_declaration = _find_declaration(book, counterpart, read_text_or_empty(counterpart))
        if other_declaration and other_declaration.audience is Audience.TEACHERS:
            if not declaration:
                return Audience.TEACHERS
            other_path = other_declaration.path
            message = f"this page is for students, but {other_path} makes it a teachers' page"
            book.diagnostics.append(declaration.make_diagnostic(message))
            return Audience.AMBIGUOUS
    return declaration.audience if declaration else None
