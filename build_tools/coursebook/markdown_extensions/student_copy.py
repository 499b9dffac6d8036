"""Removes the teachers' content that snippets and other extensions add during conversion."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from coursebook.markdown_extensions.patches import registry


def _is_for_teachers(element: Element) -> bool:
    classes = set(element.get("class", "").split())
    return (element.tag == "details" or "admonition" in classes) and bool(
        classes & {"hint", "solution"}
    )


class _TeachersBlockRemover(Treeprocessor):
    def run(self, root: Element) -> None:
        for parent in list(root.iter()):
            parent[:] = [child for child in parent if not _is_for_teachers(child)]


class _SourceFilter(Preprocessor):
    def __init__(self, filter_text: Callable[[str], str]) -> None:
        super().__init__()
        self._filter_text = filter_text

    def run(self, lines: list[str]) -> list[str]:
        return self._filter_text("\n".join(lines)).split("\n")


class StudentCopyExtension(Extension):
    """Applies `filter_text` after snippets, and removes any remaining hint or solution element."""

    def __init__(self, filter_text: Callable[[str], str]) -> None:
        super().__init__()
        self._filter_text = filter_text

    def extendMarkdown(self, md: Markdown) -> None:
        registry.STUDENT_SOURCE_FILTER.register(md, _SourceFilter(self._filter_text))
        registry.STUDENT_BLOCK_REMOVER.register(md, _TeachersBlockRemover(md))
