import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysim.models import harness, whiteboard
from pysim.models.pricing import Tier, input_cost
from pysim.models.whiteboard import MESSAGE, PAPER, REPORT


def test_send_rejects_oversized_item_and_preserves_board():
    full = harness.send(harness.new_session(32_000), [PAPER])
    rejected = harness.send(full, [PAPER])
    assert rejected.board == full.board
    assert rejected.events[-1].what == "refused"


def test_send_accepts_item_that_fits_exactly():
    assert harness.send(harness.new_session(2_120), [MESSAGE]).board.used == 2_120


def test_overfull_board_retains_items_and_rejects_new_ones():
    session = harness.resize(harness.send(harness.new_session(128_000), [PAPER] * 3), 32_000)
    assert session.board.used == 47_060
    assert harness.send(session, [MESSAGE]).events[-1].what == "refused"


def test_memory_file_is_restored_at_original_index():
    session = harness.send(harness.new_session(32_000), [REPORT])
    without_file = harness.switch_file(session, False)
    assert without_file.board.used == session.board.used - 500
    assert harness.switch_file(without_file, True).board == session.board


@pytest.mark.parametrize(("reports", "score"), [(0, 100), (14, 23.525), (17, 20)])
def test_visibility_matches_worked_examples(reports, score):
    board = harness.send(harness.new_session(32_000), [REPORT] * reports).board
    assert whiteboard.visibility(whiteboard.tokens_after_instruction(board), 32_000) == score


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(0, 750_000))
def test_working_session_has_requested_size(tokens):
    assert whiteboard.total(whiteboard.working_session(tokens)) == tokens


@pytest.mark.parametrize(
    ("turns", "is_cached", "cost"),
    [(1, False, 0.026532), (1, True, 0.00053064), (20, False, 0.53064), (20, True, 0.0106128)],
)
def test_input_cost_matches_worked_examples(turns, is_cached, cost):
    assert input_cost(26_532, [Tier(1_000_000, 1, 0.02)], turns, is_cached) == pytest.approx(cost)


def test_tier_price_applies_to_entire_request():
    tiers = [Tier(32_000, 1, 0), Tier(256_000, 2, 0)]
    costs = [input_cost(tokens, tiers) for tokens in (32_000, 32_001, 300_000)]
    assert costs == [0.032, 0.064002, 0.6]
