"""A summary of a summary, beside the note that it began as."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pysim.kit import (
    N_,
    Child,
    DataFile,
    Html,
    _,
    choice,
    columns,
    el,
    fold,
    highlight,
    note,
    section,
    slider,
    verdict,
    widget,
    word_bar,
    word_bars,
)
from pysim.models.drift import Drift, compare

MEASURED = DataFile(__file__, "../data/summaries.{language}.json")
SUMMARISERS = {"bart": N_("BART"), "smollm": N_("SmolLM2"), "flan": N_("FLAN-T5")}


def _strip_separators(text: str) -> str:
    """Remove the "|" characters that separate Chinese words in the data."""
    return text.replace("|", "")


def _render_detail(detail: str, is_lost: bool) -> Html:
    return (
        el("del", _strip_separators(detail), class_="drift-lost")
        if is_lost
        else highlight(_strip_separators(detail))
    )


def _render_word(segment: str, is_added: bool) -> Child:
    return el("ins", segment, class_="drift-added") if is_added else _strip_separators(segment)


@lru_cache(maxsize=3)
def _compute_drifts(
    chain: tuple[str, ...], details: tuple[str, ...], small_words: tuple[str, ...]
) -> list[Drift]:
    return [compare(chain[0], details, summary, small_words) for summary in chain]


def _render_round_chart(drifts: Sequence[Drift], total: int, selected_round: int) -> Html:
    bars = word_bars(
        (
            word_bar(
                str(total - len(drift.lost)),
                1 - len(drift.lost) / total,
                hue="blue" if index == selected_round else None,
                shown=_("Round {round}", round=index) if index else _("Original"),
            )
            for index, drift in enumerate(drifts)
        ),
        hue="grey",
    )
    return el("div", section(_("Details left"), bars), class_="drift-rounds")


@widget(
    "A summary of a summary",
    basis="measured",
    source="Run on BART-large-CNN, SmolLM2-135M-Instruct and FLAN-T5-base. The note is made up.",
)
def summary_drift(
    summariser: str = choice("Summariser", SUMMARISERS, start="flan"),
    rounds: int = slider("Rounds of summarising", 0, 4, start=1),
) -> Child:
    data = MEASURED.json()
    # Splitting at the brackets leaves the details at the odd positions.
    segments = re.split(r"[\[\]]", data["note"])
    details, run = segments[1::2], data[summariser]
    chain = ("|".join(segments), *run["rounds"])
    summary = chain[rounds]
    drifts = _compute_drifts(chain, tuple(details), tuple(data["small_words"]))
    drift = drifts[rounds]
    original = [
        _render_detail(segment, segment in drift.lost) if index % 2 else _strip_separators(segment)
        for index, segment in enumerate(segments)
    ]
    marked = [
        _render_word(segment, segment in drift.added) for segment in re.split(r"(\w+)", summary)
    ]
    result = (
        _("No change from the round before. Details left: {kept} of {total}. New words: {added}.")
        if rounds and summary == chain[rounds - 1]
        else _("Details left: {kept} of {total}. New words: {added}.")
    )
    english = None
    if "english" in run:
        written = el("p", run["english"][rounds - 1], lang="en") if rounds else _("Nothing yet.")
        english = fold(_("What the summariser wrote, in English"), el("div", written))
    return (
        _render_round_chart(drifts, len(details), rounds),
        verdict(
            result.format(
                kept=len(details) - len(drift.lost), total=len(details), added=len(drift.added)
            ),
            tone="warning" if drift.added else "plain",
        ),
        columns(
            section(_("The original"), el("p", original, class_="drift-original")),
            section(_("After round {round}", round=rounds), el("p", marked))
            if rounds
            else section(_("The summary so far"), note(_("Nothing yet."))),
        ),
        english,
    )
