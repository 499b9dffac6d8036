"""Data series, and the dash patterns and point shapes that distinguish them without color."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pysim.kit.components import HUES, Hue, paint
from pysim.kit.markup import Html, el

DASHED = "6 4"
DASHES = (None, DASHED, "2 3", "11 3 2 3")
# A circle, a square, two triangles, a diamond and a cross.
SHAPES = (
    None,
    "M-3.5-3.5h7v7h-7z",
    "M0-4.5l4.5 8h-9z",
    "M0-4.8l4.8 4.8-4.8 4.8-4.8-4.8z",
    "M0 4.5l4.5-8h-9z",
    "M-1.3-4.5h2.6v3.2h3.2v2.6h-3.2v3.2h-2.6v-3.2h-3.2v-2.6h3.2z",
)
SHAPES_PER_LINE = 4


class Series(NamedTuple):
    """The points of one line or scatter series in `line_chart`."""

    name: str
    points: Sequence[tuple[float, float]]
    hue: Hue | None = None  # the default is the next hue in the palette
    line: bool = True
    dots: bool = False
    dashed: bool = False  # also makes dots hollow
    faded: bool = False


class SeriesStyle(NamedTuple):
    """A series with its resolved hue, dash pattern and point shape."""

    series: Series
    hue: Hue
    dash: str | None
    shape: int | None  # an index into SHAPES, modulo its length; None for no dots
    is_hollow: bool

    def get_class_name(self) -> str:
        hollow, faded = " cb-hollow" * self.is_hollow, " cb-faded" * self.series.faded
        return f"cb-series {paint(self.hue)}{hollow}{faded}"

    def render_line(self, points: str) -> Html:
        return el("polyline", points=points, stroke_dasharray=self.dash)

    def render_dot(self, x: str, y: str, tip: str | None = None) -> Html:
        outline = SHAPES[(self.shape or 0) % len(SHAPES)]
        if outline is None:
            return el("circle", cx=x, cy=y, r=4, data_tip=tip)
        return el("svg", el("path", d=outline, data_tip=tip), x=x, y=y, overflow="visible")

    def get_dot_points(self) -> Sequence[tuple[float, float]]:
        """Return the points that get a dot.

        A line that has a shape only to distinguish it gets about SHAPES_PER_LINE dots, at an offset
        that differs from those of the adjacent series.
        """
        if self.shape is None:
            return ()
        if self.series.dots:
            return self.series.points
        stride = max(len(self.series.points) // SHAPES_PER_LINE, 1)
        return self.series.points[(self.shape + 1) % stride :: stride]

    def render_legend_key(self) -> Html:
        sample = el(
            "svg",
            self.render_line("0,6 30,6") if self.series.line else None,
            None if self.shape is None else self.render_dot("50%", "50%"),
            width=30 if self.series.line else 12,
            class_=f"cb-sample {self.get_class_name()}",
            aria_hidden="true",
        )
        return el("span", sample, self.series.name, class_="cb-key")


def assign_series_styles(series: Sequence[Series]) -> Iterator[SeriesStyle]:
    """Yield a style for each series. Named series with equal options get distinct styles."""
    is_dash_taken = any(item.dashed and item.line and item.name for item in series)
    free_dashes = [dash for dash in DASHES if not (is_dash_taken and dash == DASHED)]
    seen_options: list[tuple[bool, bool, bool]] = []
    for index, original in enumerate(series):
        points = list(original.points)  # `points` may be an iterator, such as a zip
        normalized = original._replace(points=points, dots=original.dots or len(points) == 1)
        options = (normalized.line, normalized.dots, normalized.dashed)
        repeat_count = seen_options.count(options) if normalized.name else 0
        seen_options += [options] * bool(normalized.name)
        dashes = [DASHED] if normalized.dashed else free_dashes
        shape = repeat_count if normalized.dots else repeat_count - len(dashes)
        yield SeriesStyle(
            normalized,
            normalized.hue or HUES[index % len(HUES)],
            dashes[repeat_count % len(dashes)],
            shape if shape >= 0 else None,
            normalized.dashed != (shape >= len(SHAPES)),
        )
