"""The program around the model, which decides what is forgotten.

A session holds the board and a log of recent events. Each function
takes a session and returns the next one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pysim.models import compaction, whiteboard
from pysim.models.compaction import Rules
from pysim.models.whiteboard import PINNED, Board, Item

MAX_EVENTS = 8


class Event(NamedTuple):
    # "added", "refused", "resized", "file", "compacted",
    # "skipped" or "cleared"
    what: str
    number: int
    before: int  # tokens on the board
    after: int
    items: Sequence[Item] = ()  # those added, refused or lost
    is_automatic: bool = False
    obstacle: Item | None = None


class Session(NamedTuple):
    board: Board
    rules: Rules = Rules()
    is_automatic: bool = False
    has_warned: bool = False  # that compacting cannot help
    events: tuple[Event, ...] = ()
    losses: tuple[Event, ...] = ()
    instruction_fate: str = ""  # "compacted" or "cleared"


def new_session(size: int) -> Session:
    """Return a session whose board has only the initial items."""
    initial_items = [
        whiteboard.SYSTEM,
        whiteboard.MEMORY_FILE,
        whiteboard.INSTRUCTION,
    ]
    return Session(whiteboard.board_of(size, initial_items))


def _record_event(
    session: Session,
    board: Board,
    event_type: str,
    items: Sequence[Item] = (),
    is_automatic: bool = False,
    obstacle: Item | None = None,
) -> Session:
    number = session.events[-1].number + 1 if session.events else 1
    sizes = session.board.used, board.used
    event = Event(event_type, number, *sizes, items, is_automatic, obstacle)
    events = (*session.events, event)[-MAX_EVENTS:]
    session = session._replace(board=board, events=events)
    if event_type not in ("compacted", "cleared") or not items:
        return session
    if whiteboard.INSTRUCTION in items:
        session = session._replace(instruction_fate=event_type)
    losses = (*session.losses, event)[-MAX_EVENTS:]
    return session._replace(losses=losses)


def compact(session: Session, is_automatic: bool = False) -> Session:
    """Replace older items with a summary, if that saves tokens."""
    board, rules = session.board, session.rules
    plan = compaction.plan(board.items, board.size, rules)
    event_type = "compacted" if plan.saved else "skipped"
    if plan.saved:
        summary = Item("summary", plan.summary_tokens)
        items = [*plan.pinned, summary, *plan.kept]
        board = whiteboard.board_of(board.size, items)
    elif is_automatic:
        if session.has_warned:
            return session
        session = session._replace(has_warned=True)
    obstacle = compaction.obstacle(plan, board.size, rules)
    removed = plan.merged
    return _record_event(session, board, event_type, removed, is_automatic, obstacle)


def clear(session: Session) -> Session:
    """Remove every item that is not pinned."""
    size, items, _used = session.board
    pinned = [item for item in items if item.kind in PINNED]
    removed = [item for item in items if item.kind not in PINNED]
    board = whiteboard.board_of(size, pinned)
    return _record_event(session, board, "cleared", removed)


def after_change(session: Session) -> Session:
    """Compact once, if automatic compaction is on and due."""
    session = session._replace(has_warned=False)
    size, _items, used = session.board
    is_due = compaction.is_due(used, size, session.rules)
    if session.is_automatic and is_due:
        return compact(session, is_automatic=True)
    return session


def send(session: Session, items: Sequence[Item]) -> Session:
    """Add `items`, or record a "refused" event if they do not fit."""
    board = whiteboard.add(session.board, items)
    if board is None and session.is_automatic:
        session = compact(session, is_automatic=True)
        board = whiteboard.add(session.board, items)
    if board is None:
        return _record_event(session, session.board, "refused", items)
    return after_change(_record_event(session, board, "added", items))


def resize(session: Session, size: int) -> Session:
    """Set the board's size, even below the tokens in use."""
    if size == session.board.size:
        return session
    board = session.board._replace(size=size)
    return after_change(_record_event(session, board, "resized"))


def switch_file(session: Session, is_on: bool) -> Session:
    """Start or stop sending the memory file."""
    board = whiteboard.with_memory_file(session.board, is_on)
    if board == session.board:
        return session
    return after_change(_record_event(session, board, "file"))
