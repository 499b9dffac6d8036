"""What a runtime does when a request outgrows the window.

"Local" follows Ollama, which drops text and carries on. "Hosted"
follows Claude's API, which refuses or stops. Leaves out: the way
Ollama cuts a single message that is larger than the window.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from pysim.models.whiteboard import Sized, total

T = TypeVar("T", bound=Sized)
KEPT_BY_SHIFT = 4


def truncate(messages: Sequence[T], window: int) -> list[T]:
    """Drop whole messages, oldest first, until the rest fit.

    The system prompt and the last message always stay, and
    no room is set aside for the answer.
    """
    excess = total(messages) - window
    kept = []
    for message in messages[:-1]:
        if excess > 0 and message.kind != "system":
            excess -= message.tokens
        else:
            kept.append(message)
    return [*kept, *messages[-1:]]


def shift_size(window: int) -> int:
    """Return how many tokens go when an answer fills the window.

    The first four stay, then the older half of the rest goes,
    whatever it is. The newest token is not yet stored.

    >>> shift_size(4_096)
    2045
    """
    return (window - 1 - KEPT_BY_SHIFT) // 2


class Message(NamedTuple):
    kind: str  # "system", "message", "reply" or "answer"
    tokens: int
    turn: int = 0


class Outcome(NamedTuple):
    stop: str  # "stop", "length", or "error" if nothing was read
    read: Sequence[Message] = ()
    written: int = 0
    discarded: int = 0  # while writing


def respond(
    messages: Sequence[Message],
    answer_tokens: int,
    window: int,
    may_truncate: bool = True,
    may_shift: bool = True,
) -> Outcome:
    """Simulate reading a request and answering it in one window.

    A hosted model has `may_truncate` and `may_shift` both False.
    """
    read = truncate(messages, window) if may_truncate else messages
    free_tokens = window - total(read)
    if free_tokens < 0:
        return Outcome("error")
    if answer_tokens > free_tokens and not may_shift:
        return Outcome("length", read, written=free_tokens)
    discarded = 0
    while answer_tokens > free_tokens + discarded:
        discarded += max(1, shift_size(window))
    return Outcome("stop", read, answer_tokens, discarded)


def left_in_view(outcome: Outcome) -> list[Message]:
    """Return what is left of each message when the answer ends."""
    gap_end = KEPT_BY_SHIFT + outcome.discarded
    remaining, start = [], 0
    for message in [*outcome.read, Message("answer", outcome.written)]:
        end = start + message.tokens
        lost_tokens = max(0, min(end, gap_end) - max(start, KEPT_BY_SHIFT))
        if message.tokens > lost_tokens:
            remaining.append(message._replace(tokens=message.tokens - lost_tokens))
        start = end
    return remaining


# The passphrase experiment. Only its totals were reported, so
# these sizes are fitted to them. The passphrase is in question 1.
SYSTEM_TOKENS = 20
QUESTIONS = (22, 25, 25, 25, 25, 25, 25, 25, 25, 25, 25, 20)
REPLIES = (8, 400, 425, 475, 505, 529, 641, 675, 831, 756, 1_043)
ANSWER_TOKENS = 52


def request(turn: int) -> list[Message]:
    """Return everything that is sent to ask question `turn`.

    >>> [total(request(n)) for n in (1, 10, 12)]
    [42, 4756, 6600]
    """
    messages = [Message("system", SYSTEM_TOKENS)]
    for n in range(1, turn + 1):
        messages.append(Message("message", QUESTIONS[n - 1], n))
        if n < turn:
            messages.append(Message("reply", REPLIES[n - 1], n))
    return messages
