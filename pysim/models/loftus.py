"""The arithmetic of Loftus & Palmer's (1974) experiments.

Leaves out: the analysis of variance of the speed estimates,
which needs each person's answer.
"""

import math
import re
import unicodedata
from collections.abc import Sequence

VERBS = ("smashed", "collided", "bumped", "hit", "contacted")
KMH_PER_MPH = 1.609344
FASTEST = 300


def verb_for_seat(seat: int) -> str:
    """Return the verb for `seat`, assigning verbs in rotation.

    >>> verb_for_seat(1), verb_for_seat(5), verb_for_seat(6)
    ('smashed', 'contacted', 'smashed')
    """
    return VERBS[(seat - 1) % len(VERBS)]


def read_estimates(typed: str) -> list[float]:
    """Parse a list of speeds from 0 to `FASTEST`.

    Raises ValueError with the first invalid entry as its message.

    >>> read_estimates("30, 42.5 35")
    [30.0, 42.5, 35.0]
    """
    normalised = unicodedata.normalize("NFKC", typed)
    entries = re.findall(r"[^\s,;、]+", normalised.replace("。", "."))
    for entry in entries:
        is_number = re.fullmatch(r"[0-9]+(\.[0-9]*)?", entry)
        if not is_number or float(entry) > FASTEST:
            raise ValueError(entry)
    return [float(entry) for entry in entries]


def chi_square(yes_counts: Sequence[int], size: int) -> float:
    """How far equal groups are from all answering alike.

    >>> round(chi_square([16, 7, 6], size=50), 2)
    7.78
    """
    # If the question made no difference, each group would
    # have about the average number of each answer.
    mean_yes = sum(yes_counts) / len(yes_counts)
    mean_no = size - mean_yes
    if mean_yes == 0 or mean_no == 0:
        return 0.0
    # A group has as many extra "yes" as it has missing "no".
    squares = math.fsum((y - mean_yes) ** 2 for y in yes_counts)
    return squares / mean_yes + squares / mean_no


def p_value_for_three_groups(statistic: float) -> float:
    """Return the chance of a chi-square of `statistic` or more.

    >>> round(p_value_for_three_groups(7.78), 3)
    0.02
    """
    return math.exp(-statistic / 2)
