from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.models import loftus


def test_verb_for_seat_assigns_45_seats_to_five_equal_groups():
    assert Counter(map(loftus.verb_for_seat, range(1, 46))) == dict.fromkeys(loftus.VERBS, 9)


def test_chi_square_matches_published_glass_result():
    statistic = loftus.chi_square([16, 7, 6], 50)
    assert statistic == pytest.approx(7.78, abs=0.005)
    assert loftus.p_value_for_three_groups(statistic) == pytest.approx(0.0204, abs=0.00005)


@given(st.integers(0, 50))
def test_chi_square_is_zero_for_identical_groups(yes_count):
    assert loftus.chi_square([yes_count] * 3, 50) == 0


@given(st.lists(st.integers(0, 50), min_size=3, max_size=3))
def test_chi_square_is_symmetric_in_yes_and_no(counts):
    no_counts = [50 - yes_count for yes_count in counts]
    assert loftus.chi_square(no_counts, 50) == pytest.approx(loftus.chi_square(counts, 50))


@pytest.mark.parametrize(
    "text", ["30 42.5", " 30,42.5, ", "30\t42.5\n", "３０，４２．５", "30、42。5"]
)
def test_read_estimates_accepts_common_separators_and_full_width_digits(text):
    assert loftus.read_estimates(text) == [30, 42.5]


@pytest.mark.parametrize("entry", ["fast", "-5", "nan", "1e2", "3040", "30-40", "🚗"])
def test_read_estimates_raises_error_with_invalid_entry(entry):
    with pytest.raises(ValueError, match=entry):
        loftus.read_estimates(f"30 {entry} 40")
