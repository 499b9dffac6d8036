"""The library ranked three ways: by shared words, by embeddings, and by both."""

from collections.abc import Sequence
from typing import NamedTuple

from pysim.kit import (
    Child,
    DataFile,
    Html,
    Hue,
    _,
    choice,
    el,
    format_number,
    note,
    paint,
    stepped_slider,
    verdict,
    widget,
)
from pysim.models.bm25 import top
from pysim.models.dense import fuse
from pysim.widgets.library import (
    answer_position,
    indexed,
    library_text,
    question_labels,
    question_texts,
)

SIMILARITY = DataFile(__file__, "../data/library_similarity.{language}.json")
MAX_ROWS = 4


class Method(NamedTuple):
    name: str
    hue: Hue
    scores: Sequence[float]
    max_score: float
    decimals: int

    def get_ranking(self) -> list[int]:
        return top(self.scores, len(self.scores))

    def get_rank(self, position: int) -> int | None:
        return self.get_ranking().index(position) + 1 if self.scores[position] > 0 else None


@widget(
    "Matching words, matching meanings",
    basis="measured",
    source="Embeddings from paraphrase-multilingual-MiniLM-L12-v2. BM25 and fusion are computed.",
)
def dense_retrieval(
    question: str = choice("Question", question_labels, start="synonym"),
    chunk: int = stepped_slider("Sentences in a chunk", [1, 2, 4]),
) -> Child:
    query = question_texts()[question]
    chunks, index = indexed(library_text(), chunk)
    similarities = SIMILARITY.json()["by_chunk_size"][str(chunk)][question]
    lexical = Method("BM25", "blue", index.scores(query), 10, 2)
    semantic = Method(_("Embeddings"), "orange", similarities, 1, 2)
    fused = fuse([lexical.get_ranking(), semantic.get_ranking()], len(chunks))
    fusion = Method(_("Fusion"), "green", fused, fuse([[0], [0]], 1)[0], 4)
    methods = (lexical, semantic, fusion)

    answer = answer_position(query, chunks)
    assert answer is not None
    candidates = [
        answer,
        *lexical.get_ranking()[:1],
        *semantic.get_ranking()[:1],
        *fusion.get_ranking(),
    ]
    visible_positions = sorted(
        list(dict.fromkeys(candidates))[:MAX_ROWS],
        key=lambda position: (-fused[position], position),
    )
    header = el(
        "div",
        el("div", _("Chunks, best first"), class_="cb-label", role="columnheader"),
        (
            el("div", method.name, class_=paint(method.hue), role="columnheader")
            for method in methods
        ),
        class_="dense-row dense-head",
        role="row",
    )
    rows = [
        _render_row(chunks[position].text, position, position == answer, methods)
        for position in visible_positions
    ]
    return [
        el("p", query, class_="cb-heading"),
        _render_verdict(*(method.get_rank(answer) for method in methods)),
        el("div", header, rows, role="table"),
        note(_("★ holds the answer. Each method shows a chunk’s place, then its score.")),
    ]


def _render_row(passage: str, position: int, is_answer: bool, methods: Sequence[Method]) -> Html:
    def render_cell(method: Method) -> Html:
        score, rank = method.scores[position], method.get_rank(position)
        width = min(max(score / method.max_score, 0), 1)
        return el(
            "div",
            el("b", f"#{rank}" if rank else "–"),
            " ",
            el("span", format_number(score, method.decimals)),
            el("div", el("i", style=f"width:{width:.1%}")),
            class_=f"dense-cell {paint(method.hue)}",
            role="cell",
        )

    return el(
        "div",
        el("div", "★ " * is_answer, passage, role="rowheader"),
        map(render_cell, methods),
        class_="dense-row dense-answer" if is_answer else "dense-row",
        role="row",
    )


def _render_verdict(
    bm25_rank: int | None, embedding_rank: int | None, fusion_rank: int | None
) -> Html:
    if bm25_rank is None:
        sentence = _(
            "BM25 cannot find the answer. Embeddings rank it #{meaning}, fusion #{fusion}."
        )
    else:
        sentence = _("BM25 ranks the answer #{words}, embeddings #{meaning}, fusion #{fusion}.")
    return verdict(
        sentence.format(words=bm25_rank, meaning=embedding_rank, fusion=fusion_rank),
        tone="good" if fusion_rank == 1 else "warning",
    )
