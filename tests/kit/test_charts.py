import math
import re

import pytest

from pysim.kit import (
    Axis,
    Band,
    Bar,
    Block,
    Marker,
    Rule,
    Segment,
    Series,
    bar_chart,
    line_chart,
    strip,
)

ZERO_TO_TEN = Axis("x", 0, 10)


def render_line_chart(series, x=ZERO_TO_TEN, y=ZERO_TO_TEN, **annotations):
    return line_chart(series, x, y, description="", **annotations).markup


def test_bar_chart_stacks_segments_from_zero_to_scale():
    chart = bar_chart([Bar("a", [Segment(1), Segment(3)]), Bar("b", 8)])
    shapes = re.findall(r"left:([\d.]+)%;width:([\d.]+)%", chart.markup)
    assert shapes == [("0", "12.5"), ("12.5", "37.5"), ("0", "100")]


@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_bar_chart_rejects_non_finite_value(value):
    with pytest.raises(ValueError, match="a bar's value must be finite"):
        bar_chart([Bar("a", value)])


def test_strip_positions_pin_and_reserves_label_space():
    markup = strip([Block(8)], 10, description="Pinned", pins=[(7, "here")]).markup
    assert 'cb-pin cb-late" style="left:70%"><span>here<' in markup and "cb-ruled" in markup


def test_strip_extends_past_outline_when_over_capacity():
    markup = strip([Block(6), Block(14)], 10, description="Over").markup
    assert 'class="cb-capacity" style="width:50%"' in markup
    assert re.findall(r"left:(\d+)%;width:(\d+)%", markup) == [("0", "30"), ("30", "70")]


def test_line_chart_maps_points_to_axis_coordinates():
    x, y = Axis("x", 1, 100, log=True), Axis("y", 0, 10)
    chart = line_chart([Series("s", [(1, 0), (10, 2.5)])], x, y, description="Rising")
    assert '<polyline points="0.0,1000.0 500.0,750.0">' in chart.markup
    assert 'aria-label="Rising"' in chart.markup


def test_line_chart_separates_end_labels_and_reserves_margin():
    series = [Series(name, [(0, 0), (1, 0)]) for name in ("視覺詞元", "b", "c")]
    chart = line_chart(series, Axis("x", 0, 1), Axis("y", 0, 1), description="").markup
    tops = sorted(map(float, re.findall(r'y="([\d.]+)" class="cb-name', chart)))
    assert tops == [194, 209, 224]
    assert float(re.search(r"margin-inline:\S+ ([\d.]+)em", chart)[1]) > 4


def test_bar_chart_extends_negative_bars_left_of_zero_line():
    chart = bar_chart([Bar("a", -2), Bar("b", [Segment(6), Segment(-1)])]).markup
    shapes = re.findall(r"left:([\d.]+)%;width:([\d.]+)%", chart)
    assert shapes == [("0", "25"), ("25", "75"), ("12.5", "12.5")]
    assert 'class="cb-bar-zero" style="left:25%"' in chart
    assert "left:40%;width:10%" in bar_chart([Bar("a", -2)], minimum=-10, maximum=10).markup


def test_bar_chart_gives_named_segments_fills_legend_and_aria_labels():
    first = [Segment(1 / 3, name="Rent"), Segment(2, "blue", name="Food")]
    chart = bar_chart([Bar("May", first), Bar("June", [Segment(4, name="Food")])]).markup
    assert re.findall(r'cb-swatch (\S+)"[^>]*></span>(\w+)', chart) == [
        ("cb-orange", "Rent"),
        ("cb-blue", "Food"),
    ]
    assert re.findall(r'<i class="(\S+)"', chart) == ["cb-orange", "cb-blue", "cb-blue"]
    assert re.findall(r'aria-label="(.*?)"', chart) == ["Rent: 0.3333 + Food: 2", "Food: 4"]


def test_bar_chart_describes_unnamed_segments_by_tip_or_value():
    chart = bar_chart([Bar("a", [Segment(0, tip="No wait"), Segment(1200, "orange")])])
    assert 'role="img" aria-label="No wait + 1,200"' in chart.markup


def test_bar_chart_rejects_more_segment_names_than_fills():
    with pytest.raises(ValueError, match='no fill is left for "k"'):
        bar_chart([Bar("a", [Segment(1, name=name) for name in "abcdefghijk"])])


