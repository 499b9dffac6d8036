import bm25s
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.bm25 import Index, top, units

ENGLISH = [
    "Leopard cats are small felids native to Taiwan.",
    "They live mainly in low hills.",
    "Black bears prefer high mountain forests.",
    "Boars often raid orchards.",
]
TRADITIONAL = [
    "石虎在本島屬稀有原生貓科動物。",
    "牠們大多分布在淺山一帶。",
    "黑熊棲息於高海拔森林。",
    "山豬常闖進果園。",
]
WORDS = st.sampled_from(["the", "the", "cat", "hill", "石虎", "貓", "淺山地帶", "2026", "café"])
TEXTS = st.lists(WORDS, min_size=1, max_size=12).map(" ".join)


@pytest.mark.parametrize(
    ("texts", "query", "first", "second", "joined"),
    [
        (ENGLISH, "native felids", 2.0939, 0, 1.4667),
        (ENGLISH, "wild feline", 0, 0, 0),
        (ENGLISH, "What lives in low hills?", 0, 3.6119, 2.2000),
        (ENGLISH, "leopard cats habitat", 2.0939, 0, 1.4667),
        (TRADITIONAL, "原生貓科", 3.0983, 0, 2.1523),
        (TRADITIONAL, "野貓", 0, 0, 0),
        (TRADITIONAL, "野生貓", 1.0328, 0, 0.7174),
        (TRADITIONAL, "誰分布在淺山？", 0, 4.7045, 2.8698),
        (TRADITIONAL, "石虎住在哪裡？", 1.0328, 0, 0.7174),
    ],
)
def test_scores_match_worked_examples(texts, query, first, second, joined):
    assert Index(texts).scores(query) == pytest.approx([first, second, 0, 0], abs=5e-5)
    joined_index = Index([" ".join(texts[:2]), *texts[2:]])
    assert joined_index.scores(query) == pytest.approx([joined, 0, 0], abs=5e-5)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("貓 2024 ＡＩ GPT-4 café", ["貓", "2024", "ai", "gpt", "4", "café"]),
        ("cafe\u0301 Кошка ΓΆΤΑ snake_case", ["café", "кошка", "γάτα", "snake", "case"]),
        ("हिन्दी भाषा, שָׁלוֹם", ["हिन्दी", "भाषा", "שָׁלוֹם"]),
        ("KV快取，𨋢門", ["kv", "快取", "𨋢門"]),
        ("⼈⼝", ["人口"]),  # radicals, as text copied from a PDF has them
        ("👩‍👩‍👧 ❤️ \ud800 …", []),
    ],
)
def test_units_tokenizes_any_script(text, expected):
    assert units(text) == expected


@given(st.lists(TEXTS, min_size=1, max_size=30), TEXTS, st.floats(0, 3), st.floats(0, 1))
def test_scores_match_bm25s_library(texts, query, k1, b):
    reference = bm25s.BM25(method="lucene", k1=k1, b=b, dtype="float64")
    reference.index([units(text) for text in texts], show_progress=False)
    expected = reference.get_scores(list(dict.fromkeys(units(query)))) * (k1 + 1)
    assert Index(texts, k1, b).scores(query) == pytest.approx(list(expected))


@given(st.lists(TEXTS, max_size=30), TEXTS)
def test_shares_sum_to_score(texts, query):
    index = Index(texts)
    totals = [sum(index.shares(query, position).values()) for position in range(len(texts))]
    assert index.scores(query) == pytest.approx(totals)


@given(st.lists(st.text(), max_size=5), st.text())
def test_scores_returns_one_nonnegative_float_per_text(texts, query):
    scores = Index(texts).scores(query)
    assert len(scores) == len(texts)
    assert all(isinstance(score, float) and score >= 0 for score in scores)


def test_scores_ignores_repeated_units_and_previous_queries():
    index = Index(ENGLISH)
    first = index.scores("cats in hills")
    assert index.scores("cats cats in hills") == first
    assert index.scores("cats in hills") == first


def test_top_excludes_zero_scores():
    assert top(Index(ENGLISH).scores("cats in hills"), 4) == [1, 0]
