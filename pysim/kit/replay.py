"""Incremental reduction of an action log, so that a render does not replay the whole log."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from pysim.kit.i18n import language

# Undo replays from the nearest checkpoint, so it takes fewer steps than this.
CHECKPOINT_INTERVAL = 32


def get_common_prefix_length(first: Sequence[object], second: Sequence[object]) -> int:
    """Return the length of the common prefix of two lists or two tuples.

    Bisects on slice comparisons, which is much faster than a Python loop.

    >>> get_common_prefix_length([1, 2, 3], [1, 2, 4, 5]), get_common_prefix_length([1], [1, 2])
    (2, 1)
    """
    max_length = min(len(first), len(second))
    if first[:max_length] == second[:max_length]:
        return max_length
    return bisect_left(
        range(max_length), True, key=lambda index: first[: index + 1] != second[: index + 1]
    )


class Replay[S, A]:
    """Computes `functools.reduce(step, log, start)`, reusing the prefix shared with the last log.

    Assign it at a module's top level. `step` must return a new state and not mutate its argument.

    >>> total = Replay(0, lambda state, number: state + number)
    >>> total([1, 2]), total([1, 2, 3]), total([1])
    (3, 6, 1)
    """

    def __init__(self, start: S, step: Callable[[S, A], S]) -> None:
        self._step = step
        self._language = ""
        self._log: tuple[A, ...] = ()
        self._checkpoints = [(0, start)]  # (number of actions applied, resulting state)

    def __call__(self, log: Sequence[A]) -> S:
        log, checkpoints = tuple(log), self._checkpoints
        prefix_length = (
            get_common_prefix_length(self._log, log) if self._language == language() else 0
        )
        while checkpoints[-1][0] > prefix_length:
            checkpoints.pop()
        self._language, self._log = language(), log
        for action in log[checkpoints[-1][0] :]:
            action_count, state = checkpoints[-1]
            next_checkpoint = (action_count + 1, self._step(state, action))
            if action_count % CHECKPOINT_INTERVAL:
                checkpoints.pop()
            checkpoints.append(next_checkpoint)
        return checkpoints[-1][1]
