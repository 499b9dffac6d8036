"""Access to the internals of pymdownx.snippets, and to the markup of pymdownx.tasklist."""

from contextlib import suppress

from markdown import Markdown
from pymdownx.snippets import SnippetMissingError, SnippetPreprocessor

# With `custom_checkbox`, upstream starts each checkbox with this markup, and gives it no label.
TASK_CHECKBOX_START = '<label class="task-list-control"><input'


def expand_include(md: Markdown, line: str) -> list[str]:
    """Return the lines that a single-line snippet directive includes, or else `[line]`."""
    # Upstream has no API for one directive, so this uses its preprocessor's pattern and parser.
    directive = SnippetPreprocessor.RE_ALL_SNIPPETS.match(line)
    if directive and directive["inline_marker"] and "snippet" in md.preprocessors:
        snippets = md.preprocessors["snippet"]
        assert isinstance(snippets, SnippetPreprocessor)
        with suppress(SnippetMissingError):  # the path may contain an unexpanded macro
            return list(snippets.parse_snippets([line]))
    return [line]
