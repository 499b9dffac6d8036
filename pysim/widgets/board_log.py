"""The whiteboard's actions. Its figures share one action log."""

from collections.abc import Sequence
from typing import NamedTuple

from pysim.kit import (
    N_,
    Action,
    Log,
    Replay,
    actions,
    button,
    buttons,
    choice,
    entry,
    slider,
    toggle,
)
from pysim.models import harness, whiteboard
from pysim.models.compaction import Rules
from pysim.models.harness import Event, Session
from pysim.models.whiteboard import Item

SIZES = {"32000": "32K", "64000": "64K", "128000": "128K", "256000": "256K", "1000000": "1M"}
ADDITIONS = {
    "message": (N_("Message"), whiteboard.MESSAGE),
    "reply": (N_("Reply"), whiteboard.REPLY),
    "report": (N_("Short report"), whiteboard.REPORT),
    "paper": (N_("Long paper"), whiteboard.PAPER),
    "tool": (N_("Tool result"), whiteboard.TOOL_RESULT),
    "code": (N_("Code"), whiteboard.CODE),
}
SHORTCUTS = {
    "report": [whiteboard.REPORT],
    "turns": [whiteboard.MESSAGE, whiteboard.REPLY] * 10,
    "repeat": [whiteboard.INSTRUCTION],
}
MAX_EXCERPT_LENGTH = 24


def board_log(size: str = "128000", auto: bool = False, start: Sequence[object] = ()) -> Log:
    """Return the log control with all actions. Each figure shows only the controls it needs."""
    rules, percent = Rules(), "{value}%"
    return actions(
        start=start,
        size=choice("Board size", SIZES, start=size),
        file=toggle("Memory file", start=True),
        add=buttons("Put on the board", {name: label for name, (label, _) in ADDITIONS.items()}),
        custom=entry("Your own text", "Put it on"),
        report=button("Add a report", primary=True),
        turns=button("Add 10 turns"),
        fill=button("Fill to 75%"),
        repeat=button("Repeat the instruction"),
        compact=button("Compact now"),
        clear=button("Clear the board"),
        trigger=slider("Compact at", 50, 100, start=rules.trigger_percent, step=5, show=percent),
        keep=slider("Keep word for word", 0, 50, start=rules.keep_percent, step=2, show=percent),
        summary=slider("Summary size", 2, 50, start=rules.summary_percent, step=2, show=percent),
        auto=toggle("Auto-compact", start=auto),
    )


def _create_custom_items(text: str) -> list[Item]:
    normalised = " ".join(text.split())
    excerpt = normalised[:MAX_EXCERPT_LENGTH] + "…" * (len(normalised) > MAX_EXCERPT_LENGTH)
    return [Item("custom", whiteboard.estimate_tokens(text), excerpt)] if normalised else []


def _get_added_items(action: Action, session: Session) -> list[Item]:
    if action.name == "add":
        return [ADDITIONS[action.value][1]]
    if action.name == "custom":
        return _create_custom_items(action.value)
    if action.name == "fill":
        return whiteboard.working_session(session.board.size * 3 // 4 - session.board.used)
    return SHORTCUTS[action.name]


def _apply_action(session: Session, action: Action) -> Session:
    match action:
        case ("size", size) if not session.board.size:
            return harness.new_session(int(size))  # the log's first action sets the size
        case ("size", size):
            return harness.resize(session, int(size))
        case ("file", is_on):
            return harness.switch_file(session, is_on)
        case ("auto", is_on):
            return harness.after_change(session._replace(is_automatic=is_on))
        case ("trigger", percent):
            rules = session.rules._replace(trigger_percent=percent)
            return harness.after_change(session._replace(rules=rules))
        case ("keep", percent):
            return session._replace(rules=session.rules._replace(keep_percent=percent))
        case ("summary", percent):
            return session._replace(rules=session.rules._replace(summary_percent=percent))
        case ("compact", _):
            return harness.compact(session)
        case ("clear", _):
            return harness.clear(session)
    items = _get_added_items(action, session)
    return harness.send(session, items) if items else session


class ReplayState(NamedTuple):
    session: Session
    new_events: Sequence[Event] = ()  # what the last action caused


def advance_state(state: ReplayState, action: Action) -> ReplayState:
    last_number = state.session.events[-1].number if state.session.events else 0
    session = _apply_action(state.session, action)
    return ReplayState(session, [event for event in session.events if event.number > last_number])


INITIAL_STATE = ReplayState(harness.new_session(0))
replay = Replay(INITIAL_STATE, advance_state)
