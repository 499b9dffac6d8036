"""Chapter 12: the arena run in the page, on one conversation or with a reader's strategy."""

from collections import Counter
from functools import lru_cache

from pysim.kit import (
    N_,
    Child,
    DataFile,
    Html,
    Hue,
    _,
    badge,
    el,
    language,
    note,
    slider,
    verdict,
    widget,
)
from pysim.kit.charts.scale import percent
from pysim.models.arena import Answer, Outcome, play, tournament
from pysim.models.arena_conversation import Conversation, make
from pysim.models.arena_strategies import STRATEGIES, Strategy
from pysim.widgets.arena import NAMES, USUAL_BUDGET, Totals, cost_chart, leader, recall_chart

PHRASES = DataFile(__file__, "../data/arena_phrases.{language}.json")
SEEDS = range(1, 21)
OUTCOMES: dict[Outcome, tuple[str, Hue]] = {
    "recalled": (N_("Recalled"), "green"),
    "stale": (N_("Stale"), "orange"),
    "missed": (N_("Not recalled"), "grey"),
}


@lru_cache(maxsize=3)
def _run_builtin_strategies(_language: str) -> Totals:
    return tournament(STRATEGIES, PHRASES.json(), USUAL_BUDGET, SEEDS)


def enter(entrant: type[Strategy]) -> Totals:
    """Return the totals of `entrant` and the built-in strategies on the same conversations."""
    entrant_totals = tournament({"yours": entrant}, PHRASES.json(), USUAL_BUDGET, SEEDS)
    return {**_run_builtin_strategies(language()), **entrant_totals}


def standings(totals: Totals) -> Html:
    """Render the totals that `enter` returned."""
    charts = recall_chart(totals, "all"), cost_chart(totals, None)
    return el("div", charts, leader(totals, "all"), class_="arena-charts")


@lru_cache(maxsize=len(SEEDS))
def _play_conversation(
    seed: int, budget: int, _language: str
) -> tuple[Conversation, dict[str, list[Answer]]]:
    conversation = make(seed, PHRASES.json())
    answers = {
        name: play(strategy, conversation, budget)[0] for name, strategy in STRATEGIES.items()
    }
    return conversation, answers


def _find_positions(texts: list[str], prompt: list[str]) -> list[int]:
    """Return the positions in `texts` of the lines in `prompt`.

    Small talk repeats, so the latest occurrences are used.
    """
    remaining = Counter(prompt)
    positions = []
    for position in reversed(range(len(texts))):
        if remaining[texts[position]]:
            remaining[texts[position]] -= 1
            positions.append(position)
    return positions


def _render_track(texts: list[str], answer: Answer, positions: list[int]) -> Html:
    ticks = "".join(f"M{position} 0h1v1h-1z" for position in positions)
    planted = [(answer.question.outdated, "arena-old"), (answer.question.answer, "arena-new")]
    return el(
        "div",
        el(
            "svg",
            el("path", d=ticks),
            viewBox=f"0 0 {len(texts)} 1",
            preserveAspectRatio="none",
        ),
        (
            el(
                "i",
                class_=f"arena-mark {class_name}" + " arena-held" * (text in answer.prompt),
                style=f"left:{percent((texts.index(text) + 0.5) / len(texts))}",
            )
            for text, class_name in planted
            if text
        ),
        class_="arena-track",
        aria_hidden="true",
    )


def _describe_track(positions: list[int]) -> Html | None:
    """Return a screen-reader description of a track, or None if `positions` is empty."""
    if not positions:
        return None
    description = _(
        "Messages in the prompt: {count}, going back to message {number}.",
        count=len(positions),
        number=min(positions) + 1,
    )
    return el("span", description, class_="cb-unseen")


def _render_fact(texts: list[str], text: str | None, class_name: str) -> Html | None:
    if text is None:
        return None
    mark = el("i", class_=f"arena-mark arena-held {class_name}")
    return el("p", mark, _("Message {number}: {text}", number=texts.index(text) + 1, text=text))


@widget(
    "One conversation, five memories",
    source=N_("A fictional student. A line that was said twice is drawn where it was last said."),
)
def arena_run(
    question: int = slider("Question", 1, 12),
    seed: int = slider("Conversation", 1, 20, start=2),
) -> Child:
    conversation, answers_by_strategy = _play_conversation(seed, USUAL_BUDGET, language())
    texts = [message.text for message in conversation.messages]
    selected_question = conversation.questions[question - 1]
    answers = {
        name: strategy_answers[question - 1]
        for name, strategy_answers in answers_by_strategy.items()
    }
    rows = []
    for name, answer in answers.items():
        label, hue = OUTCOMES[answer.outcome]
        positions = _find_positions(texts, answer.prompt)
        track = _render_track(texts, answer, positions)
        cells = (
            el("span", _(NAMES[name])),
            track,
            badge(_(label), hue=hue),
            _describe_track(positions),
        )
        rows.append(el("div", cells, role="listitem"))
    ends = (el("span", _("Message {number}", number=number)) for number in (1, len(texts)))
    outcomes = [answer.outcome for answer in answers.values()]
    return (
        el(
            "div",
            el("p", selected_question.text, class_="cb-heading"),
            _render_fact(texts, selected_question.outdated, "arena-old"),
            _render_fact(texts, selected_question.answer, "arena-new"),
            None if selected_question.outdated else note(_("This fact was never corrected.")),
            class_="arena-asked",
        ),
        el("div", rows, class_="arena-tracks", role="list"),
        el("div", ends, class_="arena-ends cb-note", aria_hidden="true"),
        note(_("Each tick is a message in the prompt. The fact’s mark is filled if it got in.")),
        verdict(
            _(
                "Of the five: {recalled} recalled, {stale} stale, {missed} with no answer.",
                **{outcome: outcomes.count(outcome) for outcome in OUTCOMES},
            )
        ),
    )
