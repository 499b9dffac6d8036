import re
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysim.kit import Figure, paint
from pysim.models.whiteboard import (
    CODE,
    MEMORY_FILE,
    MESSAGE,
    REPLY,
    REPORT,
    SYSTEM,
    Board,
    total,
    working_session,
)
from pysim.widgets.board_cost import whiteboard_cost
from pysim.widgets.board_log import ADDITIONS, INITIAL_STATE, SIZES, advance_state, replay
from pysim.widgets.board_picture import GROUP_COUNT, KINDS, format_percent_full
from pysim.widgets.board_words import MAX_LINES, item_lines
from pysim.widgets.compaction import compaction
from pysim.widgets.whiteboard import whiteboard
from pysim.widgets.whiteboard_teaser import whiteboard_teaser

ACTIONS = [
    *("report", "turns", "fill", "repeat", "compact", "clear"),
    *(["add", name] for name in ADDITIONS),
    *(["size", size] for size in SIZES),
    *([switch, is_on] for switch in ("file", "auto") for is_on in (True, False)),
    *(["trigger", 50], ["keep", 0], ["keep", 50], ["summary", 50], ["custom", "白板 board"]),
]


def render_widget(widget, *log, **state):
    return Figure(widget).render({"log": list(log), **state}).markup


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(ACTIONS), max_size=40))
def test_log_replay_is_deterministic_and_preserves_board_invariants(log):
    actions = Figure(compaction).parse_arguments({"log": log})["log"]
    assert replay(actions) == reduce(advance_state, actions, INITIAL_STATE)
    board = replay(actions).session.board
    assert board.used == total(board.items)
    assert board.items[0] == SYSTEM
    has_file = dict(actions)["file"]
    assert board.items.count(MEMORY_FILE) == has_file
    assert render_widget(compaction, *log) == render_widget(compaction, *log)


def test_default_board_shows_initial_usage():
    assert "2,060 of 128,000 tokens" in render_widget(whiteboard)


def test_block_tooltip_has_position_kind_and_tokens():
    assert 'data-tip="Item 4: Document, 1,748 tokens"' in render_widget(
        whiteboard, ["add", "report"]
    )


def test_many_items_are_grouped_into_few_blocks_with_same_total_width():
    html = render_widget(
        whiteboard, ["size", "1000000"], *[["add", "message"], ["add", "reply"]] * 1_000
    )
    widths = [float(width) for width in re.findall(r"left:[\d.]+%;width:([\d.]+)%", html)]
    assert len(widths) <= 2 * GROUP_COUNT
    assert sum(widths) == pytest.approx(50.206, abs=0.02)


def test_grouped_block_widths_approximate_tokens_per_kind():
    log = [["size", "1000000"], "fill"]
    items = replay(Figure(whiteboard).parse_arguments({"log": log})["log"]).session.board.items
    blocks = re.findall(
        r'<i class="(.*?) cb-gap" style=".*?width:([\d.]+)%', render_widget(whiteboard, *log)
    )
    for kind, (_label, hue, striped) in KINDS.items():
        rendered_width = sum(
            float(width) for style, width in blocks if style == paint(hue, striped)
        )
        expected_width = total([item for item in items if item.kind == kind]) / 10_000
        assert rendered_width == pytest.approx(expected_width, abs=75 / GROUP_COUNT)


def test_rejection_message_gives_required_and_free_tokens():
    html = render_widget(whiteboard, ["size", "32000"], "fill", ["add", "paper"])
    assert "it needs 15,000 tokens" in html and "Tokens still free: 8,000." in html


def test_custom_text_size_is_estimated_and_blank_text_is_ignored():
    assert "“Hello, world” (size estimated), 3 tokens" in render_widget(
        whiteboard, ["custom", "Hello, world"]
    )
    assert render_widget(whiteboard, ["custom", " \n"]) == render_widget(whiteboard)


def test_selecting_kind_outlines_its_blocks():
    assert render_widget(whiteboard, "turns", outline="reply").count("cb-outlined") == 10


@pytest.mark.parametrize(
    ("used", "expected"),
    [(489, "48%"), (499, "49.9%"), (505, "50.5%"), (799, "79.9%"), (800, "80.0%"), (999, "99%")],
)
def test_percentages_are_floored(used, expected):
    assert format_percent_full(Board(10_000, (), used * 10 + 9)) == expected


def test_more_than_four_dialogue_items_are_listed_as_turns():
    assert len(item_lines([MESSAGE, REPLY] * 2)) == 4
    assert item_lines([REPLY, *[MESSAGE, REPLY] * 2, REPORT, REPORT, CODE]) == [
        ("2 turns of dialogue", 1_440),
        ("Document × 2", 3_496),
        ("Code", 2_400),
    ]


def test_item_lines_limits_line_count_and_preserves_total():
    lines = item_lines(working_session(750_000))
    assert len(lines) == MAX_LINES
    assert sum(tokens for _name, tokens in lines) == 750_000


def test_cost_uses_edited_price():
    assert "¥2.06" in render_widget(whiteboard_cost, **{"flash.any.fresh": 1000})


def test_teaser_drops_allergy_within_two_actions():
    assert "can still see" in render_widget(whiteboard_teaser, "paste")
    assert "was erased" in render_widget(whiteboard_teaser, "paste", "paste")
    assert "was erased" in render_widget(whiteboard_teaser, "search")
