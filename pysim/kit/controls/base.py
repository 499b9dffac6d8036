"""Base classes and types shared by all controls.

A control's *stored* value is the JSON in the page's state and in share links. Its *parsed* value is
the argument that the widget's function receives.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from pysim.kit.i18n import _
from pysim.kit.markup import Attribute, Child, Html, el

type JsonValue = Any
type State = Mapping[str, JsonValue]
type Lazy[T] = T | Callable[[], T]


def resolve_lazy[T](value: Lazy[T]) -> T:
    """Return `value`, or its result if it is callable, so that it can depend on the language."""
    return value() if callable(value) else value


class ControlValueError(ValueError):
    """A stored value is invalid for its control. The message is translated and shown to readers."""

    def __init__(
        self, message: str, *, invalid_value: object = None, valid_names: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.invalid_value = invalid_value
        self.valid_names = valid_names  # the valid names, for spelling suggestions
        self.key = ""  # the state key of the value; set by the caller that knows it


class LayoutOptions(TypedDict, total=False):
    """Keyword arguments that move a control out of the default panel above the output."""

    fold: str  # the title of the collapsed section that contains the control
    inline: bool  # render the control only where the widget calls `place`


def validate_placement(label: str, placement: LayoutOptions) -> LayoutOptions:
    """Return `placement`, or raise TypeError if it has a key that is not in `LayoutOptions`.

    `**placement` collects every unknown keyword argument, which would otherwise be ignored.
    """
    for name in placement:
        if name not in LayoutOptions.__optional_keys__:
            hint = ": write start=" if name in ("value", "default", "initial") else ""
            raise TypeError(f'"{label}" has no argument "{name}"{hint}')
    return placement


class ControlBinding(NamedTuple):
    """Identifies one rendered control: its figure, its name and whether it is disabled."""

    figure_id: str
    name: str
    log: str | None = None  # the state key of the action log that the control appends to
    disabled: bool = False

    def get_attributes(self, suffix: str = "") -> dict[str, Attribute]:
        """Return the HTML attributes that map an element's input events to the state.

        `suffix` makes the `id` unique when one control renders several elements.
        """
        return {
            "id": f"{self.figure_id}--{self.name}{suffix}",
            "name": self.name,
            "data_log": self.log,
            "disabled": self.disabled,
        }


class Field:
    """One labeled input that holds one value.

    A subclass implements the methods that raise NotImplementedError. To be usable as a widget's
    parameter, and not only in `actions` or `rows`, it derives from `Input`.
    """

    is_setting = True  # False for a button, which has no current value
    is_continuous = False  # if True, its transitions are prerendered only within the size budget

    def __init__(self, label: str, placement: LayoutOptions) -> None:
        self.label = label
        self.fold = validate_placement(label, placement).get("fold")
        self.inline = placement.get("inline", False)

    def get_initial_value(self) -> JsonValue:
        """Return the default initial value, in stored form."""
        raise NotImplementedError

    def parse(self, stored_value: JsonValue) -> Any:
        """Return the parsed form of `stored_value`, or raise ControlValueError if it is invalid."""
        raise NotImplementedError

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        """Return native form elements that show `stored_value` and have `binding`'s attributes."""
        raise NotImplementedError

    def list_next_values(self, stored_value: JsonValue) -> Iterable[JsonValue]:
        """Return the stored values that one gesture reaches from this one, most likely first."""
        return ()

    def render_label(self, kind: str, *children: Child) -> Html:
        """Wrap one input in a <label> with the CSS class `cb-{kind}`."""
        name = el("span", _(self.label), class_="cb-label")
        return el("label", name, children, class_=f"cb-control cb-{kind}")

    def render_group(self, kind: str, *children: Child) -> Html:
        """Wrap several inputs in a labeled ARIA group with the CSS class `cb-{kind}`."""
        return el(
            "div",
            el("span", _(self.label), class_="cb-label", aria_hidden="true"),
            el("div", children, class_="cb-options"),
            class_=f"cb-control cb-{kind}",
            role="group",
            aria_label=_(self.label),
        )


class ControlView(NamedTuple):
    """A unit that `place` can render by name: a field, one action of a log, or a `rows` table."""

    fold: str | None
    inline: bool
    render: Callable[[str, State, bool], Html]  # (figure_id, state, disabled)


class Transition(NamedTuple):
    """A state that one gesture reaches from the initial state."""

    view_name: str  # the name of the `ControlView` that receives the gesture
    state: dict[str, JsonValue]
    is_continuous: bool


class Control:
    """The default value of a widget's parameter: defines its state keys, parsing and views.

    In every method, `name` is the parameter's name, `initial_values` has the figure's stored
    initial values by state key, and `state` has only the values that the reader has changed.
    """

    def get_initial_values(self, name: str) -> dict[str, JsonValue]:
        """Return the default initial value of each of this control's keys, in stored form."""
        raise NotImplementedError

    def parse_argument(self, name: str, initial_values: State, state: State) -> Any:
        """Return the parsed argument for the widget, or raise ControlValueError."""
        raise NotImplementedError

    def get_views(self, name: str, initial_values: State) -> dict[str, ControlView]:
        """Return this control's views, by the name that `place` and `controls=` use."""
        raise NotImplementedError

    def list_transitions(self, name: str, initial_values: State) -> Iterable[Transition]:
        """Return the states that one gesture on this control reaches from the initial state."""
        return ()

    def get_state_keys(self, name: str) -> Iterable[str]:
        """Return the keys that this control may have in `state`."""
        return self.get_initial_values(name)


def parse_state_value(key: str, field: Field, stored_value: JsonValue) -> Any:
    """Return `field.parse(stored_value)`. A ControlValueError is re-raised with its `key` set."""
    try:
        return field.parse(stored_value)
    except ControlValueError as error:
        error.key = key
        raise


class Input(Field, Control):
    """A field that is also a control, so it can be a widget's parameter."""

    def get_initial_values(self, name: str) -> dict[str, JsonValue]:
        return {name: self.get_initial_value()}

    def parse_argument(self, name: str, initial_values: State, state: State) -> Any:
        return parse_state_value(name, self, state.get(name, initial_values[name]))

    def get_views(self, name: str, initial_values: State) -> dict[str, ControlView]:
        def render_view(figure_id: str, state: State, disabled: bool) -> Html:
            return self.render(
                ControlBinding(figure_id, name, None, disabled),
                state.get(name, initial_values[name]),
            )

        return {name: ControlView(self.fold, self.inline, render_view)}

    def list_transitions(self, name: str, initial_values: State) -> Iterable[Transition]:
        return (
            Transition(name, {name: target}, self.is_continuous)
            for target in self.list_next_values(initial_values[name])
        )
