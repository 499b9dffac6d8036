import re

import pytest

from pysim.models import compaction
from pysim.models.whiteboard import INSTRUCTION, PINNED, REPORT
from pysim.widgets.board_log import replay

CHAPTER = "04-compaction"
RETRY = "Next step: try the contact page again, to find where orders go."


def replay_session(placed, *log):
    return replay(placed.parse_arguments({"log": list(log)})["log"]).session


def test_fourteenth_report_compacts_eleven_reports_and_instruction(figure):
    board = figure(CHAPTER, "compacting")
    assert board.has_message("No losses yet.") and "24,784" in board.render_text()
    after = board.render_text({"log": ["report"]})
    for expected in ("26,532 → 9,559", "2,315", "× 11", "5,244"):
        assert expected in after
    assert board.has_message("Opening instruction", {"log": ["report"]})


def test_instruction_pin_is_removed_by_compaction(figure):
    board = figure(CHAPTER, "compacting")
    assert "cb-pin" in board.render_html() and "cb-pin" not in board.render_html(
        {"log": ["report"]}
    )


def test_loss_list_shows_summary_shrinking_to_40_tokens(figure):
    board, state = figure(CHAPTER, "compacting"), {"log": ["report", *["compact"] * 3]}
    for size in ("2,315", "278", "40"):
        assert board.has_message("Replaced by a summary of {tokens} tokens", state, tokens=size)
    assert board.has_message(
        "Not compacted: a summary would be no shorter than what it replaces.", state
    )


def test_pinned_instruction_is_not_summarised(figure, monkeypatch):
    size, items, _used = replay_session(figure(CHAPTER, "compacting")).board
    assert INSTRUCTION in compaction.plan(items, size).merged
    monkeypatch.setattr(compaction, "PINNED", (*PINNED, "instruction"))
    assert INSTRUCTION not in compaction.plan(items, size).merged


def test_large_last_item_limits_compaction_saving(figure):
    board, log = figure(CHAPTER, "compacting"), ["clear", "report", ["add", "paper"], "compact"]
    event = replay_session(board, *log).events[-1]
    assert 0.9 < event.after / event.before < 1
    obstacle = "One recent item of {tokens} tokens has to stay whole."
    assert board.has_message(obstacle, {"log": log}, tokens="15,000")


def test_higher_keep_percent_triggers_next_compaction_sooner(figure):
    board, log = figure(CHAPTER, "compacting"), [["keep", 50], "report"]
    assert replay_session(board, *log).board.items.count(REPORT) == 10
    assert "63%" in board.render_text({"log": log}) and "63%" in board.prose
    assert [len(replay_session(board, *log, *["report"] * n).losses) for n in (3, 4)] == [1, 2]


@pytest.mark.parametrize(("action", "word"), [("compact", "summarised"), ("clear", "wiped off")])
def test_status_replaces_score_when_instruction_is_removed(figure, action, word):
    panel = figure(CHAPTER, "instruction-fate")
    assert " 28 " in panel.render_text()
    assert panel.has_message(word, {"log": [action]})
    assert not re.search(r"\d", panel.render_text({"log": [action]}))


@pytest.mark.parametrize(("log", "price"), [([], "0.640"), (["report"], "0.191"), ([], "0.0947")])
def test_twenty_turn_cost_matches_chapter(figure, log, price):
    cost = figure(CHAPTER, "carrying-on")
    assert f"¥{price}" in cost.render_text({"log": log}) and f"¥{price}" in cost.prose


def test_cached_full_board_is_cheaper_than_uncached_new_chat(figure):
    prices = re.findall(r"¥([\d.]+)", figure(CHAPTER, "carrying-on").render_text())
    _full, full_cached, _this, _this_cached, new_chat, _new_cached = map(float, prices[2:8])
    assert full_cached < new_chat


def find_deleted_lines(placed, state):
    return re.findall(r"<del>(.*?)</del>", placed.render_html({"check": True} | state))


def test_check_removes_address_and_changes_next_step(figure):
    check = figure(CHAPTER, "sources")
    assert not check.has_message(RETRY) and check.has_message(RETRY, {"check": True})
    assert find_deleted_lines(check, {}) == [check.parse_arguments()["lines"]["address"]["text"]]


def test_invented_line_is_unmarked_before_check(figure):
    check = figure(CHAPTER, "sources")
    assert "cb-warning" not in check.render_html() and "<del>" not in check.render_html()


def test_line_with_changed_number_has_no_source(figure):
    check = figure(CHAPTER, "sources")
    line = check.parse_arguments()["lines"]["copies"]["text"].replace("40", "400")
    assert line in find_deleted_lines(check, {"lines.copies.text": line})


def test_check_does_not_detect_negation(figure):
    check = figure(CHAPTER, "sources")
    (line,) = re.findall(r'["「“]([^"「“\n]*poster-v3\.pdf.)', check.prose)
    assert line != check.parse_arguments()["lines"]["file"]["text"]
    assert find_deleted_lines(check, {"lines.file.text": line}) == find_deleted_lines(check, {})
