"""BM25: rank texts by the words that they share with a query.

Follows Robertson and Zaragoza (2009), with Lucene's idf, which is
never negative. Leaves out: stemming, stop words and word order.
"""

import heapq
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

HAN_RUN = re.compile(
    "([\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff"  # Chinese characters
    "\U00020000-\U000323af"  # rare ones
    "\u2f00-\u2fd5\uf900-\ufaff]+)"  # look-alikes, common in PDFs
)
# Accents and the vowel signs of Hindi or Thai belong to their word,
# though a regular expression does not count them as letters.
MARKS = "".join(
    character
    for character in map(chr, range(0x300, 0x1800))
    if unicodedata.category(character) in ("Mn", "Mc")
)
WORD = re.compile(rf"[^\W_]+(?:[{MARKS}]+[^\W_]*)*")


def units(text: str) -> list[str]:
    """Cut a text into words, and Chinese into overlapping pairs.

    >>> units("GPT-4 café, 高山森林")
    ['gpt', '4', 'café', '高山', '山森', '森林']
    """
    plain = unicodedata.normalize("NFKC", text).lower()
    found: list[str] = []
    for piece in HAN_RUN.split(plain):
        if HAN_RUN.match(piece):
            # A character that stands alone is a unit by itself.
            starts = range(max(1, len(piece) - 1))
            found += [piece[at : at + 2] for at in starts]
        else:
            found += WORD.findall(piece)
    return found


def count_units(text: str) -> Counter[str]:
    return Counter(units(text))


def compute_idf(frequency: int, total: int) -> float:
    """Weigh a unit that occurs in `frequency` of `total` texts.

    The rarer the unit, the higher its inverse document frequency.

    >>> round(compute_idf(1, 4), 3), round(compute_idf(4, 4), 3)
    (1.204, 0.105)
    """
    return math.log(1 + (total - frequency + 0.5) / (frequency + 0.5))


def saturation(count: int, relative_length: float, k1: float, b: float) -> float:
    """Return the credit for `count` occurrences of a unit.

    Each repeat adds less. `k1` sets how soon the credit levels off,
    and `b` how much a long text is penalised.

    >>> [round(saturation(n, 1, 1.5, 0.75), 2) for n in (1, 2, 99)]
    [1.0, 1.43, 2.46]
    """
    length_factor = 1 - b + b * relative_length
    return count * (k1 + 1) / (count + k1 * length_factor)


class Index:
    """Maps each unit to its points in every text that contains it.

    >>> index = Index(["a cat", "a dog", "a cat and a dog"])
    >>> [round(score, 2) for score in index.scores("cat")]
    [0.55, 0.0, 0.36]
    """

    def __init__(self, texts: Iterable[str], k1: float = 1.5, b: float = 0.75) -> None:
        counts = list(map(cache(count_units), texts))  # texts repeat
        lengths = [unit_counts.total() for unit_counts in counts]
        self.size, total_units = len(counts), sum(lengths)

        postings: dict[str, dict[int, float]] = defaultdict(dict)
        for position, unit_counts in enumerate(counts):
            length = lengths[position] * self.size / (total_units or 1)
            single_credit = saturation(1, length, k1, b)
            for unit, count in unit_counts.items():
                credit = single_credit if count == 1 else saturation(count, length, k1, b)
                postings[unit][position] = credit

        self.points: dict[str, dict[int, float]] = {}
        # A common unit also gets a dense row, with an entry for
        # every text: copying a list is faster than adding to it.
        self.rows: dict[str, list[float]] = {}
        for unit, points in postings.items():
            rarity = compute_idf(len(points), self.size)
            for position in points:
                points[position] *= rarity
            self.points[unit] = points
            if len(points) > self.size / 8:
                positions = range(self.size)
                row = [points.get(position, 0.0) for position in positions]
                self.rows[unit] = row

    def known_units(self, query: str) -> list[str]:
        """Return the distinct units of `query` that are indexed."""
        distinct = dict.fromkeys(units(query))
        return [unit for unit in distinct if unit in self.points]

    def scores(self, query: str) -> list[float]:
        """Score every text: add up its points for each unit."""
        wanted = self.known_units(query)
        wanted.sort(key=lambda unit: len(self.points[unit]))
        if wanted and wanted[-1] in self.rows:
            # A shortcut: start from the commonest unit's points.
            scores = self.rows[wanted.pop()].copy()
        else:
            scores = [0.0] * self.size
        for unit in wanted:
            for position, points in self.points[unit].items():
                scores[position] += points
        return scores

    def shares(self, query: str, position: int) -> dict[str, float]:
        """Return each query unit's points in the text at `position`."""
        return {
            unit: self.points[unit][position]
            for unit in self.known_units(query)
            if position in self.points[unit]
        }


def top(scores: Sequence[float], k: int) -> list[int]:
    """Return the positions of the `k` highest positive scores.

    >>> top([0.5, 0.0, 2.0, 0.5], k=4)
    [2, 0, 3]
    """
    positions = range(len(scores))
    best = heapq.nlargest(k, positions, key=scores.__getitem__)
    return [position for position in best if scores[position] > 0]
