"""Action logs. A widget with a history reduces its log, so undo and share links need no code."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, Unpack, cast

from pysim.kit.controls.base import (
    Control,
    ControlBinding,
    ControlValueError,
    ControlView,
    Field,
    JsonValue,
    LayoutOptions,
    State,
    Transition,
    parse_state_value,
    resolve_lazy,
)
from pysim.kit.controls.choices import ChoiceOptions, get_option_labels, parse_option
from pysim.kit.controls.texts import DEFAULT_LIMIT, parse_text, render_text_box
from pysim.kit.formats import format_number
from pysim.kit.i18n import _, language
from pysim.kit.markup import Html, el
from pysim.kit.replay import get_common_prefix_length

MAX_ACTIONS = 10_000


class Action(NamedTuple):
    """One entry of an action log. `value` is "" for a `button`."""

    name: str
    value: Any = ""


type Log = tuple[Action, ...]


class Button(Field):
    is_setting = False

    def __init__(self, label: str, is_primary: bool, placement: LayoutOptions) -> None:
        super().__init__(label, placement)
        self.is_primary = is_primary

    def parse(self, stored_value: JsonValue) -> str:
        return parse_option(self.label, [""], stored_value)

    def list_next_values(self, stored_value: JsonValue) -> Iterable[JsonValue]:
        return [""]

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        class_name = "cb-control cb-primary" if self.is_primary else "cb-control"
        return el(
            "button", _(self.label), type="button", class_=class_name, **binding.get_attributes()
        )


class Buttons(Field):
    is_setting = False

    def __init__(self, label: str, options: ChoiceOptions, placement: LayoutOptions) -> None:
        super().__init__(label, placement)
        self.options = options

    def parse(self, stored_value: JsonValue) -> str:
        return parse_option(self.label, resolve_lazy(self.options), stored_value)

    def list_next_values(self, stored_value: JsonValue) -> Iterable[JsonValue]:
        return get_option_labels(self.options)

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        return self.render_group(
            "buttons",
            (
                el(
                    "button",
                    label,
                    type="button",
                    value=option,
                    **binding.get_attributes(f"-{index}"),
                )
                for index, (option, label) in enumerate(get_option_labels(self.options).items())
            ),
        )


class Entry(Field):
    is_setting = False

    def __init__(
        self, label: str, submit: str, lines: int, limit: int, placement: LayoutOptions
    ) -> None:
        super().__init__(label, placement)
        self.submit, self.lines, self.limit = submit, lines, limit

    def parse(self, stored_value: JsonValue) -> str:
        return parse_text(self.label, self.limit, stored_value)

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        draft_attributes = binding.get_attributes("-draft") | {"data_log": None, "data_draft": True}
        return el(
            "div",
            self.render_label("text", render_text_box("", self.lines, **draft_attributes)),
            el(
                "button",
                _(self.submit),
                type="button",
                data_submit=True,
                **binding.get_attributes(),
            ),
            class_="cb-control cb-entry",
        )


class Actions(Control):
    """The control that `actions` returns. Its stored value is a list of log entries."""

    def __init__(self, fields: dict[str, Field], start: Sequence[Any]) -> None:
        self.fields, self._start = fields, start
        self.settings = {name: field for name, field in fields.items() if field.is_setting}
        # The most recently parsed log for each language, as (stored entries, parsed actions).
        self._parse_cache: dict[str, tuple[list[JsonValue], Log]] = {}

    def get_initial_values(self, name: str) -> dict[str, JsonValue]:
        settings = {setting: field.get_initial_value() for setting, field in self.settings.items()}
        return {**settings, name: list(self._start)}

    def get_state_keys(self, name: str) -> Iterable[str]:
        return [name]

    def parse_log(
        self, name: str, stored_value: JsonValue, cached: tuple[list[JsonValue], Log] = ([], ())
    ) -> Log:
        """Parse a stored log, in which each entry is [action, value] or the name of a `button`.

        `cached` is an earlier (stored entries, parsed actions) pair. The prefix that it has in
        common with `stored_value` is not parsed again. A ControlValueError has `name` as its key.
        """
        try:
            if not isinstance(stored_value, list):
                raise ControlValueError(_("A history is a list of actions."))
            if len(stored_value) > MAX_ACTIONS:
                limit = format_number(MAX_ACTIONS)
                raise ControlValueError(_("A figure remembers up to {limit} actions.", limit=limit))
            prefix_length = get_common_prefix_length(cached[0], stored_value)
            new_actions = tuple(map(self.parse_entry, stored_value[prefix_length:]))
            return cached[1][:prefix_length] + new_actions
        except ControlValueError as error:
            error.key = name
            raise

    def parse_entry(self, stored_value: JsonValue) -> Action:
        is_pair = isinstance(stored_value, list | tuple) and len(stored_value) == 2
        action, value = stored_value if is_pair else (stored_value, "")
        if not isinstance(action, str) or action not in self.fields:
            message = _("There is no action “{given}”.", given=str(action)[:80])
            raise ControlValueError(message, invalid_value=action, valid_names=list(self.fields))
        return Action(action, self.fields[action].parse(value))

    def parse_argument(self, name: str, initial_values: State, state: State) -> Log:
        initial_settings = tuple(
            Action(setting, parse_state_value(setting, field, initial_values[setting]))
            for setting, field in self.settings.items()
        )
        stored_value = state.get(name, [])
        user_actions = self.parse_log(
            name, stored_value, self._parse_cache.get(language(), ([], ()))
        )
        self._parse_cache[language()] = (list(stored_value), user_actions)
        return initial_settings + self.parse_log(name, initial_values[name]) + user_actions

    def get_setting_value(
        self, name: str, action: str, initial_values: State, state: State
    ) -> JsonValue:
        """Return the stored value of the setting `action` after the log, or None for a button."""
        if action not in self.settings:
            return None
        for stored_value in reversed([*initial_values[name], *state.get(name, [])]):
            if not isinstance(stored_value, str) and stored_value[0] == action:
                return stored_value[1]
        return initial_values[action]

    def get_views(self, name: str, initial_values: State) -> dict[str, ControlView]:
        def render_view(action: str, figure_id: str, state: State, disabled: bool) -> Html:
            binding = ControlBinding(figure_id, action, name, disabled)
            return self.fields[action].render(
                binding, self.get_setting_value(name, action, initial_values, state)
            )

        return {
            action: ControlView(field.fold, field.inline, partial(render_view, action))
            for action, field in self.fields.items()
        }

    def list_transitions(self, name: str, initial_values: State) -> Iterable[Transition]:
        return (
            Transition(action, {name: [[action, target]]}, field.is_continuous)
            for action, field in self.fields.items()
            for target in field.list_next_values(
                self.get_setting_value(name, action, initial_values, {})
            )
        )


def actions(*, start: Sequence[Any] = (), **controls: Any) -> Log:
    """Declare a log to which each named control appends an `Action(name, value)`.

    The controls are `button`, `buttons` and `entry`, or a choice, toggle, slider or number for a
    setting whose time of change matters. The widget receives the initial value of each such
    setting, then the entries of `start`, which undo cannot remove, then the reader's actions.
    """
    for name, control in controls.items():
        if not isinstance(control, Field):
            raise TypeError(f'action "{name}" must be a control, such as button("Go")')
    return cast(Log, Actions(controls, start))


def button(label: str, *, primary: bool = False, **placement: Unpack[LayoutOptions]) -> Field:
    """Declare a button for `actions`. `primary` emphasizes it."""
    return Button(label, primary, placement)


def buttons(label: str, options: ChoiceOptions, **placement: Unpack[LayoutOptions]) -> Field:
    """Declare a row of buttons for `actions`. The action's value is the pressed option's id."""
    return Buttons(label, options, placement)


def entry(
    label: str,
    submit: str,
    *,
    lines: int = 1,
    limit: int = DEFAULT_LIMIT,
    **placement: Unpack[LayoutOptions],
) -> Field:
    """Declare a text box with a submit button for `actions`. The action's value is the text."""
    return Entry(label, submit, lines, limit, placement)
