"""Loftus & Palmer's first experiment: take part in it, and run it in a class."""

import math
from typing import NamedTuple

from pysim.kit import (
    N_,
    Bar,
    Child,
    DataFile,
    Html,
    Log,
    _,
    actions,
    bar_chart,
    button,
    choice,
    el,
    fill,
    format_number,
    note,
    number,
    place,
    slider,
    steady,
    text,
    toggle,
    verdict,
    widget,
)
from pysim.models import loftus as model
from pysim.widgets.crash_scene import SPEED_MPH, crash_scene

PUBLISHED = DataFile(__file__, "../data/loftus.json")
UNITS = {"mph": N_("miles per hour"), "kmh": N_("kilometres per hour")}
# The data is for English, so a translation keeps the English verb beside its own.
VERBS = {
    "smashed": N_("smashed"),
    "collided": N_("collided"),
    "bumped": N_("bumped"),
    "hit": N_("hit"),
    "contacted": N_("contacted"),
}
QUESTIONS = {
    "smashed": N_("About how fast were the cars going when they {verb} into each other?"),
    "collided": N_("About how fast were the cars going when they {verb} with each other?"),
    "bumped": N_("About how fast were the cars going when they {verb} into each other?"),
    "hit": N_("About how fast were the cars going when they {verb} each other?"),
    "contacted": N_("About how fast were the cars going when they {verb} each other?"),
}


def _format_speed(mph: float, unit: str, decimals: int = 1) -> str:
    if unit == "mph":
        speed = _("{speed} mph", speed=format_number(mph, decimals))
    else:
        speed = _("{speed} km/h", speed=format_number(mph * model.KMH_PER_MPH, decimals))
    return speed.replace(" ", "\u00a0")


def _format_both_units(mph: int) -> str:
    if not mph:
        return _("no estimate yet")
    return _("{mph} ({kmh})", mph=_format_speed(mph, "mph", 0), kmh=_format_speed(mph, "kmh", 0))


def _render_comparison(verb: str, estimate: int, unit: str) -> Child:
    means = PUBLISHED.json()["mean_mph"]
    bars = [
        Bar(_(VERBS[group_verb]), mean, _format_speed(mean, unit), marked=group_verb == verb)
        for group_verb, mean in means.items()
    ]
    if estimate:
        bars.append(
            Bar(_("your estimate"), estimate, _format_speed(estimate, unit), "orange", True)
        )
    result = _(
        "In 1974, students given your verb, “{verb}”, said {mean} on average. "
        "All five groups saw the same films, yet their means span {gap}.",
        verb=_(VERBS[verb]),
        mean=_format_speed(means[verb], unit),
        gap=_format_speed(max(means.values()) - min(means.values()), unit),
    )
    speed_note = _(
        "Our cars are drawn moving at {speed}. The students saw films of other crashes.",
        speed=_format_speed(SPEED_MPH, unit, 0),
    )
    return bar_chart(bars, maximum=max(50, estimate), wordy=True), verdict(result), note(speed_note)


@widget(
    "Be the witness",
    basis="published",
    source="Loftus & Palmer (1974), experiment 1: 45 students. The crash is our own drawing.",
    controls=["seat", "play", "estimate", "reveal"],
)
def loftus(
    seat: int = number("Your seat number", 1, 999),
    log: Log = actions(play=button("Play the crash", primary=True)),
    estimate: int = slider("Your estimate", 0, 80, show=_format_both_units, inline=True),
    reveal: bool = toggle("I have answered: show the results", inline=True),
    unit: str = choice("Unit of speed", UNITS),
) -> Child:
    verb = model.verb_for_seat(seat)
    question = fill(_(QUESTIONS[verb]), verb=_(VERBS[verb]))
    return (
        crash_scene(plays=len(log)),
        el("p", steady("question", question), class_="loftus-question"),
        place("estimate", disabled=reveal),
        place("reveal"),
        _render_comparison(verb, estimate, unit)
        if reveal
        else verdict(_("Watch the crash, then answer by yourself, without calculating.")),
    )


class Group(NamedTuple):
    size: int = 0
    mean_mph: float = 0
    error_message: str = ""


def _parse_group(estimates_text: str, unit: str) -> Group:
    try:
        estimates = model.read_estimates(estimates_text)
    except ValueError as error:
        message = _(
            "“{entry}” is not a number from 0 to {most}, so this group is left out.",
            entry=str(error)[:20],
            most=model.FASTEST,
        )
        return Group(error_message=message)
    total_mph = math.fsum(estimates) / (1 if unit == "mph" else model.KMH_PER_MPH)
    return Group(len(estimates), total_mph / len(estimates)) if estimates else Group()


def _render_group(verb: str, group: Group, unit: str, scale_mph: float) -> Html:
    published_mean = PUBLISHED.json()["mean_mph"][verb]
    label = _("Yours ({size})", size=format_number(group.size))
    mean_text = _format_speed(group.mean_mph, unit) if group.size else "–"
    bars = [
        Bar("1974", published_mean, _format_speed(published_mean, unit)),
        Bar(label, group.mean_mph, mean_text, "orange", True),
    ]
    return el(
        "div",
        place(verb),
        bar_chart(bars, maximum=scale_mph),
        group.error_message and el("p", group.error_message, class_="loftus-problem", role="alert"),
        class_="loftus-group",
    )


def _create_estimates_input(verb: str) -> str:
    return text(VERBS[verb], limit=5000, placeholder=N_("Estimates, with spaces"), inline=True)


@widget(
    "Your class against 1974",
    basis="published",
    source="Loftus & Palmer (1974), experiment 1, and the estimates that you type.",
)
def loftus_class(
    unit: str = choice("Unit of speed", UNITS),
    smashed: str = _create_estimates_input("smashed"),
    collided: str = _create_estimates_input("collided"),
    bumped: str = _create_estimates_input("bumped"),
    hit: str = _create_estimates_input("hit"),
    contacted: str = _create_estimates_input("contacted"),
) -> Child:
    inputs = zip(model.VERBS, (smashed, collided, bumped, hit, contacted), strict=True)
    groups = {verb: _parse_group(group_text, unit) for verb, group_text in inputs}
    means = {verb: group.mean_mph for verb, group in groups.items() if group.size}
    if len(means) < 2:
        result = _("Type the estimates of at least two groups to compare them.")
    else:
        strong, *_others, mild = means
        published = PUBLISHED.json()["mean_mph"]
        result = _(
            "“{strong}” minus “{mild}”: {now} in your class, and {then} in 1974.",
            strong=_(VERBS[strong]),
            mild=_(VERBS[mild]),
            now=_format_speed(means[strong] - means[mild], unit),
            then=_format_speed(published[strong] - published[mild], unit),
        )
    scale_mph = max([50, *means.values()])
    return [_render_group(*item, unit, scale_mph) for item in groups.items()], verdict(result)
