import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.optical import precision_at, stored_tokens
from pysim.widgets.optical import PUBLISHED

SERIES = PUBLISHED.json()["precision"]


def test_stored_tokens_matches_published_modes():
    ages = (0, 1, 2, 3, 6, 7, 13, 14, 99)
    assert [stored_tokens(1000, age) for age in ages] == [
        1000,
        400,
        400,
        256,
        256,
        100,
        100,
        64,
        64,
    ]


def test_precision_at_reproduces_all_published_points():
    points = [(series, point) for series in SERIES.values() for point in series]
    assert len(points) == 14
    for series, (ratio, precision) in points:
        assert precision_at(ratio, series) == pytest.approx(precision)


@pytest.mark.parametrize(("tokens", "ratio"), [("100", 6.6), ("100", 12.7), ("64", 10), ("64", 20)])
def test_precision_at_returns_none_outside_series(tokens, ratio):
    assert precision_at(ratio, SERIES[tokens]) is None


@given(st.integers(400, 5000), st.integers(0, 40))
def test_stored_tokens_never_increases_with_age(tokens, age):
    assert stored_tokens(tokens, age + 1) <= stored_tokens(tokens, age)
