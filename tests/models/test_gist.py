from hypothesis import given
from hypothesis import strategies as st

from pysim.models.gist import attention_mask


def format_mask_rows(*sizes):
    return ["".join(str(int(may_read)) for may_read in row) for row in attention_mask(*sizes)]


def test_mask_matches_worked_example():
    assert format_mask_rows(2, 1, 2) == ["10000", "11000", "11100", "00110", "00111"]


def test_mask_is_causal_without_gist_tokens():
    assert format_mask_rows(2, 0, 1) == ["100", "110", "111"]


@given(st.integers(1, 8), st.integers(1, 4), st.integers(1, 5))
def test_later_tokens_attend_to_gists_but_not_prompt(prompt, gists, rest):
    mask = attention_mask(prompt, gists, rest)
    assert all(all(row[:prompt]) for row in mask[prompt : prompt + gists])
    for row in mask[prompt + gists :]:
        assert row[: prompt + gists] == [False] * prompt + [True] * gists
