"""Gives the checkboxes of a task list an accessible name, for screen readers."""

from typing import Any

from markdown import Extension, Markdown
from markdown.postprocessors import Postprocessor

from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.pymdown import TASK_CHECKBOX_START
from pysim.kit.markup import escape_html


class _LabelPostprocessor(Postprocessor):
    def __init__(self, md: Markdown, label: str) -> None:
        super().__init__(md)
        self._replacement = f'{TASK_CHECKBOX_START} aria-label="{escape_html(label)}"'

    def run(self, text: str) -> str:
        return text.replace(TASK_CHECKBOX_START, self._replacement)


class TaskListExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {"name": ["", "The accessible name of a checkbox, in the page's language."]}
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        registry.TASK_LABELS.register(md, _LabelPostprocessor(md, self.getConfig("name")))
