"""The whiteboard, with a harness that compacts it."""

from pysim.kit import (
    Child,
    Log,
    _,
    el,
    fold,
    format_number,
    is_shown,
    note,
    place,
    section,
    widget,
)
from pysim.kit.charts.scale import percent
from pysim.models.compaction import plan
from pysim.models.harness import Event, Session
from pysim.models.whiteboard import total
from pysim.widgets.board_log import board_log, replay
from pysim.widgets.board_picture import (
    addition_buttons,
    board_strip,
    gauge,
    instruction_pin,
    kinds_present,
    outline_choice,
)
from pysim.widgets.board_words import board_verdict, item_lines, paragraph, sentences

MAX_VISIBLE_LOSSES = 4
MAIN_CONTROLS = ("report", "compact", "clear", "auto")
ADD_CONTROLS = ("add", "turns", "fill")
EXTRA_CONTROLS = ("custom", "size", "file")
THRESHOLD_CONTROLS = ("trigger", "keep", "summary")


def _render_forecast(session: Session) -> tuple[Child, str]:
    """Return a bracket under the board and a sentence that preview the next compaction."""
    size, items, used = session.board
    next_plan = plan(items, size, session.rules)
    merged = total(next_plan.merged) if next_plan.saved else 0
    sentence = (
        _(
            "Compacting now would turn {merged} tokens into a summary of {summary}.",
            merged=format_number(merged),
            summary=format_number(next_plan.summary_tokens),
        )
        if merged
        else _("Compacting now would save nothing.")
    )
    left, width = (
        percent(tokens / max(size, used)) for tokens in (total(next_plan.pinned), merged)
    )
    bracket = el(
        "div", el("span", _("to be summarised")), style=f"margin-left:{left};width:{width}"
    )
    row = el("div", bracket if merged else None, class_="compaction-bracket", aria_hidden="true")
    return row, sentence


def _render_loss(event: Event) -> Child:
    lost_tokens = total(event.items)
    heading = (
        _("Wiped off, leaving no summary")
        if event.what == "cleared"
        else _(
            "Replaced by a summary of {tokens} tokens",
            tokens=format_number(event.after - event.before + lost_tokens),
        )
    )
    lines = [
        el("li", el("span", name), " ", el("b", format_number(tokens)))
        for name, tokens in item_lines(event.items)
    ]
    return el("div", note(heading), el("ul", lines), class_="compaction-loss")


def _render_event_log(session: Session) -> Child:
    entries = [
        el("li", paragraph(sentences(event)), value=event.number)
        for event in reversed(session.events)
    ]
    return fold(_("Latest events"), el("ol", entries, class_="compaction-events"))


@widget(
    "Compacting the board",
    source="The 80% and 16% are DeepSeek Harness’s defaults. The other rules are a teaching model.",
    controls=[*MAIN_CONTROLS, *ADD_CONTROLS, *EXTRA_CONTROLS, *THRESHOLD_CONTROLS],
)
def compaction(
    log: Log = board_log("32000", auto=True, start=["report"] * 13),
    outline: str = outline_choice(),
) -> Child:
    session, new_events = replay(log)
    board, trigger = session.board, session.rules.trigger_percent
    label = _("compacts at {n}%", n=trigger) if session.is_automatic else _("auto-compact is off")
    rules = [(board.size * trigger / 100, label)]
    bar = board_strip(board, outline=outline, rules=rules, pins=instruction_pin(board))
    bracket, forecast = _render_forecast(session)
    losses = [_render_loss(event) for event in reversed(session.losses[-MAX_VISIBLE_LOSSES:])]
    thresholds = place(*THRESHOLD_CONTROLS)
    extra_controls = (
        [addition_buttons(), place(*EXTRA_CONTROLS)]
        if any(map(is_shown, (*ADD_CONTROLS, *EXTRA_CONTROLS)))
        else None
    )
    return [
        el("div", bar, bracket, gauge(board), class_="board-picture compaction-board"),
        place(*MAIN_CONTROLS),
        el(
            "div",
            thresholds and fold(_("The three thresholds"), thresholds),
            extra_controls
            and fold(
                _("More to put on the board"), el("div", extra_controls, class_="compaction-more")
            ),
            class_="compaction-folds",
        ),
        board_verdict(board, new_events, forecast),
        kinds_present(board, outline),
        section(
            _("What was lost, newest first"),
            el("div", losses, class_="compaction-losses") if losses else note(_("No losses yet.")),
        ),
        _render_event_log(session),
    ]
