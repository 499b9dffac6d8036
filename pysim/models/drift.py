"""Comparing a summary with the original, word by word.

Leaves out: meaning. A fair paraphrase counts as an addition,
and a false claim made of the original's words does not.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple


class Drift(NamedTuple):
    lost: list[str]  # details of the original
    added: list[str]  # words of the summary


def stem(word: str) -> str:
    """Lowercase `word` and remove a final "ed" or "s".

    >>> stem("Sparrows"), stem("recorded")
    ('sparrow', 'record')
    """
    return re.sub(r"(ed|s)$", "", word.lower())


def words(text: str) -> list[str]:
    """Split `text` at every non-word character."""
    return re.findall(r"\w+", text)


def compare(
    original: str,
    details: Sequence[str],
    summary: str,
    small_words: Collection[str] = (),
) -> Drift:
    """Find what the summary dropped, and what it brought in.

    >>> compare("Mei saw 12 birds", ["12"], "Mei saw rare birds")
    Drift(lost=['12'], added=['rare'])
    """
    said = {stem(word) for word in words(summary)}
    lost = [d for d in details if set(map(stem, words(d))) - said]
    # Always the original, never the last round: a summary
    # would vouch for its own inventions.
    known = {stem(w) for w in [*words(original), *small_words]}
    added = [w for w in words(summary) if stem(w) not in known]
    return Drift(lost, added)
