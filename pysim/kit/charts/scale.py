"""Axes: normalization of values, tick selection and tick labels."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from pysim.kit.formats import format_plain, round_for_display

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MAX_TICKS = 6
Tick = tuple[float, str]  # value, label


def percent(share: float) -> str:
    """Format the fraction `share` as a CSS or SVG percentage.

    Three decimals hide the last-digit differences between platforms' `math.log`.
    """
    return f"{share * 100:.3f}".rstrip("0").rstrip(".") + "%"


def estimate_text_width_em(text: str) -> float:
    """Estimate the rendered width of `text`. CJK characters and emoji count as 1 em."""
    return sum(100 if ord(character) >= 0x2E80 else 58 for character in text) / 100


def format_scientific(value: float) -> str:
    """Format `value` in scientific notation, unless its exponent is between -2 and 2.

    >>> format_scientific(2.5e12), format_scientific(1e-9), format_scientific(0)
    ('2.5×10¹²', '10⁻⁹', '0')
    """
    mantissa, exponent = f"{value:.9e}".split("e")
    if abs(int(exponent)) < 3:
        return format_plain(value)
    prefix = "" if float(mantissa) == 1 else format_plain(float(mantissa)) + "×"
    return f"{prefix}10{str(int(exponent)).translate(SUPERSCRIPTS)}"


class Axis(NamedTuple):
    """A chart axis. Its range is fixed, so the chart does not rescale when a control changes."""

    label: str
    low: float
    high: float
    ticks: Sequence[float] | None = None
    show: Callable[[float], str] = format_plain
    log: bool = False

    def _validate_range(self) -> None:
        if not self.low <= self.high:
            raise ValueError(
                f'the axis "{self.label}" needs a low below its high, '
                f"not {self.low} and {self.high}"
            )
        if self.log and self.low <= 0:
            raise ValueError(f'the axis "{self.label}" is logarithmic, so it must start above 0')

    def normalize_values(self, values: Sequence[float]) -> list[float]:
        """Map `values` to fractions of the axis: 0 at `low` and 1 at `high`.

        Raises ValueError for a value that is not finite, or not positive on a logarithmic axis.
        """
        self._validate_range()
        low, high, log = self.low, self.high, self.log
        for value in values:
            if not math.isfinite(value) or (log and value <= 0):
                requirement = "finite and above 0" if log else "finite"
                raise ValueError(
                    f'values on the axis "{self.label}" must be {requirement}, not {value}'
                )
        if low == high:  # a single point, or equal values
            return [0.5 + (value > low) - (value < low) for value in values]
        if log:
            span = math.log(high / low)
            return [math.log(value / low) / span for value in values]
        return [(value - low) / (high - low) for value in values]

    def normalize_value(self, value: float) -> float:
        return self.normalize_values((value,))[0]

    def contains_value(self, value: float) -> bool:
        """Return whether `value` is within the range, allowing for floating-point error."""
        return self.low <= value <= self.high or -1e-9 <= self.normalize_value(value) <= 1 + 1e-9

    def round_value(self, value: float) -> float:
        """Round `value` to the precision that the range of this axis can resolve."""
        if self.log or self.low == self.high:
            return round_for_display(value)
        return round(value, 4 - math.floor(math.log10(self.high - self.low)))

    def format_value(self, value: float) -> str:
        """Format `value` with `show`. The default uses scientific notation for extreme ranges."""
        if self.show is not format_plain:
            return self.show(value)
        largest = max(abs(self.low), abs(self.high))
        is_extreme = largest >= 1e8 or 0 < (self.low if self.log else largest) < 1e-3
        return format_scientific(value) if is_extreme else format_plain(value)

    def format_point_value(self, value: float) -> str:
        """Format a data value. Fall back to `format_plain` if `show` handles only tick values."""
        value = self.round_value(value)
        try:
            return self.format_value(value)
        except LookupError, TypeError, ValueError:
            return format_plain(value)

    def get_labeled_ticks(self) -> list[Tick]:
        return [
            (tick, self.format_value(tick))
            for tick in sorted(self.get_tick_values())
            if self.contains_value(tick)
        ]

    def select_fitting_ticks(self, ticks: Sequence[Tick], width_em: float) -> Sequence[Tick]:
        """Return every nth tick, for the smallest n at which the labels fit in `width_em`."""
        for stride in range(1, len(ticks)):
            selected_ticks = ticks[::stride]
            if all(
                (self.normalize_value(right) - self.normalize_value(left)) * width_em
                > estimate_text_width_em(left_label + right_label) / 2
                for (left, left_label), (right, right_label) in pairwise(selected_ticks)
            ):
                return selected_ticks
        return ticks[:1]

    def get_tick_values(self) -> Sequence[float]:
        """Return `ticks` if it is set, and otherwise a few round numbers within the range.

        >>> Axis("", 0, 100).get_tick_values(), Axis("", 1, 1000, log=True).get_tick_values()
        ([0, 20, 40, 60, 80, 100], [1, 10, 100, 1000])
        """
        self._validate_range()
        if self.ticks is not None:
            return self.ticks
        if self.low == self.high:
            return [self.low]
        if self.log and self.high >= 10 * self.low:
            powers = range(math.ceil(math.log10(self.low)), math.floor(math.log10(self.high)) + 1)
            if len(powers) > 1:
                stride = math.ceil(len(powers) / (MAX_TICKS + 1))
                return [10**power for power in powers if power % stride == 0]
            candidates = (
                multiplier * 10 ** (powers[0] + shift)
                for shift in (-1, 0)
                for multiplier in (1, 2, 5)
            )
            return [tick for tick in candidates if self.contains_value(tick)]
        span = self.high - self.low
        power = math.floor(math.log10(span / 5))
        steps = (multiplier * 10**power for multiplier in (1, 2, 5, 10))
        step = next(step for step in steps if span / step <= MAX_TICKS - 0.5)
        first, last = math.ceil(round(self.low / step, 9)), math.floor(round(self.high / step, 9))
        return [round(index * step, -power) for index in range(first, last + 1)]
