"""Compare meanings as vectors, and merge two rankings into one.

The merge is reciprocal rank fusion (Cormack et al., 2009).
Leaves out: the neural network that turns a text into a vector.
"""

import math
from collections.abc import Sequence

DAMPING = 60  # the paper's value: first place counts 1/61


def compute_cosine(a: Sequence[float], b: Sequence[float]) -> float:
    """Return the cosine similarity: 1 if parallel, 0 if orthogonal.

    >>> compute_cosine([3, 4], [6, 8]), compute_cosine([1, 0], [0, 1])
    (1.0, 0.0)
    """
    dot = math.fsum(x * y for x, y in zip(a, b, strict=True))
    return dot / (math.hypot(*a) * math.hypot(*b))


def fuse(rankings: Sequence[Sequence[int]], size: int) -> list[float]:
    """Score `size` texts by their places in several rankings.

    >>> [round(each, 4) for each in fuse([[0, 1], [1]], size=3)]
    [0.0164, 0.0325, 0.0]
    """
    scores = [0.0] * size
    for ranking in rankings:
        for place, position in enumerate(ranking, start=1):
            scores[position] += 1 / (DAMPING + place)
    return scores
