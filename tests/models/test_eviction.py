import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.eviction import keep_tokens

ATTENTION = [9, 1, 1, 1, 7, 1, 5, 1, 2, 1, 1, 1]
EXPECTED_POSITIONS = {
    "window": [6, 7, 8, 9, 10, 11],
    "streaming": [0, 1, 2, 3, 10, 11],
    "h2o": [0, 4, 6, 9, 10, 11],
}


@pytest.mark.parametrize("policy", EXPECTED_POSITIONS)
def test_keep_tokens_matches_worked_example(policy):
    assert keep_tokens(policy, ATTENTION, 6) == EXPECTED_POSITIONS[policy]


def test_whitelist_counts_towards_budget():
    assert keep_tokens("window", ATTENTION, 6, [2, 3]) == [2, 3, 8, 9, 10, 11]


def test_unknown_policy_raises_error_with_its_name():
    with pytest.raises(ValueError, match="lru"):
        keep_tokens("lru", ATTENTION, 6)


@given(
    st.sampled_from(list(EXPECTED_POSITIONS)),
    st.lists(st.floats(0, 9), max_size=30),
    st.integers(0, 40),
)
def test_keep_tokens_fills_but_never_exceeds_budget(policy, attention, budget):
    whitelist = range(len(attention))[5:8]
    retained = keep_tokens(policy, attention, budget, whitelist)
    assert len(set(retained)) == len(retained) == min(budget, len(attention))
    assert set(retained) <= set(range(len(attention)))
    assert budget < len(whitelist) or set(whitelist) <= set(retained)
