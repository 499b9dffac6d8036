"""A panel that illustrates context rot."""

import math

from pysim.kit import N_, Bar, Child, Log, _, bar_chart, card, columns, el, steady, verdict, widget
from pysim.models.whiteboard import DRIFTS_BELOW, tokens_after_instruction, visibility
from pysim.widgets.board_log import board_log, replay
from pysim.widgets.board_picture import board_strip, instruction_pin

REMOVAL_MESSAGES = {
    "compacted": (
        N_("summarised"),
        N_("The instruction is no longer on the board. It counts only if the summary mentions it."),
    ),
    "cleared": (
        N_("wiped off"),
        N_("The instruction has been wiped off. For the model, it was never given."),
    ),
}


def _render_meter(score: float, score_text: str) -> Child:
    """Render `score` above a scale that labels each side of the `DRIFTS_BELOW` threshold."""
    bar = Bar(_("Visibility"), score, score_text, "orange")
    scale = el(
        "p",
        el("span", _("the reply drifts"), style=f"width:{DRIFTS_BELOW}%"),
        " ",
        el("span", _("the reply follows")),
        class_="cb-note",
        aria_hidden="true",
    )
    chart = bar_chart([bar], maximum=100, rules=[DRIFTS_BELOW])
    return el("div", chart, scale, class_="visibility-meter")


@widget(
    "Does the instruction still stand out?",
    basis="illustrative",
    source="The score is an invented rule and the replies are scripted. "
    "Chapter 5 has measurements of real models.",
    controls=["turns", "fill", "repeat"],
)
def whiteboard_visibility(log: Log = board_log()) -> Child:
    session = replay(log).session
    board = session.board
    tokens_after = tokens_after_instruction(board)
    if tokens_after is None:
        score_text, result = map(_, REMOVAL_MESSAGES[session.instruction_fate])
        score, reply = 0.0, _("Kilometres or miles: there is no telling.")
    else:
        score = visibility(tokens_after, board.size)
        score_text = str(math.floor(score))
        if score < DRIFTS_BELOW:
            reply = _("A marathon is 26.2 miles.")
            result = _("The instruction is still on the board, but the reply has drifted from it.")
        else:
            reply = _("A marathon is 42.2 kilometres.")
            result = _("The reply follows the instruction. Below a score of 40, it would drift.")
    instruction = _("Give every distance in kilometres.")
    return [
        el("div", board_strip(board, pins=instruction_pin(board)), class_="visibility-board"),
        _render_meter(score, score_text),
        columns(
            card(
                steady("instruction", instruction),
                title=_("Opening instruction"),
                hue="orange",
                faded=tokens_after is None,
            ),
            card(steady("reply", reply), title=_("Asked how long a marathon is"), hue="green"),
        ),
        verdict(result, tone="warning" if score < DRIFTS_BELOW else "good"),
    ]
