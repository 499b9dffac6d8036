import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.kv_cache import cache_bytes, comparisons, latent_cache_bytes
from pysim.models.long_context import effective_length
from tests.support.course import ROOT


def test_cache_bytes_matches_llama_8b_sizes():
    assert cache_bytes(131_072, 32, 8, 128) == 16 * 2**30
    assert cache_bytes(1_000_000, 32, 8, 128) / 2**30 == pytest.approx(122.0703, abs=1e-4)


def test_latent_cache_stores_one_vector_per_token():
    assert latent_cache_bytes(128_000, 61) / 2**30 == pytest.approx(8.3771, abs=1e-4)


@given(st.integers(1, 2000))
def test_cache_size_is_linear_and_comparisons_are_triangular(tokens):
    assert cache_bytes(2 * tokens, 28, 8, 128) == 2 * cache_bytes(tokens, 28, 8, 128)
    assert comparisons(tokens) == sum(range(tokens + 1))


def test_effective_lengths_match_ruler_publication():
    ruler = json.loads((ROOT / "pysim/data/ruler.json").read_text("utf-8"))
    actual = [
        effective_length(dict(zip(ruler["lengths_k"], model["scores"], strict=True)))
        for model in ruler["models"].values()
    ]
    assert actual == [128, 64, 64, 64, 32, 32, 32, 16, 8]


def test_score_equal_to_pass_mark_fails():
    assert effective_length({4: 85.6}) == 0
