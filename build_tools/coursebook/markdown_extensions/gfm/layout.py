"""Rewrites GFM's block syntax so that Python-Markdown parses the same structure.

Only indentation, blank lines and block markers change, and only where the two parsers disagree.
"""

import re

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from markdown_it.tree import SyntaxTreeNode

from coursebook.markdown_extensions.fences import find_code_line_indexes
from coursebook.markdown_extensions.gfm.block_markers import SEPARATOR, TIGHT_LIST
from coursebook.markdown_extensions.gfm.parser import is_unambiguous, parse_blocks
from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.patches.python_markdown import AtxHeadingProcessor

_LIST_TYPES = {"bullet_list", "ordered_list"}
# Python-Markdown merges two adjacent blocks of one of these types.
_MERGING_TYPES = _LIST_TYPES | {"blockquote"}
_TYPES_NEEDING_BLANK_LINES = _LIST_TYPES | {"table", "fence", "blockquote", "heading", "hr"}
_LIST_ITEM = re.compile(r"([ \t]*)([-*+]|\d+[.)])([ \t]*)(.*)")
_WIDE_SPACE_AFTER_MARKER = re.compile(r"^([ \t>]*(?:[-*+]|\d+[.)]|#+))[\u3000\xa0]+")
# HTML elements whose content may be Markdown.
_WRAPPER_NAMES = "details|div|center|section|blockquote|h[1-6]|table|thead|tbody|tr|td|th"
_UNMARKED_WRAPPER = re.compile(rf"(?i)<({_WRAPPER_NAMES})\b(?![^>]*\bmarkdown\b)")
_WRAPPER_TAG = re.compile(rf"(?i)<(/?)(?:{_WRAPPER_NAMES})\b")
# Python-Markdown reads these blocks only at the start of a line, not after a list marker.
_BLOCK_START = re.compile(rf"```|~~~|!!!|\?\?\?|===|[|>{TIGHT_LIST}]|(?:[-*+]|\d+\.|#+) |\*\*\*$")


def _measure_indent(line: str) -> int:
    expanded = line.expandtabs(4)
    return len(expanded) - len(expanded.lstrip(" "))


def _remove_indent(line: str, column_count: int) -> str:
    """Remove up to `column_count` columns of indentation. Later tabs may be code, and remain."""
    column = index = 0
    while column < column_count and line[index : index + 1] in (" ", "\t"):
        column += 1 if line[index] == " " else 4 - column % 4
        index += 1
    return " " * (column - column_count) + line[index:]


def _add_prefix(prefix: str, lines: list[str]) -> list[str]:
    return [prefix + line if line else prefix.rstrip() for line in lines]


def _get_line_range(block: SyntaxTreeNode, lines: list[str]) -> tuple[int, int]:
    """Return the start and end index of `block` in `lines`, without trailing blank lines."""
    assert block.map
    start, end = block.map
    while end > start + 1 and not lines[end - 1].strip():
        end -= 1
    return start, end


def _has_markdown_content(blocks: list[SyntaxTreeNode], lines: list[str]) -> bool:
    """Return whether Markdown precedes the end of the elements that `blocks[0]` leaves open."""
    depth = 0
    for block in blocks:
        text = "\n".join(lines[slice(*_get_line_range(block, lines))])
        if block.type != "code_block" and not text.lstrip().startswith("<"):
            return True
        depth += sum(-1 if slash else 1 for slash in _WRAPPER_TAG.findall(text))
        if depth <= 0 and (block is not blocks[0] or not _UNMARKED_WRAPPER.search(text)):
            break
    return False


def _add_markdown_attributes(lines: list[str]) -> list[str]:
    """Add md_in_html's `markdown` attribute to each element that the HTML `lines` leave open.

    GitHub needs only a blank line to parse Markdown inside an element such as `<details>`.
    """
    text = "\n".join(lines)

    def add_attribute(tag: re.Match[str]) -> str:
        name, remainder = tag[1].lower(), text[tag.start() :].lower()
        is_left_open = remainder.count(f"<{name}") > remainder.count(f"</{name}")
        mode = "block" if name in ("td", "th") else "1"
        return f'{tag[0]} markdown="{mode}"' if is_left_open else tag[0]

    marked = _UNMARKED_WRAPPER.sub(add_attribute, text)
    if marked != text and not re.search(r"(?i)<(?:pre|script|textarea)\b", text):
        marked = re.sub(r"\n[ \t]+", "\n", marked)  # or indented HTML would become a code block
    return marked.split("\n")


def _convert_to_atx(heading: SyntaxTreeNode, lines: list[str]) -> list[str]:
    """Return `heading` as one unindented `#` line.

    Python-Markdown's setext headings allow neither several lines nor an indented underline.
    """
    if heading.markup.startswith("#"):
        return [lines[0].lstrip()]
    text = " ".join(line.strip() for line in lines[:-1])
    return [f"{'#' * int(heading.tag[1])} {text} #"]


def _needs_blank_line(previous_type: str, block_type: str) -> bool:
    """Return whether Python-Markdown needs a blank line between blocks of these types."""
    return block_type in _TYPES_NEEDING_BLANK_LINES or (
        previous_type in _TYPES_NEEDING_BLANK_LINES and block_type not in ("html_block", "verbatim")
    )


