"""How long a model reads before it writes its first token.

Fitted to three timings of Qwen3 1.7B on one machine, so only the
shape carries over to others. Leaves out: caching and queueing.
"""

# (input tokens, seconds), reported from one classroom experiment.
TIMINGS = ((1_038, 0.87), (3_962, 3.40), (32_668, 60.62))
SECONDS_PER_TOKEN = 7.69e-4
SECONDS_PER_TOKEN_SQUARED = 3.27e-8


def first_token_seconds(tokens: int) -> float:
    """Return the wait before the answer starts.

    >>> round(first_token_seconds(32_668))
    60
    """
    linear_seconds = SECONDS_PER_TOKEN * tokens
    # Each token is also compared with all those before it.
    quadratic_seconds = SECONDS_PER_TOKEN_SQUARED * tokens * tokens
    return linear_seconds + quadratic_seconds
