import gettext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysim.kit import Action, Figure, Replay, actions, button, slider, widget
from pysim.kit.controls.actions import Button
from pysim.kit.controls.base import ControlValueError
from pysim.kit.i18n import language, use_language
from pysim.kit.replay import CHECKPOINT_INTERVAL

edits = st.lists(st.tuples(st.integers(0, 80), st.lists(st.integers(0, 2), max_size=70)))


def create_recording_replay():
    steps = []
    return Replay((), lambda state, action: steps.append(action) or (*state, action)), steps


def create_counter_figure():
    @widget("Counter")
    def counter_widget(log=actions(tap=button("Tap"), by=slider("By", 0, 2))):
        return len(log)

    return Figure(counter_widget)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(edits)
def test_replay_result_is_independent_of_earlier_logs(edits):
    replay, figure, log = create_recording_replay()[0], create_counter_figure(), []
    for prefix_length, appended_values in edits:
        log[prefix_length:] = [["by", value] for value in appended_values]
        parsed = figure.parse_arguments({"log": log})["log"]
        assert parsed == (Action("by", 0), *(Action(*entry) for entry in log))
        assert replay(parsed) == parsed


def test_replay_takes_one_step_for_append_and_few_for_undo():
    replay, steps = create_recording_replay()
    replay(range(2_000))
    steps.clear()
    replay(range(2_001))
    assert steps == [2_000]
    steps.clear()
    replay(range(1_999))
    assert len(steps) < CHECKPOINT_INTERVAL


def test_actions_parse_only_new_log_entries(monkeypatch):
    figure, parsed = create_counter_figure(), []
    figure.render({"log": ["tap"] * 2_000})
    monkeypatch.setattr(Button, "parse", lambda _self, stored_value: parsed.append(stored_value))
    figure.render({"log": ["tap"] * 2_001})
    assert len(parsed) == 1


def test_exception_preserves_replay_and_parse_caches():
    replay, figure = Replay(0, lambda state, number: state + 6 // number), create_counter_figure()
    with pytest.raises(ZeroDivisionError):
        replay([1, 2, 0])
    assert replay([1, 2, 3]) == 11
    for _ in range(2):
        with pytest.raises(ControlValueError, match="no action “jump”"):
            figure.render({"log": ["tap", "jump"]})


def test_replay_discards_checkpoints_when_language_changes():
    replay = Replay("", lambda _state, _action: language())
    assert replay(["tap"]) == "en"
    with use_language("zh-Hant", gettext.NullTranslations()):
        assert replay(["tap"]) == "zh-Hant"