class _LayoutPreprocessor(Preprocessor):
    def __init__(self, md: Markdown, alert_headers: dict[str, str]) -> None:
        super().__init__(md)
        self._alert_headers = alert_headers

    def run(self, lines: list[str]) -> list[str]:
        lines = [line.rstrip("\r") for line in lines]
        if any(map(_WIDE_SPACE_AFTER_MARKER.match, lines)):
            code_indexes = find_code_line_indexes("\n".join(lines))
            lines = [
                line if index in code_indexes else _WIDE_SPACE_AFTER_MARKER.sub(r"\1 ", line)
                for index, line in enumerate(lines)
            ]
        return self._rewrite_blocks(lines)

    def _rewrite_blocks(self, lines: list[str], is_list_item: bool = False) -> list[str]:
        """Rewrite the content of a page or of a container, and separate its blocks."""
        if is_unambiguous(lines):
            return lines
        blocks = parse_blocks(lines)
        types = [block.type for block in blocks]
        # Blank lines would make a tight list loose, and this sequence of blocks needs none.
        is_tight = (
            is_list_item
            and re.fullmatch(r"paragraph( fence)*( \w+_list)?", " ".join(types))
            and all(lines[_get_line_range(block, lines)[0] - 1].strip() for block in blocks[1:])
        )
        output: list[str] = []
        previous_end = 0
        for index, block in enumerate(blocks):
            start, end = _get_line_range(block, lines)
            output += lines[previous_end:start]
            if block.type == "html_block" and _has_markdown_content(blocks[index:], lines):
                block_lines = _add_markdown_attributes(lines[start:end])
            else:
                block_lines = self._rewrite_block(block, lines)
            if index and block.type == types[index - 1] and block.type in _MERGING_TYPES:
                output += ["", SEPARATOR, ""]
            if (
                index
                and output[-1].strip()
                and (not is_tight or block_lines[0] == TIGHT_LIST)
                and _needs_blank_line(types[index - 1], block.type)
            ):
                output.append("")
            output += block_lines
            previous_end = end
        return output + lines[previous_end:]

    def _rewrite_block(self, block: SyntaxTreeNode, lines: list[str]) -> list[str]:
        """Return the lines that replace `block`, which was parsed from `lines`."""
        block_lines = lines[slice(*_get_line_range(block, lines))]
        if block.type in ("fence", "container", "table"):
            indent = _measure_indent(block_lines[0])
            block_lines = [_remove_indent(line, indent) for line in block_lines]
        match block.type:
            case "bullet_list" | "ordered_list":
                return self._rewrite_list(block, lines)
            case "blockquote":
                return self._rewrite_quote(block_lines)
            case "heading":
                return _convert_to_atx(block, block_lines)
            case "hr":
                return ["***"]
            case "fence":  # superfences needs the closing marker to equal the opening one
                return [*block_lines[:-1], re.split("(?<=[`~])(?![`~])", block_lines[0])[0]]
            case "container":
                body = self._rewrite_blocks([_remove_indent(line, 4) for line in block_lines[1:]])
                return [block_lines[0], *_add_prefix("    ", body)]
        return block_lines

    def _rewrite_quote(self, lines: list[str]) -> list[str]:
        """Rewrite a block quote, or convert it to an admonition if it is an alert."""
        # A lazy continuation line is never a setext underline.
        lines = [re.sub(r"^ *(?==+ *$)", r"\\", line) for line in lines]
        content = [re.sub(r"^[ \t]*> ?", "", line) for line in lines]
        alert = re.fullmatch(r"\s*\[!(\w+)\]\s*", content[0])
        if alert and (header := self._alert_headers.get(alert[1].upper())):
            return [header, "", *_add_prefix("    ", self._rewrite_blocks(content[1:]))]
        return _add_prefix("> ", self._rewrite_blocks(content))

    def _rewrite_list(self, block: SyntaxTreeNode, lines: list[str]) -> list[str]:
        output: list[str] = []
        item_lines: list[str] = []
        previous_end = _get_line_range(block, lines)[0]
        for item in block.children:
            start, end = _get_line_range(item, lines)
            if start > previous_end or "" in item_lines:
                output.append("")
            item_lines = self._rewrite_list_item(lines[start:end])
            output += item_lines
            previous_end = end
        needs_marker = block.meta.get("is_tight") and "" in output
        return [TIGHT_LIST, "", *output] if needs_marker else output

    def _rewrite_list_item(self, lines: list[str]) -> list[str]:
        """Return the item with its marker unindented and its content indented by four spaces."""
        item = _LIST_ITEM.match(lines[0])
        assert item
        indentation, marker, padding, first_line = item.groups()
        marker_start = _measure_indent(indentation)
        marker_end = marker_start + len(marker)
        content_column = len((indentation + marker + padding).expandtabs(4))
        if not first_line or content_column - marker_end > 4:  # empty, or starts with indented code
            first_line = " " * (content_column - marker_end - 1) + first_line if first_line else ""
            content_column = marker_end + 1
        min_indent = min(
            (_measure_indent(line) - marker_start for line in lines[1:] if line.strip()), default=0
        )
        if min_indent == 4 or min_indent >= 8:  # already indented for Python-Markdown
            content_column = marker_start + 4
        content = [first_line, *(_remove_indent(line, content_column) for line in lines[1:])]
        if content[1:]:
            content = self._rewrite_blocks(content, is_list_item=True)
        if content[0][:1] in ("", " ") or (content[1:] and _BLOCK_START.match(content[0])):
            content = [SEPARATOR, "", *content] if any(content) else [SEPARATOR]
        marker = f"{int(marker[:-1])}." if marker[0].isdigit() else marker
        return [f"{marker} {content[0]}", *_add_prefix("    ", content[1:])]


def register_layout(md: Markdown, alert_headers: dict[str, str]) -> None:
    """Register the block processors. `alert_headers` maps an alert's name to a `!!!` line."""
    registry.GFM_LAYOUT.register(md, _LayoutPreprocessor(md, alert_headers))
    registry.ATX_HEADING.register(md, AtxHeadingProcessor(md.parser))
