"""Removes teachers' content from each page of one MkDocs build, and records what it removed."""

import json
import re
from collections import Counter
from collections.abc import Iterable, MutableMapping
from pathlib import Path
from typing import Any

import yaml

from coursebook.core.book import Book
from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import Diagnostic
from coursebook.core.rendered_page import RenderedPage
from coursebook.core.teachers_excerpt import Excerpt
from coursebook.student_copy.audience import (
    FRONT_MATTER,
    find_counterparts,
    parse_declaration,
    read_text_or_empty,
    resolve_audience,
)
from coursebook.student_copy.extraction import list_strings
from coursebook.student_copy.includes import find_included_files
from coursebook.student_copy.record import ContentRecord
from coursebook.student_copy.sections import Sections, find_sections
from coursebook.student_copy.vocabulary import Audience
from pysim.kit import _

# The blog plugin cannot render a post without these.
_LAYOUT_KEYS = ("template", "date", "hide")
_LEADING_HEADING = re.compile(r"(?:\s|<!--(?s:.*?)-->)*+(#[ \t].*|\w.*\n=+[ \t]*$)", re.MULTILINE)


def _make_placeholder_page(source: str) -> str:
    """Return the Markdown that replaces a teachers' page: any leading heading, and a notice."""
    front_matter = FRONT_MATTER.match(source)
    heading = _LEADING_HEADING.match(source, front_matter.end() if front_matter else 0)
    notice = _("This page is in the teacher’s copy of the book.")
    return f"\n{heading[1] if heading else ''}\n\n{notice}\n"


