"""Support for pages that the macros plugin or the snippets extension rewrites."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from coursebook.core.chapter import Chapter
from coursebook.markdown_extensions.fences import (
    PYTHON_LANGUAGES,
    BlockCollector,
    FencedBlock,
    PageBlocks,
    assign_lines,
    find_fences,
)
from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.pymdown import expand_include
from coursebook.markdown_extensions.source_map import SourceMap

# The macros plugin does not raise an exception: it replaces the page with this Markdown.
_MACRO_ERROR = re.compile(
    r"\s*# _Macro \w+ Error_\s+_File_: .*\s+"
    r"(?:_Line (?P<line>\d+) in Markdown file:_ \*\*(?P<syntax>.*)\*\*|_(?P<type>\w+)_(?P<text>.*))"
)
_TEMPLATE_FRAME = re.compile(r'File "<template>", line (\d+)')


class _ExpansionRecorder(Preprocessor):
    def __init__(self, md: Markdown, collector: BlockCollector) -> None:
        super().__init__(md)
        self.collector = collector

    def run(self, lines: list[str]) -> list[str]:
        # Plugins create other converters, and block captions reuse the page's converter.
        page = self.collector.blocks
        if registry.is_page_converter(self.md) and page.source_map is None:
            expand = partial(expand_include, self.md)
            page.source_map = SourceMap(page.source, "\n".join(lines), expand)
        return lines


class ExpansionExtension(Extension):
    """Records each page's Markdown after macros and snippets have been expanded."""

    def __init__(self, collector: BlockCollector) -> None:
        super().__init__()
        self.collector = collector

    def extendMarkdown(self, md: Markdown) -> None:
        registry.EXPANSION_RECORDER.register(md, _ExpansionRecorder(md, self.collector))


def _has_changed_fences(source: str, expanded: str) -> bool:
    before, after = ([fence[1:] for fence in find_fences(text)] for text in (source, expanded))
    return before != after


def _check_includes(chapter: Chapter, source_map: SourceMap, blocks: list[FencedBlock]) -> None:
    """Report includes of a missing file in `blocks`, which pymdownx.snippets silently drops."""
    languages = {block.language for block in blocks}
    for fence in find_fences(chapter.source):
        is_listing = fence.language in PYTHON_LANGUAGES and "mode" not in fence.info
        if fence.language not in languages or is_listing:
            continue
        for line_number, line in enumerate(fence.body, fence.line + 1):
            if "{{" not in line and not source_map.expand_include(line):
                message = "the included file or section is missing or empty"
                hint = "correct the path, which is relative to the base_path of pymdownx.snippets"
                chapter.book.diagnostics.append(chapter.make_diagnostic(line_number, message, hint))


@contextmanager
def use_expanded_source(chapter: Chapter, page: PageBlocks) -> Iterator[Callable[[int], int]]:
    """Set `chapter.source` to the expanded Markdown, and assign each block its line in it.

    Yields a function that maps such a line to the source file. On exit, the diagnostics reported
    in the context are mapped too.
    """
    source, source_map, book = chapter.source, page.source_map, chapter.book
    if not (source and source_map and _has_changed_fences(source, source_map.expanded)):
        assign_lines(page, source)
        yield lambda line: line
        return
    _check_includes(chapter, source_map, page)
    start = len(book.diagnostics)
    chapter.source = source_map.expanded
    assign_lines(page, chapter.source)
    try:
        yield source_map.map_line
    finally:
        chapter.source = source
        book.diagnostics[start:] = [
            source_map.map_diagnostic(diagnostic) if diagnostic.path == chapter.path else diagnostic
            for diagnostic in book.diagnostics[start:]
        ]


def report_macro_error(chapter: Chapter, template: str, rendered: str) -> None:
    """Report the error that the macros plugin has substituted for the page, if any.

    `template` is the page's Markdown before macro expansion, and `rendered` is the result.
    """
    error = _MACRO_ERROR.match(rendered)
    if not error or rendered == template:
        return
    frame = _TEMPLATE_FRAME.search(rendered)
    front_matter_line_count = chapter.source.count("\n") - template.count("\n")
    line = front_matter_line_count + int(error["line"] or (frame[1] if frame else 1))
    message = f"macro expansion failed: {error['syntax'] or error['type'] + error['text']}"
    hint = "correct the macro, or enclose literal braces in {% raw %} and {% endraw %}"
    chapter.book.diagnostics.append(chapter.make_diagnostic(max(line, 1), message, hint))
