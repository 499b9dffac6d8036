"""The context window as a bar that fills from the left."""

from pysim.kit import Child, Log, _, el, fold, format_number, place, widget
from pysim.models.whiteboard import total
from pysim.widgets.board_log import board_log, replay
from pysim.widgets.board_picture import (
    addition_buttons,
    board_strip,
    gauge,
    kinds_present,
    outline_choice,
)
from pysim.widgets.board_words import board_verdict, in_brief, paragraph


@widget(
    "The whiteboard",
    source="The short report is three pages, reported as 1,748 tokens by DeepSeek-V4’s tokenizer. "
    "The other sizes are typical values that we chose. 1K is 1,000 tokens.",
    controls=["size", "add", "turns", "fill", "file", "custom"],
)
def whiteboard(log: Log = board_log(), outline: str = outline_choice()) -> Child:
    session, new_events = replay(log)
    board = session.board
    used = format_number(board.used)
    messages = [_("The model sees these {used} tokens and nothing else.", used=used)]
    if new_events and new_events[-1].what == "added":
        description, size = (
            in_brief(new_events[-1].items),
            format_number(total(new_events[-1].items)),
        )
        messages.append(_("Last added: {what}, {tokens} tokens.", what=description, tokens=size))
    extras = place("custom", "file")
    return [
        place("size"),
        el("div", board_strip(board, outline=outline), gauge(board), class_="board-picture"),
        addition_buttons(),
        extras and fold(_("Your own text and the memory file"), extras),
        board_verdict(board, new_events, paragraph(messages)),
        kinds_present(board, outline),
    ]
