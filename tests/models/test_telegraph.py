from hypothesis import given
from hypothesis import strategies as st

from pysim.models.telegraph import keep_words

WORDS = ["user", "is", "not", "allergic", "to", "peanuts"]
BITS = [3, 1, 2, 8, 1, 6]


def test_keeping_half_of_words_drops_negation():
    assert [WORDS[index] for index in keep_words(WORDS, BITS, 50)] == [
        "user",
        "allergic",
        "peanuts",
    ]


def test_whitelisted_words_do_not_count_towards_budget():
    assert keep_words(WORDS, BITS, 50, {"not"}) == [0, 2, 3, 5]


def test_keep_words_returns_at_least_one_word_unless_text_is_empty():
    assert keep_words([], [], 50) == []
    assert keep_words(WORDS, BITS, 0) == [3]


@given(st.lists(st.floats(0, 30), min_size=1, max_size=30), st.integers(0, 99))
def test_deleted_words_never_have_more_bits_than_retained_words(bits, percent):
    words = ["word"] * len(bits)
    retained = keep_words(words, bits, percent)
    deleted = [word_bits for index, word_bits in enumerate(bits) if index not in retained]
    assert max(deleted, default=0) <= min(bits[index] for index in retained)
    assert set(retained) <= set(keep_words(words, bits, percent + 1))
