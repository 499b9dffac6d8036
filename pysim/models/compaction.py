"""Compaction: replace old items with one short summary.

The trigger and keep percentages are DeepSeek Harness's defaults.
The rest is a teaching model. It decides what is summarised and how
long the summary is, and leaves out what the summary says.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from pysim.models.whiteboard import PINNED, Sized, total

USER_KINDS = ("message", "document", "code", "tool", "custom")
MIN_SUMMARY_TOKENS = 40
T = TypeVar("T", bound=Sized)


class Rules(NamedTuple):
    trigger_percent: int = 80  # of the board
    keep_percent: int = 16  # of the board
    summary_percent: int = 12  # of what is summarised


class Plan(NamedTuple, Generic[T]):
    """The board becomes: pinned, a summary of merged, kept."""

    pinned: list[T]
    merged: list[T]
    kept: list[T]
    summary_tokens: int

    @property
    def saved(self) -> int:
        """The tokens freed. With none, skip the compaction."""
        return total(self.merged) - self.summary_tokens


def is_due(used: int, size: int, rules: Rules = Rules()) -> bool:
    """Return whether `used` has reached the trigger percentage.

    >>> is_due(25_599, 32_000), is_due(25_600, 32_000)
    (False, True)
    """
    return 100 * used >= rules.trigger_percent * size


def summary_size(tokens: int, rules: Rules = Rules()) -> int:
    """Return the size of a summary of this many tokens.

    >>> [summary_size(n) for n in (19_288, 2_315, 278, 30)]
    [2315, 278, 40, 30]
    """
    scaled = (tokens * rules.summary_percent + 50) // 100
    return min(tokens, max(MIN_SUMMARY_TOKENS, scaled))


def last_turn_start(items: Sequence[Sized]) -> int:
    """Return the index of the last user item, or `len(items)`."""
    for position in reversed(range(len(items))):
        if items[position].kind in USER_KINDS:
            return position
    return len(items)


def plan(
    items: Sequence[T],
    size: int,
    rules: Rules = Rules(),
) -> Plan[T]:
    """Decide what stays word for word and what is summarised."""
    pinned = [item for item in items if item.kind in PINNED]
    rest = [item for item in items if item.kind not in PINNED]

    cut = last_turn_start(rest)
    kept = total(rest[cut:])
    # An item is never split, so the one that crosses the
    # line stays whole, however large it is.
    while cut > 0 and 100 * kept < rules.keep_percent * size:
        cut -= 1
        kept += rest[cut].tokens

    summary = summary_size(total(rest[:cut]), rules)
    return Plan(pinned, rest[:cut], rest[cut:], summary)


def obstacle(
    chosen: Plan[T],
    size: int,
    rules: Rules = Rules(),
) -> T | None:
    """Return a kept item large enough to limit the saving, or None."""
    allowance = rules.keep_percent * size / 100
    for item in chosen.kept:
        if item.tokens > max(allowance, chosen.saved):
            return item
    return None
