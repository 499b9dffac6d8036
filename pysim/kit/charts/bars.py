"""Horizontal bar charts, plain or stacked."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pysim.kit.charts.scale import estimate_text_width_em, format_scientific, percent
from pysim.kit.components import HUES, Hue, key, legend, paint
from pysim.kit.formats import format_plain, round_for_display
from pysim.kit.markup import Child, Html, el

# Above these widths, a label and a total leave no space for the bar on a phone.
MAX_LABEL_WIDTH_EM = 18
MAX_TOTAL_WIDTH_EM = 10


class Segment(NamedTuple):
    """One segment of a stacked bar. Each distinct `name` gets a fill and a legend entry."""

    value: float
    hue: Hue | None = None
    striped: bool = False
    tip: str | None = None
    name: str = ""

    def format_description(self) -> str:
        """Return the text for the segment's tooltip and accessible name."""
        if self.tip:
            return self.tip
        amount = format_plain(round_for_display(self.value))
        return f"{self.name}: {amount}" if self.name else amount


class Bar(NamedTuple):
    """One row of a bar chart. `value` is a number or segments; `shown` is the total's text."""

    label: Child
    value: float | Sequence[Segment]
    shown: str | None = None
    hue: Hue = "blue"
    striped: bool = False
    marked: bool = False

    def get_segments(self) -> Sequence[Segment]:
        if not isinstance(self.value, Iterable):
            return [Segment(self.value, self.hue, self.striped)]
        return self.value

    def total(self) -> float:
        return math.fsum(segment.value for segment in self.get_segments())

    def format_total(self) -> str:
        if self.shown is not None:
            return self.shown
        plain_text = format_plain(self.total())
        return format_scientific(self.total()) if "e" in plain_text else plain_text


Fill = tuple[Hue, bool]  # hue, striped


def _assign_fills(stacks: Iterable[Sequence[Segment]]) -> dict[str, Fill]:
    """Return a fill for each segment name. Raise ValueError if there are too few fills.

    A segment with a `hue` keeps it. The others take the unused hues in order: solid, then striped.
    """
    segments_by_name: dict[str, Segment] = {}
    for stack in stacks:
        for segment in stack:
            if segment.name:
                segments_by_name.setdefault(segment.name, segment)
    fills = {
        name: (segment.hue, segment.striped)
        for name, segment in segments_by_name.items()
        if segment.hue
    }
    all_fills = [(hue, striped) for striped in (False, True) for hue in HUES]
    for name, segment in segments_by_name.items():
        if name not in fills:
            candidates = all_fills[len(HUES) :] if segment.striped else all_fills
            unused_fills = [fill for fill in candidates if fill not in fills.values()]
            if not unused_fills:
                raise ValueError(
                    f'no fill is left for "{name}": a chart supports {len(all_fills)} segment '
                    "names, so merge the smallest segments into one"
                )
            fills[name] = unused_fills[0]
    return {name: fills[name] for name in segments_by_name}


class _Scale(NamedTuple):
    low: float
    high: float
    rules: Sequence[float]
    fills: dict[str, Fill]

    def normalize_value(self, value: float) -> float:
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def get_fill(self, segment: Segment) -> Fill:
        return self.fills.get(segment.name) or (segment.hue or "blue", segment.striped)

    def needs_textures(self, stacks: Sequence[Sequence[Segment]]) -> bool:
        """Return whether two unlabeled segments would be indistinguishable in grayscale."""
        if not self.fills and all(len(stack) < 2 for stack in stacks):
            return False
        used_fills = {self.get_fill(segment) for stack in stacks for segment in stack}
        return len(used_fills) > len({striped for _hue, striped in used_fills})

    def render_track(self, stack: Sequence[Segment]) -> Html:
        shapes, totals = [], {True: 0.0, False: 0.0}
        for segment in stack:
            is_positive = segment.value > 0
            start = self.normalize_value(totals[is_positive])
            totals[is_positive] += segment.value
            left, right = sorted((start, self.normalize_value(totals[is_positive])))
            if left < right:
                shapes.append(
                    el(
                        "i",
                        class_=paint(*self.get_fill(segment)),
                        style=f"left:{percent(left)};width:{percent(right - left)}",
                        data_tip=segment.format_description() if segment.name else segment.tip,
                    )
                )
        lines = [(rule, "cb-bar-rule") for rule in self.rules if self.low <= rule <= self.high]
        lines += [(0, "cb-bar-zero")] * (self.low < 0)
        has_segments = len(stack) > 1 or any(segment.name or segment.tip for segment in stack)
        descriptions = (segment.format_description() for segment in stack)
        return el(
            "div",
            shapes,
            (
                el("b", class_=class_name, style=f"left:{percent(self.normalize_value(value))}")
                for value, class_name in lines
            ),
            class_="cb-track",
            role="img" if has_segments else None,
            aria_label=" + ".join(descriptions) if has_segments else None,
        )


def _compute_extent(stack: Sequence[Segment]) -> tuple[float, float]:
    """Return the sum of the negative values in `stack`, and the sum of the positive values."""
    values = [segment.value for segment in stack]
    for value in values:
        if not math.isfinite(value):
            raise ValueError(f"a bar's value must be finite, not {value}")
    negative_sum = math.fsum(value for value in values if value < 0)
    return negative_sum, math.fsum(value for value in values if value > 0)


def bar_chart(
    bars: Iterable[Bar],
    *,
    maximum: float | None = None,
    minimum: float | None = None,
    rules: Sequence[float] = (),
    labels_above: bool = False,
    wordy: bool = False,
) -> Html:
    """Render horizontal bars that start at zero, each with its label and total.

    Args:
        bars: The rows, from top to bottom.
        maximum: The upper end of the scale. Set it if a control changes the values, so that the
            chart does not rescale.
        minimum: The lower end of the scale, for negative values.
        rules: The values at which to render dashed lines.
        labels_above: Put each label above its bar, for labels that are sentences.
        wordy: Put each label above its bar on phones only.
    """
    bars = list(bars)
    stacks = [bar.get_segments() for bar in bars]
    extents = [0, *rules, *(end for stack in stacks for end in _compute_extent(stack))]
    low, high = min(minimum or min(extents), 0), max(maximum or max(extents), 0)
    scale = _Scale(low, high if low < high else 1, rules, _assign_fills(stacks))
    totals = [bar.format_total() for bar in bars]
    total_width_em = max(map(estimate_text_width_em, totals), default=0)
    has_long_text = total_width_em > MAX_TOTAL_WIDTH_EM or any(
        isinstance(bar.label, str) and estimate_text_width_em(bar.label) > MAX_LABEL_WIDTH_EM
        for bar in bars
    )
    rows = [
        el(
            "div",
            el("div", bar.label, class_="cb-bar-label"),
            scale.render_track(stack),
            el("div", total, class_="cb-bar-value"),
            class_="cb-bar cb-marked" if bar.marked else "cb-bar",
            role="listitem",
        )
        for bar, stack, total in zip(bars, stacks, totals, strict=True)
    ]
    layout_class = " cb-labels-above" if labels_above else " cb-wordy" * (wordy or has_long_text)
    chart = el(
        "div",
        rows,
        class_="cb-bars" + layout_class + " cb-textured" * scale.needs_textures(stacks),
        style=f"--value-width:{max(4, math.ceil(total_width_em))}em",
        role="list",
    )
    keys = [key(name, *fill) for name, fill in scale.fills.items()]
    return el("div", legend(keys), chart, class_="cb-section") if keys else chart
