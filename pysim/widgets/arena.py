"""Chapter 12: the arena's results over many conversations, from scripts/measure/arena.py."""

from collections.abc import Mapping

from pysim.kit import (
    N_,
    Bar,
    Child,
    DataFile,
    Html,
    Segment,
    _,
    bar_chart,
    choice,
    el,
    format_number,
    format_percent,
    is_shown,
    key,
    legend,
    section,
    stepped_slider,
    toggle,
    verdict,
    widget,
)

RESULTS = DataFile(__file__, "../data/arena_results.{language}.json")
BUDGETS = (200, 400, 800, 1600)
USUAL_BUDGET = 400
MAX_CHART_TOKENS = 40_000
NAMES = {
    "truncation": N_("Truncation"),
    "compaction": N_("Compaction"),
    "retrieval": N_("BM25 search"),
    "paging": N_("MemGPT paging"),
    "stream": N_("Memory stream"),
    "yours": N_("Your strategy"),
}
GROUPS = {
    "all": N_("All twelve"),
    "same": N_("In the same words"),
    "reworded": N_("In other words"),
    "corrected": N_("On corrected facts"),
}

Totals = Mapping[str, Mapping[str, int]]


def _format_fraction(fraction: float) -> str:
    """Format `fraction` as a percentage, with "<1%" for a nonzero value that rounds to 0%."""
    return "<1%" if 0 < fraction < 0.005 else format_percent(fraction)


def recall_chart(totals: Totals, group: str) -> Html:
    names = _("Recalled"), _("Stale")
    bars = []
    for name, tally in totals.items():
        recalled, stale = (
            tally[f"{group} {outcome}"] / tally[group] for outcome in ("recalled", "stale")
        )
        segments = [
            Segment(recalled, "green", tip=f"{names[0]} {_format_fraction(recalled)}"),
            Segment(stale, "orange", striped=True, tip=f"{names[1]} {_format_fraction(stale)}"),
        ]
        # A figure space is as wide as a digit, so the slashes line up.
        value_text = f"{_format_fraction(recalled)} / {_format_fraction(stale):\u2007>3}"
        bars.append(Bar(_(NAMES[name]), segments, value_text, marked=name == "yours"))
    keys = legend(key(names[0], "green"), el("span", "/"), key(names[1], "orange", striped=True))
    return section(_("Answers given"), keys, bar_chart(bars, maximum=1, wordy=True))


def cost_chart(totals: Totals, maximum: int | None) -> Html:
    names = _("Answering"), _("Upkeep")
    bars = []
    for name, tally in totals.items():
        prompts, upkeep = (
            tally[column] / tally["conversations"] for column in ("prompts", "upkeep")
        )
        segments = [
            Segment(prompts, "blue", tip=f"{names[0]} {format_number(prompts)}"),
            Segment(upkeep, "purple", striped=True, tip=f"{names[1]} {format_number(upkeep)}"),
        ]
        value_text = format_number(prompts + upkeep)
        bars.append(Bar(_(NAMES[name]), segments, value_text, marked=name == "yours"))
    keys = legend(key(names[0], "blue"), el("span", "+"), key(names[1], "purple", striped=True))
    chart = bar_chart(bars, maximum=maximum, wordy=True)
    return section(_("Tokens spent"), keys, chart)


def leader(totals: Totals, group: str) -> Html:
    max_recalled = max(tally[f"{group} recalled"] for tally in totals.values())
    leaders = [name for name, tally in totals.items() if tally[f"{group} recalled"] == max_recalled]
    tally = totals[leaders[0]]
    return verdict(
        _(
            "Most recalled: {names}, with {share} over {count} conversations.",
            names=" = ".join(_(NAMES[name]) for name in leaders),
            share=format_percent(max_recalled / tally[group]),
            count=tally["conversations"],
        )
    )


@widget(
    "The standings",
    source=N_("Computed in advance for 200 seeded conversations of a fictional student."),
)
def arena(
    questions: str = choice("Questions counted", GROUPS),
    budget: int = stepped_slider(
        "Memory budget", BUDGETS, start=USUAL_BUDGET, show="{value} tokens"
    ),
    random: bool = toggle("Rate importance at random"),
) -> Child:
    data = RESULTS.json()
    rows = data[f"{'random' if random else 'rule'} {budget}"]
    totals = {name: dict(zip(data["columns"], row, strict=True)) for name, row in rows.items()}
    cost = cost_chart(totals, MAX_CHART_TOKENS) if is_shown("budget") else None
    recall = recall_chart(totals, questions)
    return el("div", recall, leader(totals, questions), cost, class_="arena-charts")
