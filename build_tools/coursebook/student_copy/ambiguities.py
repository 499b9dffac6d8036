"""Predicts, from a teachers' build, the ambiguous markers that would fail a student build."""

from collections.abc import Iterable
from dataclasses import replace

from coursebook.core.book import Book
from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import Diagnostic, DiagnosticCollector
from coursebook.student_copy.audience import resolve_audience
from coursebook.student_copy.sections import find_sections
from coursebook.student_copy.vocabulary import Audience


def find_ambiguous_markers(book: Book, chapters: Iterable[Chapter]) -> list[Diagnostic]:
    """Return the ambiguities in the sources of `chapters`, if any of them has teachers' content.

    The output of macros and snippets is not scanned.
    """
    diagnostics = DiagnosticCollector()
    book = replace(book, diagnostics=diagnostics)  # collects what `resolve_audience` reports
    has_teachers_content = False
    for chapter in {chapter.path: chapter for chapter in chapters}.values():
        audience = resolve_audience(book, book.root_directory / chapter.path, chapter.source)
        if audience in (Audience.TEACHERS, Audience.AMBIGUOUS):
            has_teachers_content |= audience is Audience.TEACHERS
            continue
        sections = find_sections(chapter.source)
        has_teachers_content |= bool(sections.spans or sections.exercise_spans)
        diagnostics += [chapter.make_diagnostic(*ambiguity) for ambiguity in sections.ambiguities]
    return diagnostics if has_teachers_content else []
