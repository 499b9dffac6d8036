"""Heuristics that replace a language model's judgement.

They receive only text, and count the tokens that a real model would
read and write for the same task. Leaves out: rewriting. A summary
here is a selection of whole sentences.
"""

import random
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from pysim.models.whiteboard import estimate_tokens

ABOUT_ONESELF = re.compile(r"\b(?:i|me|my)\b|我", re.IGNORECASE)

Rule = Callable[[str], int]


@lru_cache(maxsize=4096)
def importance(text: str) -> int:
    """Rate a sentence from 1 to 10, on its looks alone.

    >>> importance("My seat is 14."), importance("Is it raining?")
    (10, 1)
    """
    is_personal = bool(ABOUT_ONESELF.search(text))
    has_number = any(character.isdigit() for character in text)
    is_statement = not text.endswith(("?", "？"))
    return 1 + 3 * (is_personal + has_number + is_statement)


@lru_cache(maxsize=4096)
def rate_randomly(text: str) -> int:
    """Return a random rating from 1 to 10, seeded by `text`."""
    return random.Random(text).randint(1, 10)


class StandIn:
    def __init__(self, rule: Rule = importance) -> None:
        self.rule = rule
        self.tokens_spent = 0

    def read(self, lines: Sequence[str]) -> None:
        self.tokens_spent += sum(map(estimate_tokens, lines))

    def rate(self, text: str) -> int:
        self.tokens_spent += estimate_tokens(text) + 1
        return self.rule(text)

    def summarise(self, lines: Sequence[str], room: int) -> list[str]:
        """Select the highest-rated lines that fit in `room` tokens.

        Of two lines with equal ratings, the newer is preferred.

        >>> StandIn().summarise(["I am 20.", "Hello!", "Why?"], 2)
        ['I am 20.']
        """
        self.read(lines)
        positions = reversed(range(len(lines)))
        order = sorted(positions, key=lambda position: -self.rule(lines[position]))
        selected = []
        for position in order:
            tokens = estimate_tokens(lines[position])
            if tokens <= room:
                selected.append(position)
                room -= tokens
                self.tokens_spent += tokens
        return [lines[position] for position in sorted(selected)]
