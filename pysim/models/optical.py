"""Keeping old text as ever smaller pictures of it.

The picture sizes are those of DeepSeek-OCR (Wei, Sun & Li 2025).
Fading with age is that paper's proposal; the ages are ours.
Leaves out: the cost of drawing and encoding each picture.
"""

from collections.abc import Sequence
from itertools import pairwise

PIXELS_PER_TOKEN = 64  # along each side of the picture
# From this age in days, a picture has sides of this many pixels.
SIDE_FROM_AGE = {1: 1280, 3: 1024, 7: 640, 14: 512}


def side_pixels(age_days: int) -> int | None:
    """Return the picture's size, or None while it is still text.

    >>> side_pixels(0), side_pixels(10)
    (None, 640)
    """
    thresholds = [age for age in SIDE_FROM_AGE if age <= age_days]
    return SIDE_FROM_AGE[max(thresholds)] if thresholds else None


def stored_tokens(text_tokens: int, age_days: int) -> int:
    """Return the tokens that a conversation takes at `age_days`.

    >>> stored_tokens(1000, age_days=10)
    100
    """
    side = side_pixels(age_days)
    if side is None:
        return text_tokens
    # A picture costs the same however much is written on it.
    return (side // PIXELS_PER_TOKEN) ** 2


def precision_at(
    ratio: float,
    series: Sequence[tuple[float, float]],
) -> float | None:
    """Interpolate linearly between (ratio, precision) points.

    Returns None if `ratio` is outside the range of `series`.

    >>> precision_at(11.0, [(10.0, 96.0), (12.0, 90.0)])
    93.0
    """
    ratio = round(ratio, 1)  # as the paper gives it
    for (low, left), (high, right) in pairwise(series):
        if low <= ratio <= high:
            fraction = (ratio - low) / (high - low)
            return left + fraction * (right - left)
    return None
