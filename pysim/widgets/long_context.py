"""Published measurements of how well models use a long window."""

from typing import Any

from pysim.kit import (
    Axis,
    Child,
    DataFile,
    Html,
    Marker,
    Rule,
    Series,
    _,
    choice,
    el,
    format_number,
    legend,
    line_chart,
    readout,
    readouts,
    stepped_slider,
    verdict,
    widget,
)
from pysim.models import long_context

RULER = DataFile(__file__, "../data/ruler.json")
POSITIONS = DataFile(__file__, "../data/lost_in_the_middle.json")
PASS_MARKS = [70.0, 75.0, 80.0, long_context.PASS_MARK, 90.0, 95.0]
DOCUMENT_COUNT = 20


def _get_model_names(data: DataFile) -> dict[str, str]:
    return {name: model["name"] for name, model in data.json()["models"].items()}


def _format_length(thousands: float) -> str:
    return f"{thousands // 1024:.0f}M" if thousands >= 1024 else f"{thousands:.0f}K"


def _get_scores(model: dict[str, Any]) -> dict[int, float]:
    return dict(zip(RULER.json()["lengths_k"], model["scores"], strict=True))


def _format_effective_length(model: dict[str, Any], pass_mark: float) -> str:
    length = long_context.effective_length(_get_scores(model), pass_mark)
    shortest, *_between, longest = RULER.json()["lengths_k"]
    if not length:
        return "< " + _format_length(shortest)
    return ("≥ " if length == longest else "") + _format_length(length)


def _format_percentage(value: float) -> str:
    return format_number(value, 1) + "%"


@widget(
    "Claimed length and effective length",
    basis="published",
    source="RULER (Hsieh et al. 2024): mean score on 13 tasks. The vertical axis starts at 50.",
)
def effective_length(
    model: str = choice(
        "Language model", lambda: _get_model_names(RULER), start="llama-8b", menu=True
    ),
    pass_mark: float = stepped_slider("Pass mark", PASS_MARKS, start=long_context.PASS_MARK),
) -> Child:
    lengths, models = RULER.json()["lengths_k"], RULER.json()["models"]
    selected, scores = models[model], _get_scores(models[model])
    effective = long_context.effective_length(scores, pass_mark)
    length_text = _format_effective_length(selected, pass_mark)
    if not effective:
        summary = _("{model} passes at no tested length.")
    elif effective == lengths[-1]:
        summary = _("{model} passes at every tested length.")
    else:
        summary = _("{model} passes at {length}, and no further.")
    summary = summary.format(model=selected["name"], length=length_text)
    ring = el("i", class_="ruler-ring")
    series = [
        Series("", list(_get_scores(other).items()), "grey", faded=True)
        for name, other in models.items()
        if name != model
    ]
    chart = line_chart(
        [*series, Series("", list(scores.items()), "blue", dots=True)],
        Axis(_("Length of the input, in tokens"), 4, 128, lengths, _format_length, log=True),
        Axis(_("RULER score"), 50, 100),
        description=summary,
        rules=[Rule(_("pass mark"), y=pass_mark)],
        markers=[Marker("", effective, scores[effective])] if effective else [],
    )
    return [
        readouts(
            readout(_("Claimed length"), _format_length(selected["claimed_k"])),
            readout((ring, _("Effective length")), length_text, hue="orange"),
        ),
        chart,
        verdict(summary),
    ]


def _render_score_row(model: dict[str, Any], pass_mark: float) -> Html:
    def get_class_name(length: int, score: float) -> str:
        if length > model["claimed_k"]:
            return "ruler-unclaimed"
        return "ruler-pass" if score > pass_mark else "ruler-fail"

    lengths = _(
        "claims {claimed}, effective {effective}",
        claimed=_format_length(model["claimed_k"]),
        effective=_format_effective_length(model, pass_mark),
    )
    name = el("th", model["name"], " ", el("span", lengths), scope="row")
    cells = [
        el("td", format_number(score, 1), class_=get_class_name(length, score))
        for length, score in _get_scores(model).items()
    ]
    return el("tr", name, cells)


@widget(
    "Nine models, six lengths",
    basis="published",
    source="RULER (Hsieh et al. 2024): nine rows of its results table.",
)
def ruler_table(
    pass_mark: float = stepped_slider("Pass mark", PASS_MARKS, start=long_context.PASS_MARK),
) -> Child:
    lengths, models = RULER.json()["lengths_k"], RULER.json()["models"].values()
    failing_count = sum(
        long_context.effective_length(_get_scores(model), pass_mark)
        < min(model["claimed_k"], lengths[-1])
        for model in models
    )
    header = el(
        "tr", el("td"), (el("th", _format_length(length), scope="col") for length in lengths)
    )
    body = [_render_score_row(model, pass_mark) for model in models]
    return [
        el("table", el("thead", header), el("tbody", body), class_="ruler"),
        legend(
            el("span", _("passes"), class_="ruler-pass"),
            el("span", _("claimed, but fails"), class_="ruler-fail"),
            el("span", _("not claimed"), class_="ruler-unclaimed"),
        ),
        verdict(
            _(
                "The claim fails for {short} of the {all} models.",
                short=failing_count,
                all=len(body),
            )
        ),
    ]


@widget(
    "One answer, five places",
    basis="published",
    source="Liu et al. (2024), Tables 1 and 6. The vertical axis starts at 20%.",
)
def lost_in_the_middle(
    model: str = choice("Language model", lambda: _get_model_names(POSITIONS), menu=True),
    position: int = stepped_slider("Place of the answer", [1, 5, 10, 15, 20], start=10),
) -> Child:
    positions, selected = POSITIONS.json()["positions"], POSITIONS.json()["models"][model]
    accuracy = dict(zip(positions, selected["accuracy"], strict=True))
    gain = accuracy[position] - selected["closed_book"]
    summary = (
        _("{accuracy} correct: {points} points better than with no documents.")
        if gain > 0
        else _("{accuracy} correct: {points} points worse than with no documents.")
    ).format(accuracy=_format_percentage(accuracy[position]), points=format_number(abs(gain), 1))
    levels = {
        _("that document alone"): selected["oracle"],
        _("no documents"): selected["closed_book"],
    }
    document_icons = [
        el("i", class_="pile-answer" if document_number == position else None)
        for document_number in range(1, DOCUMENT_COUNT + 1)
    ]
    chart = line_chart(
        [Series("", list(accuracy.items()), "blue", dots=True)],
        Axis(_("Place among the 20 documents"), 1, DOCUMENT_COUNT, positions),
        Axis(_("Questions answered correctly"), 20, 100, [20, 40, 60, 80, 100], "{:g}%".format),
        description="; ".join(f"{name}: {_format_percentage(y)}" for name, y in levels.items()),
        rules=[Rule(name, y=y) for name, y in levels.items()],
        markers=[Marker(_format_percentage(accuracy[position]), position, accuracy[position])],
    )
    return [
        el("div", chart, el("div", document_icons, class_="pile", aria_hidden="true")),
        verdict(summary, tone="plain" if gain > 0 else "warning"),
    ]
