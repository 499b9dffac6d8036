"""Removes elements that Python-Markdown emits and GitHub does not."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.treeprocessors import Treeprocessor

from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.python_markdown import (
    HTML_PLACEHOLDER,
    VOID_ELEMENTS,
    get_stashed_html,
)

_RAW_HTML_PARAGRAPH = re.compile(f"<p>{HTML_PLACEHOLDER.pattern}</p>")
_SINGLE_TAG = re.compile(r"</?([A-Za-z][\w-]*)[^<>\n]*(?<!/)>")


def _append_text(parent: Element, text: str | None) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + (text or "")
    else:
        parent.text = (parent.text or "") + (text or "")


class _NestedStrongProcessor(Treeprocessor):
    """Unwraps `<strong>` inside `<strong>`, as in `****text****`, which would be extra bold."""

    def run(self, root: Element) -> None:
        for strong in reversed(root.findall(".//strong[strong]")):
            children, strong[:] = list(strong), []
            for child in children:
                if child.tag == "strong" and not child.attrib:
                    _append_text(strong, child.text)
                    strong.extend(child)
                    _append_text(strong, child.tail)
                else:
                    strong.append(child)


class _EmptyTableBodyProcessor(Treeprocessor):
    """Removes the row that Python-Markdown adds to a header-only table. Its cells' text is None."""

    def run(self, root: Element) -> None:
        for table in root.iter("table"):
            if (
                [child.tag for child in table] == ["thead", "tbody"]
                and len(table[1]) == 1
                and all(cell.text is None and not len(cell) for row in table[1] for cell in row)
            ):
                del table[1]


class _SingleTagProcessor(Postprocessor):
    """Removes the `<p>` around a single tag between blank lines, which encloses paragraphs."""

    def _unwrap_tag(self, paragraph: re.Match[str]) -> str:
        html = get_stashed_html(self.md, paragraph[1])
        tag = _SINGLE_TAG.fullmatch(html)
        return html if tag and tag[1].lower() not in VOID_ELEMENTS else paragraph[0]

    def run(self, text: str) -> str:
        return _RAW_HTML_PARAGRAPH.sub(self._unwrap_tag, text)


def register_cleanup(md: Markdown) -> None:
    registry.NESTED_STRONG.register(md, _NestedStrongProcessor(md))
    registry.EMPTY_TABLE_BODY.register(md, _EmptyTableBodyProcessor(md))
    registry.SINGLE_TAG.register(md, _SingleTagProcessor(md))
