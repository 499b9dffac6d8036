"""Line and scatter charts."""

from collections.abc import Sequence

from pysim.kit.charts.plot import LEADER_PX, Band, Marker, Plot, Rule
from pysim.kit.charts.scale import Axis, estimate_text_width_em
from pysim.kit.charts.series import Series, SeriesStyle, assign_series_styles
from pysim.kit.markup import Html, el

MAX_END_LABEL_WIDTH_EM = 5.5
MAX_END_LABELS = 4
MAX_ACCESSIBLE_POINTS = 8


def _render_point_list(plot: Plot, styles: Sequence[SeriesStyle]) -> Html:
    """Render a screen-reader list of at most MAX_ACCESSIBLE_POINTS points per series."""
    list_items = []
    for style in styles:
        points = [point for point in style.series.points if plot.x.contains_value(point[0])]
        last_index = len(points) - 1
        step_count = min(last_index, MAX_ACCESSIBLE_POINTS - 1)
        sampled_points = [
            points[step * last_index // (step_count or 1)] for step in range(step_count + 1)
        ]
        title = f"{style.series.name} ({plot.x.label}, {plot.y.label})".lstrip()
        list_items.append(
            el("li", title, ": ", "; ".join(plot.format_point(*point) for point in sampled_points))
        )
    return el("ul", list_items, class_="cb-unseen")


def _compute_margins_em(plot: Plot, end_labels: Sequence[str]) -> tuple[float, float]:
    """Return the (left, right) margins that fit the tick labels and `end_labels`."""
    left = [0.9, *(estimate_text_width_em(label) + 0.9 for _tick, label in plot.y_ticks)]
    right = [1.5, *(estimate_text_width_em(label) + LEADER_PX / 12 + 0.3 for label in end_labels)]
    for tick, label in plot.x_ticks:
        fraction = plot.x.normalize_value(tick)
        if not 0.1 < fraction < 0.9:
            (left if fraction < 0.5 else right).append(estimate_text_width_em(label) / 2)
    return max(left), max(right)


def line_chart(
    series: Sequence[Series],
    x: Axis,
    y: Axis,
    *,
    description: str,
    rules: Sequence[Rule] = (),
    bands: Sequence[Band] = (),
    markers: Sequence[Marker] = (),
    height_px: int = 220,
) -> Html:
    """Render `series` on the axes `x` and `y`. `description` is the chart's accessible name.

    Series names are displayed at the line ends if they are few and short and every line reaches the
    right edge. Otherwise they are displayed in a legend.
    """
    plot = Plot(x, y, x.get_labeled_ticks(), y.get_labeled_ticks())
    styles = [style for style in assign_series_styles(series) if style.series.points]
    named_styles = [style for style in styles if style.series.name]
    has_end_labels = len(named_styles) <= MAX_END_LABELS and all(
        style.series.line
        and x.normalize_value(style.series.points[-1][0]) > 0.9
        and estimate_text_width_em(style.series.name) <= MAX_END_LABEL_WIDTH_EM
        for style in named_styles
    )
    left_em, right_em = _compute_margins_em(
        plot, [style.series.name for style in named_styles if has_end_labels]
    )
    legend_keys = (style.render_legend_key() for style in named_styles)
    unfaded_styles = (style for style in styles if not style.series.faded)
    svg = el(
        "svg",
        map(plot.render_band, bands),
        plot.render_grid(left_em + right_em),
        map(plot.render_rule, rules),
        (el("g", plot.render_series(style), class_=style.get_class_name()) for style in styles),
        map(plot.render_marker, markers),
        plot.render_end_labels(named_styles, height_px) if has_end_labels else None,
        height=height_px,
        role="img",
        aria_label=description,
    )
    return el(
        "div",
        el("div", y.label, class_="cb-axis-title"),
        el(
            "div",
            svg,
            class_="cb-plot",
            style=f"margin-inline:{left_em:.1f}em {right_em:.1f}em",
        ),
        el("div", x.label, class_="cb-axis-title cb-x"),
        None if has_end_labels else el("div", legend_keys, class_="cb-legend"),
        _render_point_list(plot, named_styles or list(unfaded_styles)),
        class_="cb-chart",
    )
