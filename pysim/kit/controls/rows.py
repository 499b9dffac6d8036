"""The `rows` control: a table that repeats the same fields for several items."""

from collections.abc import Mapping
from typing import Any, Unpack, cast

from pysim.kit.controls.base import (
    Control,
    ControlBinding,
    ControlView,
    Field,
    JsonValue,
    LayoutOptions,
    Lazy,
    State,
    parse_state_value,
    resolve_lazy,
    validate_placement,
)
from pysim.kit.i18n import _
from pysim.kit.markup import Html, el

Table = Mapping[str, Mapping[str, Any]]


class Rows(Control):
    """The control that `rows` returns. Each cell has the state key `NAME.ROW.COLUMN`."""

    def __init__(
        self, label: str, columns: Mapping[str, Field], start: Lazy[Table], placement: LayoutOptions
    ) -> None:
        self.label, self.columns, self._start, self.placement = label, columns, start, placement

    def get_initial_values(self, name: str) -> dict[str, JsonValue]:
        return {
            f"{name}.{row}.{column}": cells.get(column, field.get_initial_value())
            for row, cells in resolve_lazy(self._start).items()
            for column, field in self.columns.items()
        }

    def parse_argument(self, name: str, initial_values: State, state: State) -> Table:
        def parse_cell(key: str, field: Field) -> Any:
            return parse_state_value(key, field, state.get(key, initial_values[key]))

        return {
            row: {
                column: parse_cell(f"{name}.{row}.{column}", field)
                for column, field in self.columns.items()
            }
            for row in resolve_lazy(self._start)
        }

    def get_views(self, name: str, initial_values: State) -> dict[str, ControlView]:
        def render_view(figure_id: str, state: State, disabled: bool) -> Html:
            def render_cell(key: str, field: Field) -> Html:
                return field.render(
                    ControlBinding(figure_id, key, None, disabled),
                    state.get(key, initial_values[key]),
                )

            row_elements = [
                el(
                    "div",
                    el("span", _(cells["label"]), class_="cb-row-name")
                    if "label" in cells
                    else None,
                    (
                        render_cell(f"{name}.{row}.{column}", field)
                        for column, field in self.columns.items()
                    ),
                    class_="cb-row",
                    role="group",
                    aria_label=_(cells.get("label", "")) or f"{_(self.label)} {row_number}",
                )
                for row_number, (row, cells) in enumerate(resolve_lazy(self._start).items(), 1)
            ]
            return el("div", row_elements, class_="cb-control cb-rows")

        fold, inline = self.placement.get("fold"), self.placement.get("inline", False)
        return {name: ControlView(fold, inline, render_view)}


def rows(
    label: str,
    columns: Mapping[str, Any],
    *,
    start: Lazy[Table],
    **placement: Unpack[LayoutOptions],
) -> Table:
    """Declare a row of controls for each entry of `start`, which is {row id: {column: value}}.

    The widget receives the same structure. A row's optional "label" is displayed before its
    controls.
    """
    return cast(Table, Rows(label, columns, start, validate_placement(label, placement)))
