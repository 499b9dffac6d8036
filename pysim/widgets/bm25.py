"""A BM25 search of the library: the retrieved chunks, their scores, and any failure."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pysim.kit import (
    HUES,
    Bar,
    Child,
    Html,
    Hue,
    Segment,
    _,
    badge,
    bar_chart,
    el,
    fold,
    format_number,
    is_shown,
    key,
    legend,
    ngettext,
    note,
    rank,
    slider,
    text,
    verbatim,
    verdict,
    widget,
)
from pysim.models.bm25 import Index, top, units
from pysim.models.chunking import Chunk, lost_pronoun
from pysim.widgets.bm25_matches import marked
from pysim.widgets.library import (
    LIBRARY,
    answer_position,
    indexed,
    library_text,
    question_labels,
    question_texts,
)

MAX_LEGEND_TERMS = 6
MAX_OVERVIEW_DOCUMENTS, MAX_OVERVIEW_CHUNKS = 6, 24
MIN_AXIS_MAXIMUM = 10


class Search(NamedTuple):
    query: str
    chunks: Sequence[Chunk]
    inverted_index: Index
    scores: Sequence[float]
    fetched: list[int]
    answer: int | None

    def find_unresolved_pronoun(self, position: int) -> str | None:
        return lost_pronoun(self.chunks[position], position, self.fetched)


@widget(
    "A library and its retriever",
    source="An example library, written for this book.",
    controls=["library", "query", "chunk", "k", "k1", "b"],
)
def bm25(
    query: str = text(
        "Question", start="match", limit=500, presets=question_texts, preset_labels=question_labels
    ),
    chunk: int = slider("Sentences in a chunk", 1, 6),
    k: int = slider("Chunks to fetch (k)", 1, 5, start=2),
    k1: float = slider("Credit for repeats (k₁)", 0, 3, start=1.5, step=0.1, fold="Tune BM25"),
    b: float = slider("Penalty for length (b)", 0, 1, start=0.75, step=0.05, fold="Tune BM25"),
    library: str = text(
        "Documents, separated by blank lines",
        start=library_text,
        lines=6,
        fold="Read or edit the library",
    ),
) -> Child:
    chunks, index = indexed(library, chunk, k1, b)
    scores = index.scores(query)
    search = Search(query, chunks, index, scores, top(scores, k), answer_position(query, chunks))
    names = list(LIBRARY.json()["documents"]) if library == library_text() else None
    return [
        None if is_shown("query") else el("p", query, class_="cb-heading"),
        _render_overview(search, names, chunk),
        _render_diagnosis(search),
        _render_results(search),
        note(_("Nothing else scores above 0.")) if 0 < len(search.fetched) < k else None,
        fold(_("The prompt that the model gets"), verbatim(_build_prompt(search))),
    ]


def _describe_chunk_count(chunks: Sequence[Chunk], size: int) -> str:
    """Return the chunk count as text, or a notice if no document has `size` sentences."""
    if chunks and all(chunk.sentences < size for chunk in chunks):
        return _("No document has {n} sentences", n=size)
    return ngettext("{n} chunk in the library", "{n} chunks in the library", len(chunks))


def _render_overview(search: Search, names: Sequence[str] | None, size: int) -> Child:
    """Render the library as a row of chunks, with the retrieved ones numbered by rank."""
    chunks = search.chunks
    count_text = _describe_chunk_count(chunks, size)
    if not 0 < len(chunks) <= MAX_OVERVIEW_CHUNKS or chunks[-1].document >= MAX_OVERVIEW_DOCUMENTS:
        return note(count_text)

    def render_cell(position: int) -> Html:
        is_fetched = position in search.fetched
        return el(
            "i",
            search.fetched.index(position) + 1 if is_fetched else None,
            el("b", "★") if position == search.answer else None,
            class_="bm25-fetched" if is_fetched else None,
            style=f"flex:{chunks[position].sentences}",
            data_tip=_truncate_text(chunks[position].text),
        )

    documents = [
        el(
            "div",
            el("span", names[document] if names else document + 1),
            el("div", map(render_cell, positions)),
        )
        for document, positions in groupby(
            range(len(chunks)), lambda position: chunks[position].document
        )
    ]
    star = None if search.answer is None else (" · ★ ", _("the answer"))
    return el(
        "div",
        el(
            "div",
            documents,
            class_="bm25-shelf",
            role="img",
            aria_label=count_text,
            tabindex=0,
            data_marks=True,
        ),
        note(count_text, star),
    )


def _truncate_text(passage: str, max_length: int = 140) -> str:
    return passage if len(passage) <= max_length else passage[:max_length] + "…"


def _render_diagnosis(search: Search) -> Html:
    if not search.chunks:
        return verdict(_("The library is empty. Type or paste some text into it."))
    if not units(search.query):
        return verdict(_("Type a question, or choose one."))
    if failure := _describe_failure(search):
        return verdict(failure, tone="warning")
    if search.answer is not None:
        return verdict(_("The answer made it into the prompt."), tone="good")
    return verdict(
        _(
            "The best chunk matches {shared} of {asked} search terms. Does it answer the question?",
            shared=len(search.inverted_index.shares(search.query, search.fetched[0])),
            asked=len(set(units(search.query))),
        )
    )


def _describe_failure(search: Search) -> str | None:
    if not search.fetched:
        return _("No word in common: every chunk scores 0, so nothing is fetched.")
    target = search.fetched[0] if search.answer is None else search.answer
    if target in search.fetched:
        pronoun = search.find_unresolved_pronoun(target)
        return pronoun and _(
            "A pronoun lost its antecedent: the prompt does not say what “{pronoun}” refers to.",
            pronoun=pronoun,
        )
    answer = _truncate_text(search.chunks[target].text)
    if not search.scores[target]:
        return _("The answer was missed, with a score of 0: “{answer}”", answer=answer)
    answer_rank = top(search.scores, len(search.scores)).index(target) + 1
    return _("The answer was missed, in place {rank}: “{answer}”", rank=answer_rank, answer=answer)


def _render_results(search: Search) -> Child:
    if not search.fetched:
        return None
    term_scores = {
        position: search.inverted_index.shares(search.query, position)
        for position in search.fetched
    }
    # The highest-scoring units get a hue each, and the rest are grey. Hues are assigned in query
    # order, so that two words do not swap hues when a slider moves.
    contributions = sorted(
        (-score, unit) for by_unit in term_scores.values() for unit, score in by_unit.items()
    )
    hues: dict[str, Hue] = dict.fromkeys((unit for _score, unit in contributions), "grey")
    best = list(hues)[: len(HUES) - 1]
    query_units = search.inverted_index.known_units(search.query)
    hues.update(zip(sorted(best, key=query_units.index), HUES, strict=False))
    maximum = max(MIN_AXIS_MAXIMUM, search.scores[search.fetched[0]])
    results = [
        _render_result(search, position, term_scores[position], hues, maximum)
        for position in search.fetched
    ]
    return el("div", results, class_="bm25-results")


def _render_result(
    search: Search,
    position: int,
    term_scores: Mapping[str, float],
    hues: Mapping[str, Hue],
    maximum: float,
) -> Html:
    ordered = sorted(term_scores, key=lambda unit: (HUES.index(hues[unit]), -term_scores[unit]))
    terms = [(_truncate_text(unit, 24), term_scores[unit], hues[unit]) for unit in ordered]
    if others := ordered[MAX_LEGEND_TERMS:]:
        rest = math.fsum(term_scores[unit] for unit in others)
        terms[MAX_LEGEND_TERMS:] = [(_("other terms"), rest, "grey")]
    is_dangling = search.find_unresolved_pronoun(position)
    passage = [
        marked(search.chunks[position].text, hues),
        (" ", badge(_("no antecedent"), hue="orange")) if is_dangling else None,
    ]
    segments = [Segment(score, hue) for _name, score, hue in terms]
    bar = Bar(passage, segments, format_number(search.scores[position], 2))
    return el(
        "div",
        rank(search.fetched.index(position) + 1),
        bar_chart([bar], maximum=maximum, labels_above=True),
        legend(key(f"{name} +{format_number(score, 2)}", hue) for name, score, hue in terms),
        class_="bm25-result",
    )


def _build_prompt(search: Search) -> str:
    passages = [
        f"[{n}] {search.chunks[position].text}" for n, position in enumerate(search.fetched, 1)
    ]
    return _(
        "Answer from these passages alone.\n\n{passages}\n\nQuestion: {query}",
        passages="\n".join(passages) or _("(no passages)"),
        query=search.query,
    )
