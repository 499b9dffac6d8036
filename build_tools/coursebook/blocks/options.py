"""Parses and validates a block's YAML options, and tracks the line of each key."""

import contextlib
from collections.abc import Collection

import yaml

from coursebook.blocks.yaml_quoting import LOADER, find_truncated_texts, quote_text_values
from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import BuildError, format_suggestion
from coursebook.core.yaml_errors import describe_yaml_error
from coursebook.markdown_extensions.fences import FencedBlock
from pysim.kit.controls.base import JsonValue

_BOOLEANS = {"true": True, "false": False, "True": True, "False": False}
_MAX_NESTING_DEPTH = 10  # a YAML alias can contain itself


def _parse_scalar(text: str) -> JsonValue:
    """Parse `text` as JSON would. YAML reads `no` as false, `010` as 8 and `1:30` as 90.

    >>> texts = ("12", "-0.5", "1e3", "1_000", "true", "no", "010", "1:30")
    >>> [_parse_scalar(text) for text in texts]
    [12, -0.5, 1000.0, 1000, True, 'no', '010', '1:30']
    """
    if text in _BOOLEANS:
        return _BOOLEANS[text]
    digits = text.lstrip("+-")
    has_leading_zero = digits.startswith("0") and digits[1:2].isdigit()
    if digits[-1:].isdigit() and digits.isascii() and not has_leading_zero:
        for number_type in (int, float):
            with contextlib.suppress(ValueError):
                return number_type(text)
    return text


class BlockOptions:
    """A YAML mapping in a block. Scalars stay text, except in `parse_value`.

    The constructor and the accessors raise BuildError at the line of invalid input.

    Args:
        node: A nested mapping. The default is the block's whole body.
        prose_keys: The keys whose values are Markdown, which needs no YAML quoting.
    """

    def __init__(
        self,
        chapter: Chapter,
        block: FencedBlock,
        node: yaml.Node | None = None,
        *,
        prose_keys: Collection[str] = (),
    ) -> None:
        self.chapter, self.block = chapter, block
        self.node = node or self._parse_body(prose_keys)
        if not isinstance(self.node, yaml.MappingNode):
            raise self.make_error(self.node, "expected lines of the form key: value", "add a colon")
        self.value_nodes: dict[str, yaml.Node] = {}
        self.key_nodes: dict[str, yaml.Node] = {}
        for key_node, value_node in self.node.value:
            key = str(key_node.value)
            if key in self:
                raise self.make_error(key_node, f'"{key}" is given twice', "delete one of them")
            if ":" in key and not value_node.value:
                hint = "put a space after the colon"
                raise self.make_error(key_node, f'"{key}" has no value', hint)
            self.value_nodes[key], self.key_nodes[key] = value_node, key_node

    def __contains__(self, key: str) -> bool:
        return key in self.value_nodes

    def _parse_body(self, prose_keys: Collection[str]) -> yaml.Node:
        text = quote_text_values(self.block.text, prose_keys)
        try:
            node: yaml.Node | None = yaml.compose(text, LOADER)
        except yaml.YAMLError as error:
            raise self._make_syntax_error(error) from None
        if node is None:
            raise self.chapter.make_error(self.block.line, "this block is empty", "add: use: NAME")
        if not isinstance(node, yaml.MappingNode):
            raise self._make_syntax_error(None)
        if truncated_node := next(find_truncated_texts(node, text, prose_keys), None):
            raise self.chapter.make_error(
                self.block.line + 1 + truncated_node.end_mark.line,
                'cannot tell whether this "#" starts a comment',
                'put the text in "quotes", or put two spaces before a comment\'s "#"',
            )
        return node

    def _make_syntax_error(self, error: yaml.YAMLError | None) -> BuildError:
        line, message, hint = describe_yaml_error(self.block.text, error)
        return self.chapter.make_error(self.block.line + line, message, hint)

    def _get_node_line(self, node: yaml.Node) -> int:
        return self.block.line + 1 + int(node.start_mark.line)

    def get_line(self, key: str) -> int:
        """Return the chapter's line of `key`, or that of the opening fence if `key` is absent."""
        return self._get_node_line(self.key_nodes[key]) if key in self else self.block.line

    def make_error(self, node: yaml.Node, message: str, hint: str = "") -> BuildError:
        return self.chapter.make_error(self._get_node_line(node), message, hint)

    def validate_keys(
        self, valid_keys: Collection[str], required_keys: Collection[str] = ()
    ) -> None:
        """Report all unknown keys, or if there are none, all missing or empty `required_keys`."""
        make_diagnostic = self.chapter.make_diagnostic
        diagnostics = [
            make_diagnostic(
                self.get_line(key),
                f'there is no option "{key}"',
                format_suggestion(key, valid_keys),
            )
            for key in self.value_nodes
            if key not in valid_keys
        ] or [
            make_diagnostic(self.block.line, f'"{key}" is missing', f"add a line: {key}: …")
            for key in required_keys
            if not self.get_text(key)
        ]
        if diagnostics:
            raise BuildError(diagnostics)

    def get_text(self, key: str) -> str:
        """Return the scalar under `key` without surrounding whitespace, or "" if it is absent."""
        node = self.value_nodes.get(key)
        if node and not isinstance(node, yaml.ScalarNode):
            raise self.make_error(node, f'"{key}" takes text', 'put "quotes" round it')
        return str(node.value).strip() if node else ""

    def get_sequence(self, key: str) -> list[yaml.Node]:
        node = self.value_nodes[key]
        if not isinstance(node, yaml.SequenceNode):
            raise self.make_error(node, f'"{key}" takes a list', f"write it as {key}: [a, b]")
        return list(node.value)

    def parse_mapping(self, node: yaml.Node) -> BlockOptions:
        return BlockOptions(self.chapter, self.block, node)

    def parse_value(self, node: yaml.Node, depth: int = 0) -> JsonValue:
        """Return `node` as lists, dicts, numbers, booleans and strings."""
        if depth > _MAX_NESTING_DEPTH:
            raise self.make_error(node, "this is nested too deeply")
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _parse_scalar(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.parse_value(item, depth + 1) for item in node.value]
        value_nodes = self.parse_mapping(node).value_nodes
        return {key: self.parse_value(value, depth + 1) for key, value in value_nodes.items()}


def validate_attributes(chapter: Chapter, block: FencedBlock, valid_names: Collection[str]) -> None:
    """Raise BuildError if the opening fence has a key="value" pair outside `valid_names`."""
    for name in block.attributes:
        if name not in valid_names:
            hint = format_suggestion(name, valid_names) or "put options inside the block"
            raise chapter.make_error(block.line, f'this block has no attribute "{name}"', hint)
