"""Which tokens stay in a key-value cache that must shrink.

Follows StreamingLLM (Xiao et al. 2024) and H2O (Zhang et al.
2023). Leaves out: a separate choice for each head and layer,
and evicting step by step while the answer is written.
"""

from collections.abc import Collection, Sequence

SINKS = 4


def keep_tokens(
    policy: str,
    attention: Sequence[float],
    budget: int,
    whitelist: Collection[int] = (),
) -> list[int]:
    """Return the positions that stay, in order.

    >>> keep_tokens("h2o", [9, 1, 7, 1, 1, 1], budget=4)
    [0, 2, 4, 5]
    """
    newest_first = list(reversed(range(len(attention))))
    if policy == "window":
        queue = newest_first
    elif policy == "streaming":
        queue = [*range(len(attention))[:SINKS], *newest_first]
    elif policy == "h2o":
        recent = newest_first[: budget // 2]
        heavy = sorted(newest_first, key=lambda t: -attention[t])
        queue = recent + heavy
    else:
        raise ValueError(f"unknown policy: {policy}")
    # The whitelist jumps the queue, but the cache cannot grow.
    in_turn = dict.fromkeys([*sorted(whitelist), *queue])
    return sorted(list(in_turn)[:budget])


def is_readable(kept: int, length: int) -> bool:
    """Return whether `kept` is at least two thirds of `length`.

    A teaching rule for when an instruction can still be followed.
    Real models fail gradually.

    >>> is_readable(5, 7), is_readable(4, 7)
    (True, False)
    """
    return 3 * kept >= 2 * length
