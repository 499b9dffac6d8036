"""A context window as a whiteboard that fills from the left.

The model sees what is on the board and nothing else. An item is
only a kind and a size: what it says is left out.
"""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

# The harness writes these at the start of every request.
PINNED = ("system", "file")


class Sized(Protocol):
    """Anything with a kind and a size."""

    @property
    def kind(self) -> str: ...
    @property
    def tokens(self) -> int: ...


class Item(NamedTuple):
    kind: str
    tokens: int
    text: str = ""  # the opening words of a reader's own text


SYSTEM = Item("system", 1_500)
MEMORY_FILE = Item("file", 500)
INSTRUCTION = Item("instruction", 60)
MESSAGE = Item("message", 60)
REPLY = Item("reply", 440)
REPORT = Item("document", 1_748)
PAPER = Item("document", 15_000)
TOOL_RESULT = Item("tool", 3_000)
CODE = Item("code", 2_400)


class Board(NamedTuple):
    size: int
    items: tuple[Item, ...]
    used: int


def total(items: Sequence[Sized]) -> int:
    """Add up the items' tokens."""
    return sum([item.tokens for item in items])


def board_of(size: int, items: Sequence[Item]) -> Board:
    """Return a board with `items`, even if they exceed `size`."""
    return Board(size, tuple(items), total(items))


def add(board: Board, new: Sequence[Item]) -> Board | None:
    """Write items after the others, or return None if too big.

    >>> add(board_of(2_000, [SYSTEM]), [MESSAGE]).used
    1560
    >>> add(board_of(2_000, [SYSTEM]), [REPORT]) is None
    True
    """
    used = board.used + total(new)
    if used > board.size:
        return None
    return Board(board.size, board.items + tuple(new), used)


def with_memory_file(board: Board, is_on: bool) -> Board:
    """Insert the memory file after the system prompt, or remove it."""
    system, *rest = (item for item in board.items if item.kind != "file")
    file = [MEMORY_FILE] if is_on else []
    return board_of(board.size, [system, *file, *rest])


def working_session(tokens: int) -> list[Item]:
    """Return typical items whose sizes add up to `tokens`.

    >>> [item.tokens for item in working_session(2_000)]
    [60, 1748, 192]
    """
    work = [MESSAGE, REPORT, REPLY, TOOL_RESULT, REPLY, CODE, REPLY]
    cycle = itertools.cycle(work)
    items = []
    while tokens > 0:
        item = next(cycle)
        items.append(Item(item.kind, min(item.tokens, tokens)))
        tokens -= item.tokens
    return items


@lru_cache(maxsize=512)
def estimate_tokens(text: str) -> int:
    """Estimate the token count of `text` without a tokenizer.

    A heuristic: four ASCII characters make a token, and any other
    character is a token by itself.

    >>> estimate_tokens("Hello, world"), estimate_tokens("白板")
    (3, 2)
    """
    ascii_count = len(text.encode("ascii", errors="ignore"))
    return math.ceil(ascii_count / 4) + len(text) - ascii_count


def tokens_after_instruction(board: Board) -> int | None:
    """Count the tokens after the instruction; None if it is absent."""
    token_count = 0
    for item in reversed(board.items):
        if item.kind == "instruction":
            return token_count
        token_count += item.tokens
    return None


DRIFTS_BELOW = 40


def visibility(tokens_after: int, size: int) -> float:
    """Score how well an instruction stands out, from 20 to 100.

    An invented rule that illustrates context rot.

    >>> visibility(14 * 1_748, 32_000)
    23.525
    """
    return max(20, 100 * (size - tokens_after) / size)