class PageFilter:
    """Filters a student copy's pages. For each page, call the public methods in source order."""

    def __init__(
        self, book: Book, record: ContentRecord, snippet_directories: Iterable[str], nav: object
    ) -> None:
        self._book, self._record = book, record
        base_paths = (Path(directory).absolute() for directory in snippet_directories)
        self._include_directories = [book.root_directory, book.docs_directory, *base_paths]
        self._nav = json.dumps(nav, ensure_ascii=False, default=str)
        self._placeholders: dict[str, str] = {}  # by Chapter.key
        self._chapter: Chapter | None = None

    def filter_source(self, chapter: Chapter, content: str) -> str:
        """Filter `chapter.source` in place, and return the filtered `content`, MkDocs's copy.

        This precedes macros and snippets, whose output need not keep a section's indentation.
        """
        self._chapter = chapter
        file = self._book.root_directory / chapter.path
        audience = resolve_audience(self._book, file, chapter.source)
        if audience in (Audience.TEACHERS, Audience.AMBIGUOUS):
            return self._remove_page(chapter)
        if audience or json.dumps(chapter.key, ensure_ascii=False) in self._nav:
            self._record.declared_public.add(chapter.path)
        sections = find_sections(chapter.source)
        self._book.diagnostics.extend(
            [chapter.make_diagnostic(*ambiguity) for ambiguity in sections.ambiguities]
        )
        self._compare_with_original(chapter, sections)
        for line, text in sections.get_excerpts():
            self._record_removal(chapter, Excerpt(chapter.path, line, text))
        public_text = self._record.page_sources[chapter.path] = sections.get_public_text()
        included = self._find_includes(chapter, public_text)
        self._record.included_by_students.update(included)
        chapter.source = sections.get_student_markdown()
        return find_sections(content).get_student_markdown() if sections.spans else content

    def filter_markdown(
        self, chapter: Chapter, markdown: str, metadata: MutableMapping[str, Any]
    ) -> str:
        """Return `markdown` filtered, or the placeholder if `metadata` makes it a teachers' page.

        This covers metadata that a plugin has added, and pages that a plugin has read itself.
        For a teachers' page, it also deletes all `metadata` except `_LAYOUT_KEYS`.
        """
        if chapter.key not in self._placeholders:
            audience = yaml.dump({"audience": metadata.get("audience", "all")}, allow_unicode=True)
            declaration = parse_declaration(audience, chapter.path)
            if declaration and declaration.audience is Audience.STUDENTS:
                return self.filter_expanded(markdown, is_final=False)
            if declaration and declaration.audience is Audience.AMBIGUOUS:
                message = "cannot tell whether this page is for teachers only"
                self._book.diagnostics.append(declaration.make_diagnostic(message))
            self._remove_page(chapter)
        for key in metadata.keys() - _LAYOUT_KEYS:
            del metadata[key]
        return self._placeholders[chapter.key]

    def filter_expanded(self, markdown: str, is_final: bool = True) -> str:
        """Return `markdown` without the teachers' sections that macros and snippets added.

        `is_final` is False if snippets have not been expanded yet.
        """
        sections, chapter = find_sections(markdown), self._chapter
        if chapter:
            lines = markdown.split("\n")
            for line, message, hint in sections.ambiguities:
                path, source_line = self._locate_line(chapter, lines[line - 1])
                diagnostic = Diagnostic(path, source_line, message, hint, lines[line - 1])
                quotes = {
                    error.quote.strip()
                    for error in self._book.diagnostics.errors
                    if error.path == path
                }
                if diagnostic.quote.strip() not in quotes:
                    self._book.diagnostics.append(diagnostic)
            for _line, text in sections.get_excerpts():
                path, line = self._locate_line(chapter, text)
                self._record_removal(chapter, Excerpt(path, line, text, is_in_page=False))
            if is_final:
                self._record.expanded_sources.append((chapter.path, sections.get_public_text()))
        return sections.get_student_markdown()

    def record_blocks(self, page: RenderedPage, rendered_blocks: Iterable[str]) -> None:
        """Record the code, data and output of the page's blocks as public."""
        files = page.source_files
        # A block that reads a page as data gets the page as saved, with its solutions.
        pages = {path for path in files if self._is_page(path)}
        self._record.removed += page.teachers_excerpts
        texts = self._record.block_texts
        texts += [text for path, text in files.items() if path not in pages]
        if not pages:
            texts += [*rendered_blocks, *list_strings(list(page.payload_values))]

    def _is_page(self, path: str) -> bool:
        return path.endswith(".md") and (self._book.root_directory / path).is_relative_to(
            self._book.docs_directory
        )

    def _remove_page(self, chapter: Chapter) -> str:
        self._record_removal(chapter, Excerpt(chapter.path, 1, chapter.source))
        placeholder = self._placeholders[chapter.key] = _make_placeholder_page(chapter.source)
        self._record.page_sources[chapter.path] = placeholder
        chapter.source = ""  # otherwise its fences would be reported as unreadable blocks
        return placeholder

    def _record_removal(self, chapter: Chapter, excerpt: Excerpt) -> None:
        self._record.removed.append(excerpt)
        includes = self._find_includes(chapter, excerpt.text)
        for path in (excerpt.path, *includes):
            self._record.including_pages.setdefault(path, set()).add(chapter.path)
        for path, text in includes.items():
            self._record.included_by_teachers.add(path)
            self._record.removed.append(Excerpt(path, 1, text, is_in_page=False))

    def _find_includes(self, chapter: Chapter, text: str) -> dict[str, str]:
        page = self._book.root_directory / chapter.path
        directories = [
            *self._include_directories,
            self._book.docs_directory / chapter.edition_directory_name,
            page.parent,
        ]
        files = find_included_files(text, directories)
        return {self._book.get_relative_path(file): content for file, content in files.items()}

    def _locate_line(self, chapter: Chapter, text: str) -> tuple[str, int]:
        """Return the path and line from which expanded `text` came, or else the page's line 1."""
        first_line = text.strip().split("\n")[0].strip()
        sources = {chapter.path: chapter.source} | self._find_includes(chapter, chapter.source)
        for path, source in sources.items():
            if first_line in source:
                return path, source.count("\n", 0, source.index(first_line)) + 1
        return chapter.path, 1

    def _compare_with_original(self, chapter: Chapter, sections: Sections) -> None:
        """Report a block whose type was translated, such as `??? ratkaisu` for `??? solution`."""
        book = self._book
        original_directories = [
            book.docs_directory / edition.directory_name
            for edition in book.editions
            if edition.is_original
        ]
        counterpart = next(find_counterparts(book, book.root_directory / chapter.path), Path())
        if not sections.public_blocks or not any(
            map(counterpart.is_relative_to, original_directories)
        ):
            return
        original = find_sections(read_text_or_empty(counterpart))
        if sections.removed_block_count >= original.removed_block_count:
            return
        extra_type_counts = Counter(block_type for _line, block_type in sections.public_blocks)
        extra_type_counts -= Counter(block_type for _line, block_type in original.public_blocks)
        message = (
            f"this block may translate a hint or solution in {book.get_relative_path(counterpart)}"
        )
        hint = 'keep the type "hint" or "solution" untranslated, or add the class "students"'
        for line, block_type in sections.public_blocks:
            if extra_type_counts[block_type] and not re.search(r"\bstudents\b", block_type):
                book.diagnostics.append(chapter.make_diagnostic(line, message, hint))
