"""The plot area of a line chart: grid, series, annotations and end labels, as SVG elements."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from pysim.kit.charts.scale import Axis, Tick, percent
from pysim.kit.charts.series import SeriesStyle
from pysim.kit.components import Hue, paint
from pysim.kit.markup import Child, Html, el

LABEL_HEIGHT_PX = 15
LEADER_PX = 27
# The minimum width of a figure below and above the breakpoint in charts.css.
MIN_PHONE_WIDTH_EM, MIN_DESKTOP_WIDTH_EM = 25.5, 40


class Rule(NamedTuple):
    """A labeled dashed line across the chart: vertical at `x`, or horizontal at `y`."""

    label: str
    x: float | None = None
    y: float | None = None


class Band(NamedTuple):
    """A labeled, shaded interval of the x axis."""

    label: str
    low: float
    high: float


class Marker(NamedTuple):
    """A labeled point with a ring around it."""

    label: str
    x: float
    y: float
    hue: Hue = "orange"


def _separate_labels(tops: Sequence[float], height_px: int) -> list[float]:
    """Return the sorted label positions `tops`, moved at least LABEL_HEIGHT_PX apart.

    Colliding labels move up and down equally, and then into the range from 0 to `height_px`.
    """

    def enforce_spacing(tops: Iterable[float], step: int) -> list[float]:
        select_further = max if step > 0 else min
        return list(accumulate(tops, lambda last, top: select_further(top, last + step)))

    shifted_down = enforce_spacing(tops, LABEL_HEIGHT_PX)
    shifted_up = enforce_spacing(reversed(tops), -LABEL_HEIGHT_PX)
    averaged = (
        max((low + high) / 2, 0)
        for low, high in zip(shifted_down, reversed(shifted_up), strict=True)
    )
    below_top = enforce_spacing(averaged, LABEL_HEIGHT_PX)
    above_bottom = (min(top, height_px) for top in reversed(below_top))
    return enforce_spacing(above_bottom, -LABEL_HEIGHT_PX)[::-1]


class Plot(NamedTuple):
    """Two axes with their ticks. Converts data coordinates to SVG elements."""

    x: Axis
    y: Axis
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick]

    def get_left(self, value: float) -> str:
        return percent(self.x.normalize_value(value))

    def get_top(self, value: float) -> str:
        return percent(1 - self.y.normalize_value(value))

    def contains_point(self, x: float, y: float) -> bool:
        return self.x.contains_value(x) and self.y.contains_value(y)

    def format_point(self, x: float, y: float) -> str:
        return f"{self.x.format_point_value(x)}, {self.y.format_point_value(y)}"

    def render_side_label(self, text: str, x: float, y: str, dy: int, class_name: str = "") -> Html:
        """Render `text` next to the data value `x`, on the side nearer the center of the plot."""
        is_on_left = self.x.normalize_value(x) > 0.5
        return el(
            "text",
            text,
            x=self.get_left(x),
            y=y,
            dx=-6 if is_on_left else 6,
            dy=dy,
            text_anchor="end" if is_on_left else "start",
            class_=f"cb-plate {class_name}".strip(),
        )

    def render_grid(self, margins_em: float) -> Iterator[Child]:
        """Yield the grid lines and tick labels. `margins_em` is the total horizontal margin."""
        for tick, label in self.y_ticks:
            position = self.get_top(tick)
            class_name = "cb-axis" if tick == 0 and self.y.low < 0 else "cb-grid"
            yield el("line", x1=0, x2="100%", y1=position, y2=position, class_=class_name)
            yield el("text", label, x=-8, y=position, dy=4, text_anchor="end")
        yield el("line", x1=0, x2="100%", y1="100%", y2="100%", class_="cb-axis")
        desktop_ticks = self.x.select_fitting_ticks(self.x_ticks, MIN_DESKTOP_WIDTH_EM - margins_em)
        phone_ticks = self.x.select_fitting_ticks(desktop_ticks, MIN_PHONE_WIDTH_EM - margins_em)
        for tick, label in self.x_ticks:
            position = self.get_left(tick)
            yield el("line", x1=position, x2=position, y1="100%", y2="102%", class_="cb-axis")
            if (tick, label) in desktop_ticks:
                label_class = None if (tick, label) in phone_ticks else "cb-crowded"
                yield el(
                    "text",
                    label,
                    x=position,
                    y="100%",
                    dy=19,
                    text_anchor="middle",
                    class_=label_class,
                )

    def render_band(self, band: Band) -> Iterator[Child]:
        low = max(self.x.normalize_value(band.low), 0)
        high = min(self.x.normalize_value(band.high), 1)
        if high < low:
            return
        yield el("rect", x=percent(low), width=percent(high - low), height="100%", class_="cb-band")
        middle = percent((low + high) / 2)
        yield el("text", band.label, x=middle, y="100%", dy=-8, text_anchor="middle")

    def render_rule(self, rule: Rule) -> Iterator[Child]:
        if rule.x is not None and self.x.contains_value(rule.x):
            position = self.get_left(rule.x)
            yield el("line", x1=position, x2=position, y1=0, y2="100%", class_="cb-rule")
            yield self.render_side_label(rule.label, rule.x, "0", 12)
        if rule.y is not None and self.y.contains_value(rule.y):
            position = self.get_top(rule.y)
            yield el("line", x1=0, x2="100%", y1=position, y2=position, class_="cb-rule")
            # The data usually lies below a high rule, so its label goes above it.
            is_label_above = 0.75 < self.y.normalize_value(rule.y) < 0.95
            yield self.render_side_label(
                rule.label, self.x.low, position, -6 if is_label_above else 16
            )

    def render_series(self, style: SeriesStyle) -> Iterator[Child]:
        series = style.series
        if series.line:
            xs, ys = zip(*series.points, strict=True)
            fractions = zip(self.x.normalize_values(xs), self.y.normalize_values(ys), strict=True)
            path = " ".join([f"{x * 1000:.1f},{(1 - y) * 1000:.1f}" for x, y in fractions])
            # The nested <svg> stretches to the plot and clips the line at the axes. It is slightly
            # larger than the plot, so that a line along an edge keeps its full width.
            yield el(
                "svg",
                style.render_line(path),
                x="-0.5%",
                y="-1%",
                width="101%",
                height="102%",
                viewBox="-5 -10 1010 1020",
                preserveAspectRatio="none",
            )
        for x, y in style.get_dot_points():
            if self.contains_point(x, y):
                point_text = self.format_point(x, y)
                tip = f"{series.name}: {point_text}" if series.name else point_text
                yield style.render_dot(self.get_left(x), self.get_top(y), tip)

    def render_marker(self, marker: Marker) -> Child:
        if not self.contains_point(marker.x, marker.y):
            return None
        top = self.get_top(marker.y)
        y_fraction = self.y.normalize_value(marker.y)
        # Lines are dense near the x axis, so a label there needs a larger offset.
        dy = 24 if y_fraction > 0.85 else -13 if y_fraction > 0.15 else -32
        return el(
            "g",
            el("circle", cx=self.get_left(marker.x), cy=top, r=8),
            self.render_side_label(marker.label, marker.x, top, dy, "cb-name"),
            class_=f"cb-marker {paint(marker.hue)}",
        )

    def render_end_labels(self, styles: Sequence[SeriesStyle], height_px: int) -> Iterator[Child]:
        """Yield a label at the right end of each line, moving apart labels that would overlap."""
        ends = sorted(
            (
                min(max(1 - self.y.normalize_value(style.series.points[-1][1]), 0), 1) * height_px,
                index,
            )
            for index, style in enumerate(styles)
        )
        tops = _separate_labels([end for end, _index in ends], height_px)
        for top, (end, index) in zip(tops, ends, strict=True):
            style = styles[index]
            # The leader has the line's dash pattern, to distinguish lines that end together.
            leader = style.render_line(f"5,{end:.1f} 9,{top:.1f} {LEADER_PX - 4},{top:.1f}")
            label = el("text", style.series.name, x=LEADER_PX, y=f"{top + 4:.1f}", class_="cb-name")
            yield el(
                "svg",
                leader,
                label,
                x="100%",
                overflow="visible",
                class_=style.get_class_name(),
            )
