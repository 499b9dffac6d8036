import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysim.models import compaction, harness
from pysim.models.compaction import USER_KINDS, Rules
from pysim.models.whiteboard import (
    MEMORY_FILE,
    MESSAGE,
    PAPER,
    REPLY,
    REPORT,
    SYSTEM,
    Item,
    board_of,
    total,
)

deterministic = settings(derandomize=True, max_examples=80, deadline=None)
KINDS = (*USER_KINDS, "reply", "instruction", "summary")
sessions = st.builds(
    lambda size, items, rules: harness.Session(
        board_of(size, [SYSTEM, MEMORY_FILE, *items]), rules
    ),
    st.sampled_from([32_000, 128_000]),
    st.lists(st.builds(Item, st.sampled_from(KINDS), st.integers(1, 9_000)), max_size=20),
    st.builds(Rules, st.integers(50, 100), st.integers(0, 50), st.integers(1, 50)),
)


def create_session(*items, automatic=False):
    session = harness.new_session(32_000)._replace(is_automatic=automatic)
    for item in items:
        session = harness.send(session, [item])
    return session


def get_item_sizes(session):
    return [item.tokens for item in session.board.items]


def get_event_types(session):
    return [event.what for event in session.events]


def test_fourteenth_report_triggers_compaction():
    assert create_session(*[REPORT] * 13, automatic=True).board.used == 24_784
    session = create_session(*[REPORT] * 14, automatic=True)
    assert get_item_sizes(session) == [1_500, 500, 2_315, 1_748, 1_748, 1_748]
    (loss,) = session.losses
    assert (loss.before, total(loss.items), loss.after) == (26_532, 19_288, 9_559)
    assert session.instruction_fate == "compacted"


def test_repeated_compaction_shrinks_summary_to_minimum():
    session, summaries = create_session(*[REPORT] * 14), []
    for _ in range(4):
        session = harness.compact(session)
        summaries.append(get_item_sizes(session)[2])
    assert summaries == [2_315, 278, 40, 40]
    assert get_event_types(session)[-1] == "skipped"
    assert session.losses[-1].items == [Item("summary", 278)]


@pytest.mark.parametrize(("merged", "size"), [(100, 40), (30, 30), (0, 0), (1_004, 120)])
def test_summary_size_matches_worked_examples(merged, size):
    assert compaction.summary_size(merged) == size


def test_summary_size_rounds_half_up():
    assert compaction.summary_size(425, Rules(summary_percent=10)) == 43


def test_plan_keeps_last_turn_when_keep_percent_is_zero():
    plan = compaction.plan([REPORT, MESSAGE, REPLY, REPLY], 32_000, Rules(keep_percent=0))
    assert plan.kept == [MESSAGE, REPLY, REPLY]


def test_plan_keeps_nothing_without_user_items():
    assert compaction.plan([REPLY, REPLY], 32_000, Rules(keep_percent=0)).kept == []


def test_compact_reports_large_kept_item_as_obstacle():
    assert harness.compact(create_session(REPORT, PAPER)).events[-1].obstacle == PAPER
    assert harness.compact(create_session(*[REPORT] * 14)).events[-1].obstacle is None


def test_send_compacts_before_rejecting_item():
    session = create_session(*[REPORT] * 13, PAPER, automatic=True)
    assert get_event_types(session)[-2:] == ["compacted", "added"]


def test_skipped_compaction_is_recorded_once_per_change():
    session = harness.clear(create_session(automatic=True))
    for item in (Item("document", 29_000), REPORT, REPORT):
        session = harness.send(session, [item])
    assert get_event_types(session) == ["cleared", "added", "skipped", "refused", "refused"]
    assert get_event_types(harness.switch_file(session, False))[-2:] == ["file", "skipped"]


def test_shrinking_board_triggers_one_compaction():
    session = harness.send(harness.new_session(128_000), [REPORT] * 30)
    session = harness.resize(session._replace(is_automatic=True), 32_000)
    assert get_event_types(session) == ["added", "resized", "compacted"]


@deterministic
@given(sessions)
def test_compaction_never_grows_board_or_changes_pinned_items(session):
    after = harness.compact(session)
    assert after.board.items[:2] == (SYSTEM, MEMORY_FILE)
    assert after.board.used == total(after.board.items)
    assert after.board == session.board or after.board.used < session.board.used


@deterministic
@given(sessions)
def test_plan_keeps_last_turn_and_minimal_preceding_items(session):
    size, items, _used = session.board
    plan = compaction.plan(items, size, session.rules)
    assert (*plan.pinned, *plan.merged, *plan.kept) == items
    keep_tokens = session.rules.keep_percent * size / 100
    assert not plan.merged or total(plan.kept) >= keep_tokens
    last_turn = items[compaction.last_turn_start(items) :]
    assert len(plan.kept) >= len(last_turn)
    assert len(plan.kept) == len(last_turn) or total(plan.kept[1:]) < keep_tokens


@deterministic
@given(sessions)
def test_clear_keeps_only_pinned_items(session):
    assert harness.clear(session).board.items == (SYSTEM, MEMORY_FILE)
