"""Panels that price the whiteboard."""

from collections.abc import Sequence

from pysim.kit import (
    N_,
    Bar,
    Child,
    Log,
    Table,
    _,
    bar_chart,
    choice,
    el,
    fold,
    format_number,
    number,
    place,
    readout,
    readouts,
    rows,
    section,
    verdict,
    widget,
)
from pysim.models.compaction import summary_size
from pysim.models.pricing import Tier, input_cost
from pysim.models.whiteboard import PINNED, total
from pysim.widgets.board_log import board_log, replay

TURNS = 20
PRICE_LISTS = {"flash": "DeepSeek", "sonnet": "Claude", "tiered": N_("Tiered")}
CURRENCIES = {"flash": "¥", "sonnet": "$", "tiered": "¥"}
MAX_REQUEST_TOKENS = {"any": 1_000_000, "short": 32_000, "medium": 256_000, "long": 1_000_000}
SOURCE = N_(
    "Input prices only, from the vendors: DeepSeek Flash off-peak, September 2026, in yuan; "
    "Claude Sonnet 5.5, autumn 2026, in US dollars. The tiered prices are made-up examples."
)
PRICE_LIST = choice("Price list", PRICE_LISTS)


def _create_price_table(**tiers: tuple[str, float, float]) -> Table:
    """Return an editable price table. Each tier is (label, input price, cached price)."""
    return rows(
        "Prices per million tokens",
        {
            "fresh": number("Input price", 0.0, 1000.0),
            "cached": number("Cached price", 0.0, 1000.0),
        },
        start={
            tier: {"label": label, "fresh": fresh, "cached": cached}
            for tier, (label, fresh, cached) in tiers.items()
        },
        inline=True,
    )


FLASH = _create_price_table(any=(N_("DeepSeek Flash (¥)"), 1.0, 0.02))
SONNET = _create_price_table(any=(N_("Claude Sonnet 5.5 ($)"), 2.0, 0.2))
TIERED = _create_price_table(
    short=(N_("Tiered, up to 32K (¥)"), 0.5, 0.1),
    medium=(N_("Tiered, up to 256K (¥)"), 1.0, 0.2),
    long=(N_("Tiered, up to 1M (¥)"), 2.0, 0.4),
)


class _Tariff:
    def __init__(self, name: str, **price_lists: Table) -> None:
        self.name, self.currency = name, CURRENCIES[name]
        self.tiers = [
            Tier(MAX_REQUEST_TOKENS[tier], prices["fresh"], prices["cached"])
            for tier, prices in price_lists[name].items()
        ]

    def render_editor(self) -> Child:
        controls = place(self.name)
        return controls and fold(
            _("Prices per million tokens"), el("div", controls, class_="cost-prices")
        )

    def compute_cost(self, tokens: int, turns: int = TURNS, is_cached: bool = False) -> float:
        return input_cost(tokens, self.tiers, turns, is_cached)

    def format_price(self, amount: float) -> str:
        """Format `amount` to three significant digits: one turn often costs under a cent."""
        exponent = int(f"{amount:.2e}".partition("e")[2])
        return self.currency + format_number(amount, min(7, max(2, 2 - exponent)))

    def render_next_turn(self, tokens: int) -> Child:
        return readouts(
            readout(_("Tokens sent next turn"), tokens),
            readout(
                _("Their price"),
                self.format_price(self.compute_cost(tokens, 1)),
                _("{price} if cached", price=self.format_price(self.compute_cost(tokens, 1, True))),
            ),
        )

    def render_chart(self, boards: Sequence[tuple[str, int]], scale_tokens: int) -> Child:
        """Render two bars per board, on a scale of at least `scale_tokens` so that it is stable."""
        bars = []
        for label, tokens in boards:
            fresh, cached = self.compute_cost(tokens), self.compute_cost(tokens, is_cached=True)
            bars.append(Bar(label, fresh, self.format_price(fresh)))
            bars.append(
                Bar(_("… if cached"), cached, self.format_price(cached), "grey", striped=True)
            )
        max_cost = max(self.compute_cost(scale_tokens), *(bar.total() for bar in bars))
        chart = el("div", bar_chart(bars, maximum=max_cost), class_="cost-pairs")
        return section(_("20 more turns cost at least"), chart)


@widget(
    "What more turns cost",
    source=SOURCE,
    controls=["turns", "fill", "price_list", *PRICE_LISTS],
)
def whiteboard_cost(
    log: Log = board_log(),
    price_list: str = PRICE_LIST,
    flash: Table = FLASH,
    sonnet: Table = SONNET,
    tiered: Table = TIERED,
) -> Child:
    board = replay(log).session.board
    tariff = _Tariff(price_list, flash=flash, sonnet=sonnet, tiered=tiered)
    result = _(
        "Twenty turns cost {price}. A cache cuts that to {cached}, and frees no room.",
        price=tariff.format_price(tariff.compute_cost(board.used)),
        cached=tariff.format_price(tariff.compute_cost(board.used, is_cached=True)),
    )
    chart = tariff.render_chart([(_("This board"), board.used)], board.size)
    return [tariff.render_next_turn(board.used), chart, verdict(result), tariff.render_editor()]


@widget(
    "Carry on, or start a new chat?",
    source=SOURCE,
    controls=["report", "compact", "price_list", *PRICE_LISTS],
)
def compaction_cost(
    log: Log = board_log(),
    price_list: str = PRICE_LIST,
    flash: Table = FLASH,
    sonnet: Table = SONNET,
    tiered: Table = TIERED,
) -> Child:
    session = replay(log).session
    tariff = _Tariff(price_list, flash=flash, sonnet=sonnet, tiered=tiered)
    size, items, used = session.board
    pinned = total([item for item in items if item.kind in PINNED])
    new_chat = pinned + summary_size(used - pinned, session.rules)
    boards = [(_("A full board"), size), (_("This board"), used), (_("A new chat"), new_chat)]
    result = _(
        "A new chat with a summary of this board sends {tokens} tokens a turn; "
        "a full board sends {size}.",
        tokens=format_number(new_chat),
        size=format_number(size),
    )
    return [
        tariff.render_next_turn(used),
        tariff.render_chart(boards, size),
        verdict(result),
        tariff.render_editor(),
    ]
