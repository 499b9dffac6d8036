import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models.forgetting import ebbinghaus, exponential, power_law, typical_miss

MINUTES = [20, 64, 526, 1440, 2880, 8640, 44640]
POINTS = list(zip(MINUTES, [58.2, 44.2, 35.8, 33.7, 27.8, 25.4, 21.1], strict=True))


def test_ebbinghaus_formula_matches_expected_values():
    expected = [56.97, 46.77, 34.49, 30.41, 28.06, 24.92, 21.23]
    assert [ebbinghaus(minutes) for minutes in MINUTES] == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("curve", "expected_error"),
    [
        (ebbinghaus, 1.73),
        (lambda minutes: power_law(minutes, 82.47, 0.1311), 1.91),
        (lambda minutes: exponential(minutes, 100, 62), 25.51),
    ],
)
def test_typical_miss_matches_worked_examples(curve, expected_error):
    assert typical_miss(curve, POINTS) == pytest.approx(expected_error, abs=0.01)


@given(st.floats(1, 10_000))
def test_only_power_law_decay_slows_with_age(age):
    def compute_hourly_retention(curve, rate, minutes):
        return curve(minutes + 60, 100, rate) / curve(minutes, 100, rate)

    assert compute_hourly_retention(exponential, 500, age) == pytest.approx(
        compute_hourly_retention(exponential, 500, 2 * age)
    )
    assert compute_hourly_retention(power_law, 0.2, age) < compute_hourly_retention(
        power_law, 0.2, 2 * age
    )
