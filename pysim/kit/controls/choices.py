"""The `choice` and `toggle` controls."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Unpack, cast

from pysim.kit.controls.base import (
    ControlBinding,
    ControlValueError,
    Input,
    JsonValue,
    LayoutOptions,
    Lazy,
    resolve_lazy,
)
from pysim.kit.i18n import _
from pysim.kit.markup import Html, el

ChoiceOptions = Lazy[Mapping[str, str] | Sequence[str]]
MAX_RADIO_BUTTONS = 7


def get_option_labels(options: ChoiceOptions) -> dict[str, str]:
    """Return each option's label in the current language, by option id."""
    resolved_options = resolve_lazy(options)
    pairs = (
        resolved_options.items()
        if isinstance(resolved_options, Mapping)
        else zip(resolved_options, resolved_options, strict=True)
    )
    return {str(option): _(str(label)) for option, label in pairs}


def parse_option(label: str, options: Iterable[str], stored_value: JsonValue) -> str:
    """Return `stored_value` as one of the ids in `options`, or raise ControlValueError."""
    valid_ids = list(options)
    # YAML parses an id such as 32000 as a number.
    if isinstance(stored_value, str | int | float) and str(stored_value) in valid_ids:
        return str(stored_value)
    message = _("“{label}” has no option “{given}”.", label=_(label), given=str(stored_value)[:80])
    raise ControlValueError(message, invalid_value=stored_value, valid_names=valid_ids)


class Choice(Input):
    def __init__(
        self,
        label: str,
        options: ChoiceOptions,
        start: str | None,
        menu: bool | None,
        placement: LayoutOptions,
    ) -> None:
        super().__init__(label, placement)
        if not options:
            raise ValueError(f'"{label}" needs at least one option')
        self.options, self._start, self.menu = options, start, menu

    def get_initial_value(self) -> JsonValue:
        return next(iter(get_option_labels(self.options))) if self._start is None else self._start

    def parse(self, stored_value: JsonValue) -> str:
        return parse_option(self.label, map(str, resolve_lazy(self.options)), stored_value)

    def list_next_values(self, stored_value: JsonValue) -> Iterable[JsonValue]:
        return [option for option in get_option_labels(self.options) if option != str(stored_value)]

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        labels, selected_id = get_option_labels(self.options), str(stored_value)
        if len(labels) > MAX_RADIO_BUTTONS if self.menu is None else self.menu:
            option_elements = [
                el("option", label, value=option, selected=option == selected_id)
                for option, label in labels.items()
            ]
            select = el("select", option_elements, autocomplete="off", **binding.get_attributes())
            return self.render_label("menu", select)
        return self.render_group(
            "choice",
            (
                el(
                    "label",
                    el(
                        "input",
                        type="radio",
                        value=option,
                        checked=option == selected_id,
                        # Radio buttons with one name and one form are a single group, so each
                        # figure has its own form.
                        form=f"{binding.figure_id}--form",
                        **binding.get_attributes(f"-{index}"),
                    ),
                    el("span", label),
                )
                for index, (option, label) in enumerate(labels.items())
            ),
        )


class Toggle(Input):
    def __init__(self, label: str, start: bool, placement: LayoutOptions) -> None:
        super().__init__(label, placement)
        self._start = start

    def get_initial_value(self) -> JsonValue:
        return self._start

    def parse(self, stored_value: JsonValue) -> bool:
        if not isinstance(stored_value, bool):
            raise ControlValueError(_("“{label}” is either true or false.", label=_(self.label)))
        return stored_value

    def list_next_values(self, stored_value: JsonValue) -> Iterable[JsonValue]:
        return [not stored_value]

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        checkbox = el(
            "input",
            type="checkbox",
            role="switch",
            checked=stored_value,
            autocomplete="off",
            **binding.get_attributes(),
        )
        return self.render_label("toggle", checkbox)


def choice(
    label: str,
    options: ChoiceOptions,
    *,
    start: str | None = None,
    menu: bool | None = None,
    **placement: Unpack[LayoutOptions],
) -> str:
    """Declare a single choice from `options`, which is {id: label} or a list of ids.

    The widget receives the selected id. Up to seven options are radio buttons and more are a
    drop-down menu, unless `menu` is set.
    """
    return cast(str, Choice(label, options, start, menu, placement))


def toggle(label: str, *, start: bool = False, **placement: Unpack[LayoutOptions]) -> bool:
    """Declare an on/off switch. The widget receives a bool."""
    return cast(bool, Toggle(label, start, placement))
