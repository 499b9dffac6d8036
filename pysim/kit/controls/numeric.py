"""The `slider`, `stepped_slider` and `number` controls."""

import json
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Unpack, cast

from pysim.kit.controls.base import (
    ControlBinding,
    ControlValueError,
    Input,
    JsonValue,
    LayoutOptions,
)
from pysim.kit.formats import format_plain
from pysim.kit.i18n import _
from pysim.kit.markup import Attribute, Html, el

ValueFormat = str | Callable[[Any], str]
MAX_PRERENDERED_STEPS = 200


class _FormattableNumber(NamedTuple):
    """Formats "{value}" with `format_plain`, and "{value:SPEC}" with the built-in `format`."""

    value: float

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else format_plain(self.value)


class Number(Input):
    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        start: float,
        step: float | None,
        placement: LayoutOptions,
    ) -> None:
        super().__init__(label, placement)
        if not low < high:
            raise ValueError(f'"{label}" needs a minimum below its maximum, not {low} and {high}')
        if step is not None and step <= 0:
            raise ValueError(f'"{label}" needs a step above zero, not {step}')
        self.low, self.high, self._start, self.step = low, high, start, step
        self.is_integer = all(
            isinstance(argument, int) for argument in (low, high, start, step or 1)
        )

    def get_initial_value(self) -> JsonValue:
        return self._start

    def parse(self, stored_value: JsonValue) -> float:
        is_number = isinstance(stored_value, int | float) and not isinstance(stored_value, bool)
        if is_number and self.low <= stored_value <= self.high:
            if not self.is_integer:
                return float(stored_value)
            if stored_value == int(stored_value):
                return int(stored_value)
        message = (
            _("“{label}” takes a whole number from {low} to {high}.")
            if self.is_integer
            else _("“{label}” takes a number from {low} to {high}.")
        )
        low, high = format_plain(self.low), format_plain(self.high)
        raise ControlValueError(message.format(label=_(self.label), low=low, high=high))

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        number_input = el(
            "input",
            type="number",
            inputmode=("numeric" if self.is_integer else "decimal") if self.low >= 0 else None,
            min=self.low,
            max=self.high,
            step=self.step or (1 if self.is_integer else "any"),
            value=f"{stored_value:.15g}",
            autocomplete="off",
            **binding.get_attributes(),
        )
        return self.render_label("number", number_input)


class Slider(Number):
    is_continuous = True

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        start: float,
        step: float | None,
        show: ValueFormat,
        placement: LayoutOptions,
    ) -> None:
        super().__init__(label, low, high, start, step, placement)
        self.show = show

    def list_stops(self) -> Sequence[float]:
        """Return at most MAX_PRERENDERED_STEPS evenly spaced valid values, from `low` upwards."""
        step = self.step or 1
        stop_count = math.floor(round((self.high - self.low) / step, 9)) + 1
        stride = math.ceil(stop_count / MAX_PRERENDERED_STEPS)
        return [round(self.low + index * step, 12) for index in range(0, stop_count, stride)]

    def parse(self, stored_value: JsonValue) -> float:
        value = super().parse(stored_value)
        self.validate_stop(value)
        return value

    def validate_stop(self, value: float) -> None:
        """Raise ControlValueError unless `value` is a whole number of steps above `low`."""
        # The browser would snap the handle to a step, and it would not match the rendered result.
        step = self.step or 1
        if round((value - self.low) / step, 6) % 1:
            raise ControlValueError(
                _(
                    "“{label}” moves in steps of {step} from {low}.",
                    label=_(self.label),
                    step=format_plain(step),
                    low=format_plain(self.low),
                )
            )

    def list_next_values(self, stored_value: JsonValue) -> Iterable[JsonValue]:
        other_stops = [stop for stop in self.list_stops() if stop != stored_value]
        return sorted(other_stops, key=lambda stop: abs(stop - stored_value))

    def get_range_attributes(self, value: float) -> dict[str, Attribute]:
        """Return the attributes of the <input type="range"> that shows `value`."""
        return {"min": self.low, "max": self.high, "step": self.step, "value": f"{value:.15g}"}

    def render(self, binding: ControlBinding, stored_value: JsonValue) -> Html:
        value = self.parse(stored_value)
        show = self.show
        display_text = show(value) if callable(show) else _(show, value=_FormattableNumber(value))
        return self.render_label(
            "slider",
            el("span", display_text, class_="cb-value", aria_hidden="true"),
            el(
                "input",
                type="range",
                aria_valuetext=display_text,
                autocomplete="off",
                **self.get_range_attributes(value),
                **binding.get_attributes(),
            ),
        )


class SteppedSlider(Slider):
    """A slider whose <input> holds an index into `values`."""

    def __init__(
        self,
        label: str,
        values: Sequence[float],
        start: float,
        show: ValueFormat,
        placement: LayoutOptions,
    ) -> None:
        super().__init__(label, values[0], values[-1], start, None, show, placement)
        self.values = values
        self.is_integer = all(isinstance(value, int) for value in values)

    def list_stops(self) -> Sequence[float]:
        return self.values

    def validate_stop(self, value: float) -> None:
        if value not in self.values:
            stops = "; ".join(map(format_plain, self.values))
            raise ControlValueError(
                _("“{label}” stops only at: {stops}.", label=_(self.label), stops=stops)
            )

    def get_range_attributes(self, value: float) -> dict[str, Attribute]:
        return {
            "min": 0,
            "max": len(self.values) - 1,
            "value": self.values.index(value),
            "data_stops": json.dumps(list(self.values), separators=(",", ":")),
        }


def slider[N: (int, float)](
    label: str,
    min: N,
    max: N,
    *,
    start: N | None = None,
    step: N | None = None,
    show: ValueFormat = "{value}",
    **placement: Unpack[LayoutOptions],
) -> N:
    """Declare a slider. Its value is an int if all its arguments are ints, and a float otherwise.

    `show` formats the displayed value: a message such as "{value} hours", or a function.
    """
    initial_value = min if start is None else start
    if step is None:
        is_integer = all(isinstance(argument, int) for argument in (min, max, initial_value))
        span = max - min if max > min else 1
        step = 1 if is_integer else 10 ** (math.floor(math.log10(span)) - 2)
    return cast(N, Slider(label, min, max, initial_value, step, show, placement))


def stepped_slider[N: (int, float)](
    label: str,
    stops: Sequence[N],
    *,
    start: N | None = None,
    show: ValueFormat = "{value}",
    **placement: Unpack[LayoutOptions],
) -> N:
    """Declare a slider whose `stops` are evenly spaced on the track, as for a geometric scale."""
    values = sorted(stops)
    initial_value = values[0] if start is None else start
    return cast(N, SteppedSlider(label, values, initial_value, show, placement))


def number[N: (int, float)](
    label: str,
    min: N,
    max: N,
    *,
    start: N | None = None,
    step: N | None = None,
    **placement: Unpack[LayoutOptions],
) -> N:
    """Declare a numeric input box that accepts values from `min` to `max`."""
    return cast(N, Number(label, min, max, min if start is None else start, step, placement))
