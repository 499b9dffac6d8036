import pytest

from pysim.widgets.board_log import replay

CHAPTER = "02-whiteboard"
PAPER, FILL = ["add", "paper"], "fill"


def replay_session(placed, *log):
    return replay(placed.parse_arguments({"log": list(log)})["log"]).session


def test_reply_has_cat_name_only_when_history_is_resent(figure):
    chat = figure(CHAPTER, "resending")
    assert chat.has_message("She is called Biscuit.")
    assert chat.has_message("You haven’t told me.", {"resend": False})
    assert not chat.has_message("She is called Biscuit.", {"resend": False})


def test_board_token_counts_match_chapter(figure):
    board = figure(CHAPTER, "board")
    start = replay_session(board).board
    assert start.used == 28_780
    assert "28,780" in board.render_text() and "28,780" in board.prose
    assert [item.tokens for item in start.items if item.kind == "message"] == [60] * 10
    assert replay_session(board, "turns").board.used - start.used == 5_000
    assert replay_session(board, PAPER).board.used - start.used == 15_000


def test_small_board_rejects_second_paper(figure):
    board = figure(CHAPTER, "board")
    assert "89%" in board.render_text({"log": [["size", "32000"]]})
    assert replay_session(board, ["size", "32000"], PAPER).events[-1].what == "refused"


def test_shrunk_board_shows_usage_above_capacity(figure):
    assert "300%" in figure(CHAPTER, "board").render_text({"log": [FILL, ["size", "32000"]]})


@pytest.mark.parametrize(("log", "price"), [([], "¥0.576"), ([FILL], "¥1.92")])
def test_twenty_turn_cost_matches_chapter(figure, log, price):
    cost = figure(CHAPTER, "cost")
    assert price in cost.render_text({"log": log})
    assert price in cost.prose


def test_cached_price_is_a_fiftieth_or_a_tenth(figure):
    cost = figure(CHAPTER, "cost")
    assert "¥0.0288" in cost.render_text() and "¥0.000576" in cost.render_text()
    claude = cost.render_text({"price_list": "sonnet"})
    assert "$0.0576" in claude and "$0.00576" in claude


def test_crossing_tier_more_than_doubles_price(figure):
    cost = figure(CHAPTER, "cost")
    assert "¥0.288" in cost.render_text({"price_list": "tiered"})
    assert "¥0.676" in cost.render_text({"price_list": "tiered", "log": ["turns"]})


def test_reply_drifts_until_instruction_is_repeated(figure):
    panel = figure(CHAPTER, "visibility")
    assert "42.2" in panel.render_text()
    assert " 26 " in panel.render_text({"log": [FILL]}) and "26.2" in panel.render_text(
        {"log": [FILL]}
    )
    assert "42.2" in panel.render_text({"log": [FILL, "repeat"]})
