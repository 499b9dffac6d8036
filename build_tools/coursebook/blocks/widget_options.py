"""Parses a `widget` or `python mode="widget"` block into FigureOptions."""

import ast
import difflib
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from coursebook.blocks.context import BlockContext
from coursebook.blocks.ids import choose_id, get_explicit_id
from coursebook.blocks.options import BlockOptions, validate_attributes
from coursebook.core.diagnostics import format_suggestion
from coursebook.executor.dependencies import align_to_chapter
from coursebook.executor.protocol import FigureRequest, InlineSource, WidgetReference
from coursebook.executor.widget_index import find_widget_functions
from coursebook.markdown_extensions.fences import FencedBlock
from pysim.kit.controls.base import JsonValue

_VALID_KEYS = ["use", "id", "caption", "start", "controls", "share"]


@dataclass
class FigureOptions:
    id: str
    widget: WidgetReference
    line: int  # where errors are reported by default
    caption: str = ""
    owner_id: str = ""  # the value of `share`
    initial_values: dict[str, JsonValue] = field(default_factory=dict)
    visible_controls: list[str] | None = None
    key_lines: dict[str, int] = field(default_factory=dict)  # of `share` and each named control
    defined_widgets: dict[str, WidgetReference] = field(default_factory=dict)  # by name

    def create_request(self) -> FigureRequest:
        return {
            **self.widget,
            "id": self.id,
            "initial_values": self.initial_values,
            "visible_controls": self.visible_controls,
        }


def _find_widget(
    context: BlockContext, name: str, line: int, inline_widgets: Mapping[str, WidgetReference]
) -> WidgetReference:
    if name in inline_widgets:
        return inline_widgets[name]
    chapter, index = context.chapter, context.services.widget_index
    definitions = index.find_definitions(name)
    if not definitions:
        # Suggest one of the course's widgets to another book only if it is a close match.
        close_matches = difflib.get_close_matches(name, index.all_widgets, cutoff=0.8)
        hint = format_suggestion(name, [*index.book_widgets, *inline_widgets, *close_matches])
        hint = hint or 'define it under @widget("Title"), in widgets/NAME.py'
        if path := index.find_unindexed_file(name):
            hint = f"move {path} beside mkdocs.yml, or into a directory such as widgets/"
        raise chapter.make_error(line, f'there is no widget "{name}"', hint)
    if len(definitions) > 1:
        paths = " or ".join(".".join(definition) for definition in definitions)
        raise chapter.make_error(line, f'several widgets are called "{name}"', f"write {paths}")
    return {"module": definitions[0].module, "attribute": definitions[0].attribute}


def parse_widget_block(
    context: BlockContext, block: FencedBlock, inline_widgets: Mapping[str, WidgetReference]
) -> FigureOptions:
    """Parse a `widget` block. `inline_widgets` are those that earlier blocks of the page define."""
    validate_attributes(context.chapter, block, [])
    options = BlockOptions(context.chapter, block, prose_keys=["caption"])
    options.validate_keys(_VALID_KEYS, required_keys=["use"])
    widget = _find_widget(context, options.get_text("use"), options.get_line("use"), inline_widgets)
    default_id = widget["attribute"].replace("_", "-")
    figure = FigureOptions(
        id=choose_id(context, options.get_line("id"), options.get_text("id"), default_id),
        widget=widget,
        line=options.get_line("use"),
        caption=options.get_text("caption"),
        owner_id=options.get_text("share"),
        key_lines={"share": options.get_line("share")},
    )
    if "controls" in options:
        nodes = options.get_sequence("controls")
        figure.visible_controls = [str(options.parse_value(node)) for node in nodes]
        figure.key_lines |= dict.fromkeys(figure.visible_controls, options.get_line("controls"))
    if "start" in options:
        start = options.parse_mapping(options.value_nodes["start"])
        figure.initial_values = options.parse_value(start.node)
        figure.key_lines |= {key: start.get_line(key) for key in start.value_nodes}
    return figure


def parse_inline_widget(context: BlockContext, block: FencedBlock) -> FigureOptions:
    """Parse a `python mode="widget"` block. Its figure shows the last widget that it defines."""
    chapter = context.chapter
    validate_attributes(chapter, block, ["id", "caption"])
    source = InlineSource(code=block.text, line=block.line, chapter_path=chapter.path)
    try:
        functions = find_widget_functions(ast.parse(align_to_chapter(source)))
    except SyntaxError as error:
        line = error.lineno or block.line
        raise chapter.make_error(line, f"{type(error).__name__}: {error.msg}") from None
    if not functions:
        hint = 'put @widget("Title") above the function that draws it'
        raise chapter.make_error(block.line, "this block defines no widget", hint)
    module = "block_" + hashlib.sha256(block.text.encode()).hexdigest()[:10]
    widgets = {
        function.name.replace("_", "-"): WidgetReference(
            module=module, attribute=function.name, inline_source=source
        )
        for function in functions
    }
    name = functions[-1].name.replace("_", "-")
    return FigureOptions(
        id=choose_id(context, block.line, get_explicit_id(block), name),
        widget=widgets[name],
        line=functions[-1].lineno,
        caption=block.attributes.get("caption", ""),
        defined_widgets=widgets,
    )
