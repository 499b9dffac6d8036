"""Markers for the block structure that Python-Markdown's syntax cannot express.

The layout preprocessor writes them, and this module applies and removes them. They are Unicode
noncharacters, which are reserved for internal use.
"""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.treeprocessors import Treeprocessor

from coursebook.markdown_extensions.patches import registry

# A paragraph that separates two lists or block quotes, or the text of an item that has none.
SEPARATOR = "\ufdd0"
# A paragraph before a tight list whose items had to be laid out with blank lines.
TIGHT_LIST = "\ufdd1"
_MARKER = re.compile(f"[{SEPARATOR}{TIGHT_LIST}]")


def _unwrap_paragraphs(item: Element) -> None:
    children: list[Element] = []
    for child in item:
        if child.tag != "p" or len(child) or child.attrib:
            children.append(child)
        elif children:
            children[-1].tail = f"{children[-1].tail or ''}\n{child.text}"
        else:
            item.text = f"{item.text}\n{child.text}" if item.text else child.text
    item[:] = children


def _wrap_text(item: Element) -> None:
    if item.text and item.text.strip():
        paragraph = Element("p")
        paragraph.text, item.text = item.text, None
        item.insert(0, paragraph)


def _apply_markers(parent: Element) -> None:
    """Remove the markers below `parent`, and make each list uniformly tight or loose."""
    if parent.text == SEPARATOR:
        parent.text = None
    children, previous_text = [], None
    for child in parent:
        is_tight = previous_text == TIGHT_LIST
        previous_text = child.text if child.tag == "p" else None
        if previous_text in (SEPARATOR, TIGHT_LIST):
            continue
        children.append(child)
        _apply_markers(child)
        if child.tag in ("ul", "ol"):
            if is_tight:
                for item in child:
                    _unwrap_paragraphs(item)
            elif any(block.tag in ("p", "pre") for item in child for block in item):
                for item in child:
                    _wrap_text(item)
    parent[:] = children


class _MarkerProcessor(Treeprocessor):
    def run(self, root: Element) -> None:
        _apply_markers(root)


class _UnusedMarkerRemover(Postprocessor):
    """Removes the markers inside raw HTML, which never become elements."""

    def run(self, text: str) -> str:
        return _MARKER.sub("", text)


def register_block_markers(md: Markdown) -> None:
    registry.BLOCK_MARKERS.register(md, _MarkerProcessor(md))
    registry.UNUSED_BLOCK_MARKERS.register(md, _UnusedMarkerRemover(md))
