"""Three shapes for a forgetting curve, and how well each fits.

Each returns the percentage retained after `minutes`. Leaves out:
rehearsal, sleep, and what the memory is about.
"""

import math
from collections.abc import Callable, Sequence


def exponential(minutes: float, start: float, stability_minutes: float) -> float:
    """Return retention that falls by a fixed fraction per minute.

    >>> round(exponential(60, start=100, stability_minutes=60))
    37
    """
    return start * math.exp(-minutes / stability_minutes)


def power_law(minutes: float, start: float, exponent: float) -> float:
    """Return retention that falls by a fixed fraction per doubling.

    >>> [power_law(t, start=80, exponent=1) for t in (1, 2, 4)]
    [80.0, 40.0, 20.0]
    """
    return start / math.pow(minutes, exponent)


def ebbinghaus(minutes: float) -> float:
    """Return retention by the formula that Ebbinghaus fitted (1885).

    >>> round(ebbinghaus(20), 2)
    56.97
    """
    return 100 * 1.84 / (math.pow(math.log10(minutes), 1.25) + 1.84)


def typical_miss(
    curve: Callable[[float], float],
    points: Sequence[tuple[float, float]],
) -> float:
    """Return the root-mean-square error of `curve` over `points`."""
    squares = [(curve(time) - observed) ** 2 for time, observed in points]
    return math.sqrt(math.fsum(squares) / len(points))
