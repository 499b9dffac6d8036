"""The whiteboard as a bar, with its gauge and its list of kinds."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import attrgetter

from pysim.kit import N_, Block, Html, Hue, _, choice, el, format_number, pick, place, strip, swatch
from pysim.models.whiteboard import Board, Item, tokens_after_instruction

KINDS: dict[str, tuple[str, Hue, bool]] = {
    "system": (N_("System prompt"), "grey", False),
    "file": (N_("Memory file"), "grey", True),
    "instruction": (N_("Opening instruction"), "orange", False),
    "message": (N_("Message"), "blue", False),
    "reply": (N_("Reply"), "green", False),
    "document": (N_("Document"), "purple", False),
    "tool": (N_("Tool result"), "orange", True),
    "code": (N_("Code"), "purple", True),
    "custom": (N_("Your own text"), "blue", True),
    "summary": (N_("Summary"), "green", True),
}
# Above this count, most items are narrower than a pixel, so adjacent items share a block.
MAX_UNGROUPED_ITEMS = 100
GROUP_COUNT = 32
_get_tokens, _get_kind = attrgetter("tokens"), attrgetter("kind")
Marks = Sequence[tuple[float, str]]


def outline_choice() -> str:
    """Return the control that selects the outlined kind. `kinds_present` renders its buttons."""
    labels = {kind: label for kind, (label, _hue, _striped) in KINDS.items()}
    return choice("Outline a kind", {"none": "No outline", **labels}, inline=True)


def name_of(item: Item) -> str:
    if item.kind == "custom":
        return _("“{text}” (size estimated)", text=item.text)
    return _(KINDS[item.kind][0])


def _group_items(items: Sequence[Item]) -> Iterator[tuple[int, int, int, str]]:
    """Yield (start index, exclusive end index, tokens, kind) for each block of the bar."""
    edges = [0, *accumulate(map(_get_tokens, items))]
    max_group_tokens = edges[-1] // GROUP_COUNT if len(items) > MAX_UNGROUPED_ITEMS else 0
    start, deficits = 0, dict.fromkeys(KINDS, 0)
    while start < len(items):
        end = max(start + 1, bisect_right(edges, edges[start] + max_group_tokens) - 1)
        tokens, kind = edges[end] - edges[start], items[start].kind
        if end > start + 1:
            # A block takes the kind with the largest deficit: tokens seen minus tokens rendered.
            # Using the largest item's kind would give the whole bar one colour.
            group = items[start:end]
            for item_kind, size, _text in group:
                deficits[item_kind] += size
            kind = max(map(_get_kind, group), key=deficits.__getitem__)
            deficits[kind] -= tokens
        yield start, end, tokens, kind
        start = end


def board_strip(
    board: Board, *, outline: str = "none", rules: Marks = (), pins: Marks = ()
) -> Html:
    item_template = _("Item {position}: {name}, {tokens} tokens")
    group_template = _("Items {first} to {last}: {tokens} tokens. The largest: {name}")
    blocks, offset = [], 0
    for start, end, tokens, kind in _group_items(board.items):
        group = board.items[start:end]
        item = max(group, key=_get_tokens)
        is_outlined = outline in KINDS and any(member.kind == outline for member in group)
        label, hue, striped = KINDS[kind]
        tip = (item_template if end == start + 1 else group_template).format(
            position=end, first=start + 1, last=end, name=name_of(item), tokens=f"{tokens:,}"
        )
        is_overflowing = offset >= board.size
        name = "" if is_overflowing else _(label)
        blocks.append(Block(tokens, name, hue, striped, tip, is_outlined, faded=is_overflowing))
        offset += tokens
    return strip(blocks, board.size, description=format_usage(board), rules=rules, pins=pins)


def instruction_pin(board: Board) -> Marks:
    """Return a pin for the instruction, which is narrower than a pixel, or [] if it is absent."""
    tokens_after = tokens_after_instruction(board)
    return [] if tokens_after is None else [(board.used - tokens_after, _("your instruction"))]


def addition_buttons() -> Html:
    return el("div", place("add"), place("turns", "fill"), class_="board-buttons")


def format_usage(board: Board) -> str:
    used, size = format_number(board.used), format_number(board.size)
    return _("{used} of {size} tokens", used=used, size=size)


def format_percent_full(board: Board) -> str:
    """Format the usage, rounded down so that "80%" always means that 80% has been reached."""
    integer_part, tenths = divmod(board.used * 1000 // board.size, 10)
    return f"{integer_part}.{tenths}%" if integer_part in (49, 50, 79, 80) else f"{integer_part:,}%"


def _describe_fullness(board: Board) -> str:
    if board.used >= board.size:
        return _("overfull") if board.used > board.size else _("no room left")
    if board.used * 5 >= board.size * 4:
        return _("nearly full")
    return _("filling up") if board.used * 2 >= board.size else _("in use")


def gauge(board: Board) -> Html:
    return el(
        "p",
        el("span", el("strong", format_percent_full(board)), " ", _describe_fullness(board)),
        " ",
        el("span", format_usage(board)),
        class_="board-gauge",
    )


def kinds_present(board: Board, outline: str) -> Html:
    totals = dict.fromkeys(KINDS, 0)
    for kind, tokens, _text in board.items:
        totals[kind] += tokens
    rows = [
        pick(
            "outline",
            "none" if kind == outline else kind,
            swatch(hue, striped),
            el("span", _("Your own text (estimated)") if kind == "custom" else _(label)),
            " ",
            el("b", format_number(totals[kind])),
            aria_pressed="true" if kind == outline else "false",
        )
        for kind, (label, hue, striped) in KINDS.items()
        if totals[kind]
    ]
    return el("div", rows, class_="board-kinds", role="group", aria_label=_("Outline a kind"))
