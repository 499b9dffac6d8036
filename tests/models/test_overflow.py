import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysim.models.long_input import TIMINGS, first_token_seconds
from pysim.models.overflow import ANSWER_TOKENS, Message, left_in_view, request, respond, truncate

LAST_REQUEST = request(12)


def sum_tokens(messages):
    return sum(message.tokens for message in messages)


def test_twelve_requests_send_31524_tokens():
    assert sum(sum_tokens(request(turn)) for turn in range(1, 13)) == 31_524


def test_respond_reproduces_classroom_experiment():
    outcome = respond(LAST_REQUEST, ANSWER_TOKENS, 4_096)
    assert len(LAST_REQUEST) - len(outcome.read) == 13
    assert outcome.read[:2] == [Message("system", 20), Message("reply", 641, 7)]
    assert sum_tokens(outcome.read) == 4_086
    assert (outcome.discarded, outcome.written, outcome.stop) == (2_045, 10 + 42, "stop")
    assert left_in_view(outcome)[0] == Message("system", 4)


def test_large_window_retains_all_messages():
    outcome = respond(LAST_REQUEST, ANSWER_TOKENS, 32_768)
    assert left_in_view(outcome) == [*LAST_REQUEST, Message("answer", 52)]


def test_overflow_is_reported_when_truncate_or_shift_is_disabled():
    assert respond(LAST_REQUEST, 52, 4_096, may_truncate=False).stop == "error"
    stopped = respond(LAST_REQUEST, 52, 4_096, may_shift=False)
    assert (stopped.stop, stopped.written, stopped.discarded) == ("length", 10, 0)


def test_respond_shifts_minimum_number_of_times():
    discarded = [
        respond(LAST_REQUEST, answer, 4_096).discarded for answer in (10, 11, 2_055, 2_056)
    ]
    assert discarded == [0, 2_045, 2_045, 4_090]


def test_truncate_matches_worked_example():
    messages = [Message("system", 10), *(Message("message", n) for n in (30, 30, 30, 25, 10))]
    assert [message.tokens for message in truncate(messages, 100)] == [10, 30, 25, 10]
    oversized = [Message("system", 10), Message("message", 200)]
    assert truncate(oversized, 100) == oversized
    assert truncate([], 100) == []


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 12), st.integers(1, 5_000), st.integers(64, 9_000), st.booleans())
def test_respond_conserves_tokens_and_respects_window(turn, answer, window, may_shift):
    messages = request(turn)
    outcome = respond(messages, answer, window, may_shift=may_shift)
    assert outcome.read == [messages[0], *messages[len(messages) - len(outcome.read) + 1 :]]
    remaining = sum_tokens(left_in_view(outcome))
    assert remaining == sum_tokens(outcome.read) + outcome.written - outcome.discarded <= window


@pytest.mark.parametrize(("tokens", "seconds"), TIMINGS)
def test_fitted_curve_is_within_five_percent_of_timings(tokens, seconds):
    assert first_token_seconds(tokens) == pytest.approx(seconds, rel=0.05)
