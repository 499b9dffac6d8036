import re

import pytest

from pysim.kit import Figure, join
from pysim.widgets.bm25 import bm25
from pysim.widgets.bm25_matches import marked
from pysim.widgets.library import indexed, library_text
from pysim.widgets.memory_stream import memory_stream
from tests.support.course import load_figures


def render_output(widget, state):
    return Figure(widget).render(state).markup.partition("<div data-output>")[2]


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ("ﬁne ＡＩ２０２６ 👩‍👩‍👧 cats", "ai2026", ["ＡＩ２０２６"]),
        ("Cat, cats, CAT", "cat", ["Cat", "CAT"]),
        ("𨋢門前的原生貓科", "生貓", ["生貓"]),
        ("a cafe\u0301!", "café", ["cafe\u0301"]),
        ("word " * 400 + "needle" + " word" * 400, "needle", ["needle"]),
    ],
)
def test_matches_are_highlighted_in_unnormalised_text(text, unit, expected):
    markup = join(marked(text, {unit: "blue"})).markup
    assert re.findall(r"<mark[^>]*>(.*?)</mark>", markup) == expected
    assert re.sub(r"<[^>]*>", "", markup).strip("…") in text


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ({"library": " \n"}, "The library is empty."),
        ({"query": "👩‍👩‍👧?"}, "Type a question"),
        ({"query": "barn owls fly"}, "matches 2 of 3 search terms"),
        ({"query": "bury nuts"}, "what “They” refers to"),
        ({"library": "Hedgehogs eat slugs."}, "matches 2 of 4 search terms"),
        ({"library": "What do hedgehogs eat?\n\n" + library_text(), "k": 1}, "in place 2"),
    ],
)
def test_diagnosis_reflects_query_and_library(state, expected):
    assert expected in render_output(bm25, state)


@pytest.mark.parametrize("fragment", ["a", "a b ", "貓科", "。", "a.\n\n", "\ud800 a", " "])
def test_output_size_is_bounded_for_large_library(fragment):
    state = {
        "library": fragment * (100_000 // len(fragment)),
        "query": "a b 貓科",
        "chunk": 6,
        "k": 5,
    }
    assert len(render_output(bm25, state)) < 100_000


def test_term_hues_are_stable_across_chunk_sizes():
    for chunk in range(1, 7):
        html = render_output(bm25, {"query": {"preset": "missed"}, "chunk": chunk})
        marks = dict(re.findall(r'cb-mark cb-(\w+)">(Scottish|wildcat)<', html))
        assert marks == {"orange": "Scottish", "green": "wildcat"}


def test_note_appears_when_fewer_than_k_chunks_match():
    assert "Nothing else scores" in render_output(bm25, {"k": 3})
    assert "Nothing else scores" not in render_output(bm25, {"k": 2})


def test_changing_query_reuses_index():
    render_output(bm25, {"library": "One. Two.", "query": "o"})
    miss_count = indexed.cache_info().misses
    render_output(bm25, {"library": "One. Two.", "query": "on"})
    assert indexed.cache_info().misses == miss_count


def test_relevance_falls_back_to_bm25_only_when_memory_text_is_edited():
    assert "BM25" in render_output(memory_stream, {"memories.bus.text": "Walked"})
    assert "BM25" not in render_output(memory_stream, {"memories.bus.importance": 9})


def test_retrieval_uses_question_in_effect_at_that_action():
    log = [["question", {"preset": "family"}], ["k", 1], "retrieve", ["question", "x"], "wait"]
    hours = re.findall(r"(\d+) h\b(?!\))", render_output(memory_stream, {"log": log}))
    assert hours == ["25", "27", "30", "44", "54", "144", "24", "264"]


def test_wait_verdict_reports_no_change_only_if_scores_are_equal(monkeypatch):
    assert "no score moved" in render_output(memory_stream, {"log": ["wait"]})
    monkeypatch.setattr("pysim.models.memory_stream.normalise", list)
    assert "no score moved" not in render_output(memory_stream, {"log": ["wait"]})


def test_verdict_reports_tied_scores():
    log = [[name, 0] for name in ("recency", "importance", "relevance")]
    assert "the order means nothing" in render_output(memory_stream, {"log": log})


@pytest.mark.parametrize(
    ("size", "expected"), [(4, "5 chunks in the library"), (5, "No document has 5 sentences")]
)
def test_overview_explains_chunk_size_larger_than_documents(size, expected):
    assert expected in load_figures("en", "06-retrieval")["anaphora"].render_text({"chunk": size})
