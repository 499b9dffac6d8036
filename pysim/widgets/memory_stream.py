"""Eight memories of a student agent, ranked for retrieval."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pysim.kit import (
    N_,
    Action,
    Bar,
    Child,
    DataFile,
    Html,
    Hue,
    Log,
    Replay,
    Segment,
    Table,
    _,
    actions,
    bar_chart,
    button,
    el,
    format_number,
    is_shown,
    key,
    legend,
    note,
    number,
    place,
    rank,
    rows,
    slider,
    stepped_slider,
    text,
    verdict,
    widget,
)
from pysim.models.bm25 import Index
from pysim.models.memory_stream import DECAY_PER_HOUR, Memory, Parts, best, refresh, score

STREAM = DataFile(__file__, "../data/memories.{language}.json")
SIMILARITY = DataFile(__file__, "../data/memories_similarity.{language}.json")
PARTS: dict[str, Hue] = {
    N_("Recency"): "blue",
    N_("Importance"): "orange",
    N_("Relevance"): "green",
}
MIN_AXIS_MAXIMUM = 3


class StreamState(NamedTuple):
    """The stream after replaying a log. A retrieval uses the settings in effect at that action."""

    memories: Sequence[Memory]
    settings: Mapping[str, Any]
    now_hour: int

    def apply_action(self, action: Action) -> StreamState:
        if action.name == "memories":
            return self._replace(memories=action.value)
        if action.name == "wait":
            return self._replace(now_hour=self.now_hour + 24)
        if action.name == "retrieve":
            retrieved = best(self.compute_scores(), self.settings["k"])
            return self._replace(memories=refresh(self.memories, retrieved, self.now_hour))
        return self._replace(settings={**self.settings, action.name: action.value})

    def get_texts(self) -> tuple[str, ...]:
        return tuple(memory.text for memory in self.memories)

    def get_weights(self) -> Parts:
        return Parts(*(self.settings[name] for name in Parts._fields))

    def get_measured_relevances(self) -> Sequence[float] | None:
        if self.get_texts() != tuple(
            memory["text"] for memory in STREAM.json()["memories"].values()
        ):
            return None
        measured = SIMILARITY.json()["relevance"]
        by_wording = {wording: measured[name] for name, wording in _get_questions("text").items()}
        return by_wording.get(self.settings["question"])

    def compute_scores(self) -> list[Parts]:
        question, decay = self.settings["question"], self.settings["decay"]
        relevances = self.get_measured_relevances() or _build_index(self.get_texts()).scores(
            question
        )
        return score(self.memories, relevances, self.now_hour, self.get_weights(), decay)


REPLAY = Replay(StreamState((), {}, 0), StreamState.apply_action)


def _get_questions(field: str) -> dict[str, str]:
    return {name: question[field] for name, question in STREAM.json()["questions"].items()}


def _format_decay(decay: float) -> str:
    hours = format_number(math.log(0.5) / math.log(decay))
    return _("{decay} (halves in {hours} h)", decay=decay, hours=hours)


@widget(
    "A student’s memory stream",
    basis="measured",
    source=(
        "Scoring from Park et al. (2023); relevance from paraphrase-multilingual-MiniLM-L12-v2. "
        "The student, her memories and their importance are invented."
    ),
)
def memory_stream(
    log: Log = actions(
        question=text(
            "On her mind",
            start="talk",
            limit=300,
            presets=lambda: _get_questions("text"),
            preset_labels=lambda: _get_questions("label"),
        ),
        recency=slider("Recency", 0, 3, start=1, step=0.1),
        importance=slider("Importance", 0, 3, start=1, step=0.1),
        relevance=slider("Relevance", 0, 3, start=1, step=0.1),
        retrieve=button("Retrieve now", primary=True),
        wait=button("Wait a day"),
        decay=stepped_slider(
            "Hourly decay",
            [0.95, 0.98, 0.99, DECAY_PER_HOUR, 0.998, 0.999],
            start=DECAY_PER_HOUR,
            show=_format_decay,
        ),
        k=slider("Memories to retrieve (k)", 1, 8, start=3),
    ),
    memories: Table = rows(
        "Remembered event",
        {
            "text": text("Remembered event", limit=300),
            "hours": number("Hours ago", 0, 5000),
            "importance": number("Importance", 1, 10),
        },
        start=lambda: STREAM.json()["memories"],
        fold="Edit the memories",
    ),
) -> Child:
    stored = [Memory(row["text"], row["importance"], -row["hours"]) for row in memories.values()]
    state = REPLAY([Action("memories", stored), *log])
    scores = state.compute_scores()
    retrieved = best(scores, state.settings["k"])
    bars = [_create_bar(state, position, parts, retrieved) for position, parts in enumerate(scores)]
    weights, editor = place(*Parts._fields), place("memories")
    maximum = max(MIN_AXIS_MAXIMUM if weights else 0, state.get_weights().total())
    is_measured = state.get_measured_relevances() is not None
    return [
        None if is_shown("question") else _render_question(state.settings["question"]),
        weights and el("div", weights, class_="stream-weights"),
        place("retrieve", "wait"),
        el(
            "div",
            _render_legend(state.get_weights()),
            _render_column_names(),
            bar_chart(bars, maximum=maximum),
            class_="stream-chart",
        ),
        _render_verdict(state, scores, retrieved[0], log[-1].name),
        editor and el("div", editor, class_="stream-editor cb-tight"),
        place("decay", "k"),
        None
        if is_measured
        else note(_("This text was not measured, so relevance comes from shared words (BM25).")),
    ]


@lru_cache(maxsize=2)
def _build_index(texts: tuple[str, ...]) -> Index:
    return Index(texts)


def _render_question(wording: str) -> Html:
    label = el("div", _("On her mind"), class_="cb-label")
    return el("div", label, el("p", wording, class_="cb-heading"))


def _render_legend(weights: Parts) -> Html:
    """Render a key for each score component that has a nonzero weight or a visible slider."""
    parts = zip(PARTS.items(), Parts._fields, weights, strict=True)
    return legend(
        key(_(name), hue)
        for (name, hue), control_name, weight in parts
        if weight or is_shown(control_name)
    )


def _render_metadata(idle: str, rating: str) -> Html:
    return el("span", el("span", idle), " ", el("span", rating), class_="stream-facts")


def _render_column_names() -> Html:
    names = _render_metadata(_("Unused"), _("Rated")), el("span", _("Total score"))
    return el("div", names, class_="stream-names")


def _create_bar(state: StreamState, position: int, parts: Parts, retrieved: list[int]) -> Bar:
    memory, is_retrieved = state.memories[position], position in retrieved
    idle_hours = format_number(state.now_hour - memory.last_used_hour)
    label = [
        el(
            "span",
            rank(retrieved.index(position) + 1 if is_retrieved else None),
            el("span", memory.text),
            class_="stream-text",
        ),
        _render_metadata(_("{hours} h", hours=idle_hours), f"{memory.importance}/10"),
    ]
    segments = [
        Segment(max(part, 0), hue, tip=f"{_(name)} {format_number(part, 2)}")
        for part, (name, hue) in zip(parts, PARTS.items(), strict=True)
    ]
    return Bar(label, segments, format_number(parts.total(), 2), marked=is_retrieved)


def _has_equal_totals(today: Sequence[Parts], yesterday: Sequence[Parts]) -> bool:
    """Return whether the totals are equal. With an edited model, waiting can change them."""
    pairs = zip(today, yesterday, strict=True)
    return all(abs(new.total() - old.total()) < 1e-6 for new, old in pairs)


def _render_verdict(
    state: StreamState, scores: Sequence[Parts], top_position: int, last_action: str
) -> Html:
    if last_action == "wait" and _has_equal_totals(
        scores, state._replace(now_hour=state.now_hour - 24).compute_scores()
    ):
        return verdict(_("A day has passed. All eight memories aged alike, so no score moved."))
    if len({parts.total() for parts in scores}) == 1:
        return verdict(_("Every memory has the same score, so the order means nothing."))
    question = state.settings["question"].strip()
    if last_action == "retrieve":
        sentence = _("Those retrieved are fresh again. “{memory}” now leads, with {score}.")
    elif last_action == "question" and question and not state.get_weights().relevance:
        sentence = _("“{question}” changes nothing: “{memory}” still comes first.")
    else:
        sentence = _("“{memory}” comes to mind first, with {score}.")
    total = format_number(scores[top_position].total(), 2)
    return verdict(
        sentence.format(question=question, memory=state.memories[top_position].text, score=total)
    )
