"""Ebbinghaus's seven measurements, and curves to fit to them."""

from collections.abc import Callable

from pysim.kit import (
    Axis,
    Child,
    DataFile,
    Series,
    _,
    choice,
    format_number,
    format_plain,
    line_chart,
    ngettext,
    place,
    slider,
    stepped_slider,
    toggle,
    verdict,
    widget,
)
from pysim.models.forgetting import ebbinghaus, exponential, power_law, typical_miss

SAVINGS = DataFile(__file__, "../data/ebbinghaus.json")
HOUR, DAY = 60, 1440
LAST_MINUTE = 32 * DAY
STABILITIES = [10, 20, 40, HOUR, 2 * HOUR, 4 * HOUR, 8 * HOUR] + [
    days * DAY for days in (1, 2, 4, 8, 16, 32, 64)
]
# Dense at both ends, so that a curve is smooth on either kind of axis.
SAMPLED_MINUTES = sorted({*(1.25**step for step in range(49)), *range(DAY, LAST_MINUTE + 1, DAY)})
GOOD_FIT_ERROR = 3


def _format_duration(minutes: float) -> str:
    if 0 < minutes < HOUR:
        return ngettext("{n} min", "{n} min", round(minutes))
    if 0 < minutes < DAY:
        return ngettext("{n} hour", "{n} hours", round(minutes / HOUR))
    return ngettext("{n} day", "{n} days", round(minutes / DAY))


@widget(
    "Fit a curve to forgetting",
    basis="published",
    source="Points from Ebbinghaus (1885), chapter 7. The curves are computed.",
)
def forgetting_curve(
    curve: str = choice(
        "Shape of the curve",
        {"exponential": "Exponential", "power": "Power law", "ebbinghaus": "His formula"},
    ),
    start: int = slider("Starting level", 20, 100, start=100, show="{value}%", inline=True),
    stability: int = stepped_slider(
        "Stability (S)", STABILITIES, start=DAY, show=_format_duration, inline=True
    ),
    exponent: float = slider("Exponent (a)", 0, 0.5, start=0.25, step=0.01, inline=True),
    logarithmic: bool = toggle("Stretch the first hours (log scale)", start=True, inline=True),
) -> Child:
    shapes: dict[str, Callable[[float], float]] = {
        "exponential": lambda minutes: exponential(minutes, start, stability),
        "power": lambda minutes: power_law(minutes, start, exponent),
        "ebbinghaus": ebbinghaus,
    }
    shape, data = shapes[curve], SAVINGS.json()
    points = list(zip(data["minutes"], data["savings_percent"], strict=True))
    error = typical_miss(shape, points)
    result = _("Typical miss: {miss} percentage points.", miss=format_number(error, 1))
    residuals = [
        Series("", [(minutes, observed), (minutes, shape(minutes))], "grey", dashed=True)
        for minutes, observed in points
    ]
    # Only the exponential is defined at 0 minutes, and only a linear axis can show 0.
    has_start = curve == "exponential" and not logarithmic
    sampled = [0, *SAMPLED_MINUTES] if has_start else SAMPLED_MINUTES
    chart = line_chart(
        [
            *residuals,
            Series(_("The curve"), [(minutes, shape(minutes)) for minutes in sampled], "orange"),
            Series(_("His measurements"), points, "blue", line=False, dots=True),
        ],
        _create_time_axis(logarithmic),
        Axis(
            _("Effort saved on relearning"),
            0,
            100,
            show=lambda percentage: f"{format_plain(percentage)}%",
        ),
        description=_("Savings fall quickly in the first hour, and then ever more slowly."),
    )
    rate = "stability" if curve == "exponential" else "exponent"
    return [
        place("start", rate, disabled=curve == "ebbinghaus"),
        chart,
        place("logarithmic"),
        verdict(result, tone="good" if error < GOOD_FIT_ERROR else "plain"),
    ]


def _create_time_axis(logarithmic: bool) -> Axis:
    label = _("Time since learning")
    if logarithmic:
        return Axis(label, 1, LAST_MINUTE, [1, HOUR, DAY, 31 * DAY], _format_duration, log=True)
    return Axis(label, 0, LAST_MINUTE, [0, 10 * DAY, 20 * DAY, 30 * DAY], _format_duration)
