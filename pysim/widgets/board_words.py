"""Text descriptions of whiteboard events."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pysim.kit import N_, Html, _, format_number, ngettext, sentence_gap, verdict
from pysim.models.harness import Event
from pysim.models.whiteboard import Board, Item, total
from pysim.widgets.board_picture import name_of

DIALOGUE_KINDS = ("message", "reply")
MAX_DIALOGUE_ITEMS = 4
MAX_LINES = 6
EVENT_MESSAGES = {
    "added": N_("Added {tokens} tokens: {what}."),
    "refused": N_("Refused: it needs {tokens} tokens, and the board has no room for them."),
    "resized": N_("Changed the size of the board."),
    "file": N_("Switched the memory file: {before} → {after} tokens."),
    "compacted": N_("Compacted: {before} → {after} tokens."),
    "cleared": N_("Cleared: {before} → {after} tokens."),
    "skipped": N_("Not compacted: a summary would be no shorter than what it replaces."),
}


def _group_runs(items: Sequence[Item]) -> Iterator[tuple[str, list[Item]]]:
    for is_dialogue, group in groupby(items, key=lambda item: item.kind in DIALOGUE_KINDS):
        run = list(group)
        turn_count = sum(item.kind == "message" for item in run)
        if is_dialogue and turn_count and len(run) > MAX_DIALOGUE_ITEMS:
            yield ngettext("{n} turn of dialogue", "{n} turns of dialogue", turn_count), run
            continue
        for name, name_group in groupby(run, key=name_of):
            named_items = list(name_group)
            yield name if len(named_items) == 1 else f"{name} × {len(named_items):,}", named_items


def item_lines(items: Sequence[Item]) -> list[tuple[str, int]]:
    """Summarise `items` as at most `MAX_LINES` (label, tokens) pairs that cover all of them."""
    lines: list[tuple[str, int]] = []
    listed_count = 0
    for name, run in _group_runs(items):
        if len(lines) == MAX_LINES - 1 and listed_count + len(run) < len(items):
            rest = items[listed_count:]
            return [*lines, (ngettext("{n} other item", "{n} other items", len(rest)), total(rest))]
        lines.append((name, total(run)))
        listed_count += len(run)
    return lines


def in_brief(items: Sequence[Item]) -> str:
    name, run = next(_group_runs(items))
    return name if len(run) == len(items) else ngettext("{n} item", "{n} items", len(items))


def sentences(event: Event) -> list[str]:
    sentence = EVENT_MESSAGES[event.what]
    if event.what == "compacted" and event.is_automatic:
        sentence = N_("Compacted automatically: {before} → {after} tokens.")
    elif event.what == "skipped" and not event.items:
        sentence = N_("Not compacted: everything on the board is pinned or recent.")
    messages = [
        _(
            sentence,
            tokens=format_number(total(event.items)),
            what=in_brief(event.items) if event.what == "added" else "",
            before=format_number(event.before),
            after=format_number(event.after),
        )
    ]
    if event.obstacle:
        size = format_number(event.obstacle.tokens)
        messages.append(_("One recent item of {tokens} tokens has to stay whole.", tokens=size))
    return messages


def paragraph(said: Sequence[str]) -> str:
    return sentence_gap().join(said)


def board_verdict(board: Board, news: Sequence[Event], otherwise: str) -> Html:
    """Return a verdict on the notable events in `news` and any overflow, else on `otherwise`."""
    notable = [event for event in news if event.what not in ("added", "resized", "file")]
    messages = [sentence for event in notable for sentence in sentences(event)]
    has_failed = any(event.what in ("refused", "skipped") for event in notable)
    difference = format_number(abs(board.size - board.used))
    if board.used > board.size:
        messages.append(
            _("The board is {tokens} tokens over its limit and takes no more.", tokens=difference)
        )
    elif notable and notable[-1].what == "refused":
        messages.append(_("Tokens still free: {tokens}.", tokens=difference))
    is_warning = has_failed or board.used > board.size
    return verdict(paragraph(messages) or otherwise, tone="warning" if is_warning else "plain")
