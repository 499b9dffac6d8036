import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.chunking import MAX_SENTENCE_LENGTH, Chunk, chunks, lost_pronoun


@pytest.mark.parametrize(
    ("library", "expected"),
    [
        ("It costs 3.5 pounds. Why? No end", ["It costs 3.5 pounds.", "Why?", "No end"]),
        ("She said “Go.” He went.", ["She said “Go.”", "He went."]),
        ("他說：「走吧。」真的？！好。", ["他說：「走吧。」", "真的？！", "好。"]),
        ("A line that\nwraps. Next.", ["A line that\nwraps.", "Next."]),
        (" \n\n\n", []),
    ],
)
def test_chunks_splits_at_sentence_boundaries(library, expected):
    assert [chunk.text for chunk in chunks(library, 1)] == expected


@pytest.mark.parametrize("separator", ["\n\n", "\r\n\r\n", "\n \t\n", "\n\u3000\n", "\n\n\n\n\n"])
def test_chunk_never_spans_two_documents(separator):
    actual = list(chunks(f"A. B. C.{separator}D.", 2))
    assert actual == [Chunk("A. B.", 0, 0, 2), Chunk("C.", 0, 2, 1), Chunk("D.", 1, 0, 1)]


@given(st.text("ab .!。」\n"), st.integers(1, 6))
def test_chunks_preserves_all_non_whitespace(library, size):
    joined = "".join(chunk.text for chunk in chunks(library, size))
    assert "".join(joined.split()) == "".join(library.split())


@pytest.mark.parametrize("fragment", ["a", "word ", "貓", "。", ".)"])
def test_chunks_limits_sentence_length(fragment):
    lengths = [len(chunk.text) for chunk in chunks(fragment * 5000, 1)]
    assert max(lengths) < MAX_SENTENCE_LENGTH + 10


@pytest.mark.parametrize(
    ("chunk", "retrieved", "expected"),
    [
        (Chunk("They sleep.", 0, 1, 1), [5], "They"),
        (Chunk("牠們睡了。", 0, 1, 1), [5], "牠們"),
        (Chunk("They sleep.", 0, 1, 1), [5, 4], None),
        (Chunk("It is raining.", 1, 0, 1), [5], None),
        (Chunk("Hedgehogs sleep.", 0, 1, 1), [5], None),
    ],
)
def test_lost_pronoun_is_reported_only_if_previous_chunk_is_not_retrieved(
    chunk, retrieved, expected
):
    assert lost_pronoun(chunk, 5, retrieved) == expected
