import inspect
import re

import pytest

from pysim.models import overflow
from pysim.models.overflow import request
from pysim.models.whiteboard import total

CHAPTER = "03-full-window"
KEPT, LOST = "Passphrase kept", "Passphrase lost"


def test_figure_reproduces_experiment_at_4096_tokens(figure):
    placed = figure(CHAPTER, "passphrase")
    assert placed.has_message(
        "2. Read: {tokens} tokens. Messages dropped: {n}", tokens="4,086", n=13
    )
    assert placed.has_message("3. Written: {tokens} tokens. Discarded: {n}", tokens=52, n="2,045")
    assert placed.has_message(LOST) and placed.has_message("System prompt lost")
    assert placed.has_message("Ends with: {reason}", reason="stop")


def test_dropping_six_turns_does_not_free_enough_tokens():
    assert (total(request(12)) - 4_096, total(request(12)[1:13])) == (2_504, 2_489)
    assert total(request(9)) <= 4_096 < total(request(10))


@pytest.mark.parametrize(("window", "expected"), [(6_144, LOST), (8_192, KEPT), (32_768, KEPT)])
def test_passphrase_requires_window_of_8192_tokens(figure, window, expected):
    assert figure(CHAPTER, "passphrase").has_message(expected, {"window": window})


def test_suggested_edit_retains_passphrase(figure, monkeypatch):
    placed = figure(CHAPTER, "passphrase")
    old, new = re.findall(r"`(message\.[^`]+)`", placed.prose)
    edited = dict(vars(overflow))
    exec(inspect.getsource(overflow.truncate).replace(old, new), edited)
    monkeypatch.setattr(overflow, "truncate", edited["truncate"])
    assert placed.has_message(KEPT)


def test_disabling_shift_or_truncate_reports_overflow(figure):
    placed = figure(CHAPTER, "switches")
    assert placed.has_message(
        "The answer breaks off after {n} tokens, and says so.", {"shift": False}, n=10
    )
    assert "length" in placed.render_text({"shift": False})
    assert placed.has_message("Ends with: {reason}", {"truncate": False}, reason="error")


def test_hosted_model_rejects_request_regardless_of_toggles(figure):
    placed = figure(CHAPTER, "switches")
    hosted = placed.render_text({"runtime": "hosted"})
    assert "HTTP 400" in hosted
    assert placed.render_text({"runtime": "hosted", "truncate": False, "shift": False}) == hosted


def test_long_answer_overflows_window_that_fits_request(figure):
    placed, state = figure(CHAPTER, "switches"), {"window": 8_192, "answer": 2_000}
    assert placed.has_message(
        "The model reads the passphrase, then loses it mid-answer, with no error.", state
    )
    hosted = state | {"runtime": "hosted"}
    assert placed.has_message(KEPT, hosted) and "1,592" in placed.render_text(hosted)


def test_doubling_input_doubles_short_wait_and_nearly_triples_long_wait(figure):
    chart = figure(CHAPTER, "waiting")

    def get_wait_seconds(tokens):
        return float(re.findall(r"\d+\.\d", chart.render_text({"tokens": tokens}))[-1])

    assert get_wait_seconds(4_000) / get_wait_seconds(2_000) == pytest.approx(2, abs=0.2)
    assert 2.7 < get_wait_seconds(32_000) / get_wait_seconds(16_000) < 3


def test_billed_tokens_are_nearly_five_times_conversation_length(figure):
    bill = figure(CHAPTER, "bill")
    for number in ("6,600", "31,524", "4.8"):
        assert number in bill.render_text() and number in bill.prose
