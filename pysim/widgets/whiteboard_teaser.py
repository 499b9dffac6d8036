"""A small whiteboard that loses its oldest items, for a phone's first screen."""

from pysim.kit import (
    Action,
    Child,
    Log,
    Replay,
    _,
    actions,
    button,
    el,
    key,
    legend,
    place,
    verdict,
    widget,
)
from pysim.models.overflow import truncate
from pysim.models.whiteboard import MESSAGE, REPLY, REPORT, TOOL_RESULT, Item, board_of
from pysim.widgets.board_picture import KINDS, board_strip

WINDOW = 8_000
SYSTEM = Item("system", 600)
ALLERGY = Item("instruction", 120)
ADDITIONS = {"chat": [MESSAGE, REPLY], "paste": [REPORT], "search": [TOOL_RESULT]}
INITIAL_ITEMS = (SYSTEM, ALLERGY, REPLY, REPORT, REPLY, *[MESSAGE, REPLY] * 5)
LEGEND_KINDS = [KINDS[kind] for kind in ("system", "message", "reply")]  # too narrow for a label


def _apply_action(items: tuple[Item, ...], action: Action) -> tuple[Item, ...]:
    return tuple(truncate([*items, *ADDITIONS[action.name]], WINDOW))


_replay = Replay(INITIAL_ITEMS, _apply_action)


@widget("All that a model can see")
def whiteboard_teaser(
    log: Log = actions(
        chat=button("Chat on"),
        paste=button("Paste a report", primary=True),
        search=button("Search"),
    ),
) -> Child:
    items = _replay(log)
    board = board_of(WINDOW, items)
    if ALLERGY in items:
        bar = board_strip(board, pins=[(SYSTEM.tokens, _("“I’m allergic to peanuts.”"))])
        result = verdict(_("The model can still see that you have an allergy. Keep adding things."))
    else:
        bar = board_strip(board, rules=[(SYSTEM.tokens, _("the oldest text is erased here"))])
        warning = _("Your allergy was erased to make room, and nothing warned you.")
        result = verdict(warning, tone="warning")
    keys = legend(*(key(_(label), hue) for label, hue, _striped in LEGEND_KINDS))
    picture = el("div", bar, keys, class_="board-picture board-small")
    return [picture, place("chat", "paste", "search"), result]
