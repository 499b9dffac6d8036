"""The `text` control, and the text box that `entry` shares with it."""

import json
from collections.abc import Iterable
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
from pysim.kit.controls.choices import ChoiceOptions, get_option_labels, parse_option
from pysim.kit.formats import format_number
from pysim.kit.i18n import _
from pysim.kit.markup import Attribute, Html, el, join

DEFAULT_LIMIT = 200_000


def parse_text(label: str, limit: int, stored_value: JsonValue) -> str:
    """Return `stored_value` if it is a str of at most `limit` characters, or raise an error."""
    if not isinstance(stored_value, str):
        raise ControlValueError(_("“{label}” takes text.", label=_(label)))
    if len(stored_value) > limit:
        raise ControlValueError(
            _(
                "“{label}” takes up to {limit} characters, and this text has {length}.",
                label=_(label),
                limit=format_number(limit),
                length=format_number(len(stored_value)),
            )
        )
    return stored_value


def render_text_box(content: str, lines: int, **attributes: Attribute) -> Html:
    """Return a <textarea> if `lines` is more than 1, and an <input> otherwise."""
    # `maxlength` is omitted because it would silently truncate pasted text.
    attributes |= {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    if lines > 1:
        # The HTML parser drops a textarea's leading newline. This one preserves that of `content`.
        return el("textarea", "\n", content, rows=lines, **attributes)
    return el("input", type="text", value=content, **attributes)


class Text(Input):
    def __init__(
        self,
        label: str,
        start: Lazy[str],
        lines: int,
        limit: int,
        placeholder: str,
        presets: ChoiceOptions,
        preset_labels: ChoiceOptions,
        placement: LayoutOptions,
    ) -> None:
        super().__init__(label, placement)
        self._start, self.lines, self.limit = start, lines, limit
        self.placeholder, self.presets, self.preset_labels = placeholder, presets, preset_labels

    def get_initial_value(self) -> JsonValue:
        start = resolve_lazy(self._start)
        return {"preset": start} if start in resolve_lazy(self.presets) else start

    def parse(self, stored_value: JsonValue) -> str:
        # A preset is stored by id, so that another edition shows its own translation.
        if isinstance(stored_value, dict) and list(stored_value) == ["preset"]:
            presets = get_option_labels(self.presets)
            return presets[parse_option(self.label, presets, stored_value["preset"])]
        return parse_text(self.label, self.limit, stored_value)

    def list_next_values(self, stored_value: JsonValue) -> Iterable[JsonValue]:
        presets = [{"preset": preset} for preset in get_option_labels(self.presets)]
        return [preset for preset in presets if preset != stored_value]

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        content = self.parse(stored_value)
        text_box_element = render_text_box(
            content, self.lines, placeholder=_(self.placeholder) or None, **binding.get_attributes()
        )
        labels = get_option_labels(self.preset_labels)
        preset_buttons = [
            el(
                "button",
                labels.get(preset, preset_text),
                type="button",
                value=preset,
                data_value=json.dumps({"preset": preset}),
                aria_pressed="true" if preset_text == content else "false",
                **binding.get_attributes(f"-{index}"),
            )
            for index, (preset, preset_text) in enumerate(get_option_labels(self.presets).items())
        ]
        return join(
            self.render_label("text", text_box_element),
            el("div", preset_buttons, class_="cb-control cb-presets cb-options")
            if preset_buttons
            else None,
        )


def text(
    label: str,
    *,
    start: Lazy[str] = "",
    lines: int = 1,
    limit: int = DEFAULT_LIMIT,
    placeholder: str = "",
    presets: ChoiceOptions = (),
    preset_labels: ChoiceOptions = (),
    **placement: Unpack[LayoutOptions],
) -> str:
    """Declare a text box of at most `limit` characters. The widget receives the text.

    `presets` ({id: text}) adds a button for each text, and `start` may then be one of the ids.
    `preset_labels` ({id: label}) labels the buttons whose texts are too long to display.
    """
    control = Text(label, start, lines, limit, placeholder, presets, preset_labels, placement)
    return cast(str, control)
