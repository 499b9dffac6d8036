import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.memory_stream import Memory, Parts, best, refresh, score

MEMORIES = [Memory("a", 2, -1), Memory("b", 8, -24), Memory("c", 10, -168)]
RELEVANCES = [0.2, 0.9, 0.5]
STREAMS = st.lists(
    st.builds(Memory, st.just(""), st.integers(1, 10), st.integers(-500, 0)), max_size=8
)


def test_score_matches_worked_example():
    scores = score(MEMORIES, RELEVANCES, 0)
    expected = [(1, 0, 0), (0.8080, 0.75, 1), (0, 1, 0.4286)]
    assert scores == [pytest.approx(parts, abs=5e-5) for parts in expected]
    assert [parts.total() for parts in scores] == pytest.approx([1, 2.5580, 1.4286], abs=5e-5)
    assert best(scores, 2) == [1, 2]


def test_each_single_weight_ranks_different_memory_first():
    single_weights = [Parts(1, 0, 0), Parts(0, 1, 0), Parts(0, 0, 1)]
    assert [best(score(MEMORIES, RELEVANCES, 0, weights), 1) for weights in single_weights] == [
        [0],
        [2],
        [1],
    ]


def test_recency_is_measured_from_last_retrieval():
    refreshed = refresh(MEMORIES, [2], 0)
    assert refreshed[:2] == MEMORIES[:2]
    assert score(refreshed, RELEVANCES, 5)[2].recency == 1


@given(STREAMS, st.floats(0.95, 1))
def test_score_components_are_between_zero_and_their_weight(memories, decay):
    weights = Parts(0.5, 2, 3)
    scores = score(memories, range(len(memories)), 0, weights, decay)
    assert len(scores) == len(memories)
    for parts in scores:
        assert all(0 <= part <= weight for part, weight in zip(parts, weights, strict=True))


@given(STREAMS, st.integers(0, 5000))
def test_elapsed_time_alone_changes_no_score(memories, hours):
    relevances = range(len(memories))
    later = score(memories, relevances, hours)
    assert score(memories, relevances, 0) == [pytest.approx(parts, abs=1e-9) for parts in later]
