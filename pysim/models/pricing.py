"""What it costs to send the board.

Leaves out: the price of the answer, and any fee for writing to
the cache.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Tier(NamedTuple):
    """Prices per million tokens, for requests up to a length."""

    longest: int
    fresh: float
    cached: float


def find_tier(tokens: int, tiers: Sequence[Tier]) -> Tier:
    """Find the tier whose price applies to the whole request."""
    fitting = (tier for tier in tiers if tokens <= tier.longest)
    return next(fitting, tiers[-1])


def input_cost(
    tokens: int,
    tiers: Sequence[Tier],
    turns: int = 1,
    is_cached: bool = False,
) -> float:
    """Return the price of sending the same board on each turn.

    >>> input_cost(26_532, [Tier(1_000_000, 1, 0.02)], turns=20)
    0.53064
    """
    tier = find_tier(tokens, tiers)
    per_million = tier.cached if is_cached else tier.fresh
    return turns * tokens * per_million / 1_000_000
