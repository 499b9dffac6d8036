"""Common authoring mistakes either work or raise an error that names the author's argument."""

from fractions import Fraction

import pytest

from pysim.kit import (
    Axis,
    Bar,
    Figure,
    Series,
    bar_chart,
    button,
    choice,
    line_chart,
    pick,
    readout,
    rows,
    slider,
    strip,
    table,
    text,
    toggle,
    verdict,
    widget,
)

ZERO_TO_TEN = Axis("x", 0, 10)


def render_view(view):
    return Figure(widget("Title")(view)).render({}).markup


def render_line_chart(points, y=ZERO_TO_TEN):
    return line_chart([Series("a", points)], ZERO_TO_TEN, y, description="").markup


@pytest.mark.parametrize(
    ("invalid_call", "message"),
    [
        (lambda: slider("Side", 1, 9, default=3), '"Side" has no argument "default": write start='),
        (lambda: toggle("On", value=True), '"On" has no argument "value": write start='),
        (lambda: text("Name", line=3), '"Name" has no argument "line"'),
        (lambda: button("Go", colour="red"), '"Go" has no argument "colour"'),
        (lambda: rows("All", {}, start={}, folded="x"), '"All" has no argument "folded"'),
        (lambda: readout("a", 1, hue="red"), 'a hue is one of blue, .*, not "red"'),
        (lambda: bar_chart([Bar("a", 1, hue="gray")]), 'not "gray"'),
        (lambda: verdict("a", tone="bad"), 'a tone is one of plain, good, warning, not "bad"'),
        (
            lambda: render_line_chart([(1, 1)], Axis("y", 9, 0, ticks=[1])),
            '"y" needs a low below its high',
        ),
        (lambda: render_line_chart([(1, 1)], Axis("y", 0, 9, log=True)), "must start above 0"),
        (
            lambda: render_view(lambda size=choice("Size", ["s"]): pick("sise", "s")),
            "no control “sise”",
        ),
    ],
)
def test_usage_error_message_names_invalid_argument(invalid_call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        invalid_call()


@pytest.mark.parametrize(
    ("show", "expected"), [("{value} m", "1,500 m"), ("{value:.1f}", "1500.0")]
)
def test_slider_show_accepts_format_spec(show, expected):
    assert f">{expected}<" in render_view(lambda n=slider("Far", 0, 2000, start=1500, show=show): n)


def test_table_formats_numbers_like_readout():
    markup = table(["Year", "Share", "People"], [[2024, 0.1 + 0.2, 1234567]]).markup
    assert all(f">{cell}<" in markup for cell in ("2024", "0.3", "1,234,567"))


def test_series_accepts_iterator_of_points():
    assert render_line_chart(zip([0, 10], [0, 5], strict=True)) == render_line_chart(
        [(0, 0), (10, 5)]
    )


def test_strip_renders_with_zero_capacity():
    assert "width:0%" in strip([], 0, description="Nothing").markup


def test_readout_and_bar_accept_fraction():
    assert ">1/3<" in readout("Share", Fraction(1, 3)).markup
    assert bar_chart([Bar("a", Fraction(1, 2))]).markup == bar_chart([Bar("a", 0.5)]).markup


def test_readout_formats_numpy_style_integer():
    class Int64:
        def __index__(self):
            return 1234567

    assert ">1,234,567<" in readout("Seeds", Int64()).markup
