"""The memory stream of Park et al. (2023): ranking memories.

Follows the paper, and takes from its code the 0.5 for a tie. Leaves
out: reflection, planning, and the language model that rates
importance and measures relevance. Both are inputs here.
"""

from collections.abc import Sequence
from typing import NamedTuple

DECAY_PER_HOUR = 0.995


class Memory(NamedTuple):
    text: str
    importance: float  # from 1 (mundane) to 10
    last_used_hour: float  # when it was stored or last retrieved


class Parts(NamedTuple):
    """The three parts of a score, or a weight for each."""

    recency: float = 1.0
    importance: float = 1.0
    relevance: float = 1.0

    def total(self) -> float:
        return self.recency + self.importance + self.relevance


def normalise(values: Sequence[float]) -> list[float]:
    """Stretch values so that the least is 0 and the greatest 1.

    >>> normalise([2, 8, 10]), normalise([7, 7])
    ([0.0, 0.75, 1.0], [0.5, 0.5])
    """
    low = min(values, default=0)
    spread = max(values, default=0) - low
    if spread == 0:
        return [0.5] * len(values)
    return [(value - low) / spread for value in values]


def score(
    memories: Sequence[Memory],
    relevances: Sequence[float],
    now_hour: float,
    weights: Parts = Parts(),
    decay: float = DECAY_PER_HOUR,
) -> list[Parts]:
    """Give each memory its three parts, scaled and weighted."""
    idle_hours = [now_hour - each.last_used_hour for each in memories]
    recency = normalise([decay**hours for hours in idle_hours])
    importance = normalise([each.importance for each in memories])
    relevance = normalise(relevances)
    unweighted = zip(recency, importance, relevance, strict=True)
    a, b, c = weights
    return [
        Parts(a * recent, b * important, c * relevant) for recent, important, relevant in unweighted
    ]


def best(scores: Sequence[Parts], k: int) -> list[int]:
    """Return the positions of the `k` highest totals.

    Equal totals keep their original order.

    >>> best([Parts(1, 0, 0), Parts(1, 1, 1), Parts(0, 1, 0)], k=2)
    [1, 0]
    """
    totals = [parts.total() for parts in scores]
    positions = range(len(scores))
    return sorted(positions, key=totals.__getitem__, reverse=True)[:k]


def refresh(
    memories: Sequence[Memory],
    retrieved: Sequence[int],
    now_hour: float,
) -> list[Memory]:
    """Set `last_used_hour` to `now_hour` for retrieved memories."""
    refreshed = list(memories)
    for position in retrieved:
        text, importance, _last_used = memories[position]
        refreshed[position] = Memory(text, importance, now_hour)
    return refreshed