@pytest.mark.parametrize(
    ("bars", "is_textured"),
    [
        ([Bar("a", [Segment(1), Segment(1, "orange")])], True),
        ([Bar("a", [Segment(1, "green", True), Segment(1, "orange", True)])], True),
        ([Bar("a", [Segment(1), Segment(1, "orange", striped=True)])], False),
        ([Bar("a", 1), Bar("b", 1, hue="orange")], False),
    ],
)
def test_bar_chart_adds_textures_only_when_segments_differ_by_hue_alone(bars, is_textured):
    assert ("cb-textured" in bar_chart(bars).markup) == is_textured


def test_bar_chart_moves_long_label_above_bar_on_phone():
    assert "cb-wordy" in bar_chart([Bar("Households with a bicycle and no car", 1)]).markup
    assert "cb-wordy" not in bar_chart([Bar("Households", 1)]).markup


@pytest.mark.parametrize(
    "options", [{}, {"dashed": True}, {"dots": True}, {"line": False, "dots": True}]
)
def test_line_chart_distinguishes_twelve_series_without_hue(options):
    chart = render_line_chart(
        [Series(f"s{index}", [(0, index), (10, index)], **options) for index in range(12)]
    )
    samples = re.findall(
        r'class="cb-sample.*?</svg>s\d', re.sub(r"cb-(blue|orange|green|purple|grey)", "", chart)
    )
    assert len({sample[:-2] for sample in samples}) == 12


def test_line_chart_reserves_dash_pattern_for_dashed_series():
    series = [Series(name, [(0, 1), (5, 1)], dashed=name == "c") for name in "abc"]
    assert re.findall(r'500.0,900.0"(?: stroke-dasharray="(.*?)")?', render_line_chart(series)) == [
        "",
        "2 3",
        "6 4",
    ]


@pytest.mark.parametrize("names", [["Low", "Mid", "High"], {0: "Low", 1: "Mid", 2: "High"}])
def test_axis_falls_back_to_plain_format_when_show_handles_only_ticks(names):
    level = Axis("Level", 0, 2, ticks=[0, 1, 2], show=lambda tick: names[tick])
    chart = render_line_chart([Series("Tide", [(0, 0), (1, 0.5), (2, 2), (3, 7)])], y=level)
    assert "0, Low; 1, 0.5; 2, High; 3, 7<" in chart


def test_line_chart_lists_sampled_points_for_screen_readers():
    heat = Axis("Heat", 0, 100, show=lambda degrees: f"{degrees} °C")
    chart = render_line_chart([Series("Cup", [(x / 7, 100 - x / 3) for x in range(71)])], y=heat)
    [point_list] = re.findall(r'class="cb-unseen"><li>(.*?)</li>', chart)
    assert point_list.startswith("Cup (x, Heat): 0, 100.0 °C; 1.429, 96.67 °C; ")
    assert point_list.endswith("; 10, 76.67 °C")
    assert point_list.count(";") == 7


def test_line_chart_centers_single_point_on_empty_range():
    chart = render_line_chart([Series("", [(3, 0)])], Axis("x", 3, 3), Axis("y", 0, 0))
    assert '<circle cx="50%" cy="50%"' in chart


def test_line_chart_clips_annotations_outside_axes():
    annotations = {
        "rules": [Rule("r", y=90)],
        "markers": [Marker("m", 40, 3)],
        "bands": [Band("b", 8, 30)],
    }
    chart = render_line_chart([], **annotations)
    assert "cb-rule" not in chart
    assert "cb-marker" not in chart
    assert '<rect x="80%" width="20%"' in chart


@pytest.mark.parametrize(
    ("axis", "names"),
    [
        (Axis("", 0, 3e15), "0 10¹⁵ 2×10¹⁵ 3×10¹⁵"),
        (Axis("", 0, 3e-15), "0 10⁻¹⁵ 2×10⁻¹⁵ 3×10⁻¹⁵"),
        (Axis("", -20, 12), "−20 −10 0 10"),
        (Axis("", 1e-12, 1e18, log=True), "10⁻¹⁰ 10⁻⁵ 1 10⁵ 10¹⁰ 10¹⁵"),
        (Axis("", 2, 50, log=True), "2 5 10 20 50"),
        (Axis("", 2, 8, log=True), "2 4 6 8"),
    ],
)
def test_axis_generates_few_short_ticks_for_any_range(axis, names):
    assert [name for _tick, name in axis.get_labeled_ticks()] == names.split()


def test_line_chart_hides_overlapping_tick_labels_on_phone():
    chart = render_line_chart([], x=Axis("x", 0, 50_000_000))
    assert re.findall(r'class="cb-crowded">(\d+)', chart) == ["10", "30", "50"]
