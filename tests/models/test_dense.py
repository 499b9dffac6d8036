import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.bm25 import top
from pysim.models.dense import compute_cosine, fuse

VECTORS = st.lists(st.integers(-9, 9), min_size=3, max_size=3).filter(any)


@given(VECTORS, VECTORS)
def test_cosine_ignores_vector_length(a, b):
    assert compute_cosine(a, b) == pytest.approx(compute_cosine([3 * x for x in b], a))
    assert compute_cosine(a, [-x for x in a]) == pytest.approx(-1)


def test_fuse_ranks_two_second_ranks_above_one_first():
    assert top(fuse([[0, 2], [1, 2]], 4), 4) == [2, 0, 1]


@given(st.permutations(range(6)))
def test_fuse_ignores_empty_ranking(ranking):
    assert top(fuse([[], ranking], 6), 6) == ranking
