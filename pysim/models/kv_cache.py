"""Size of a transformer's key-value cache, and the work of reading it.

Counts one conversation. Leaves out: activations, allocator padding,
and layers that look back only part of the way.
"""


def cache_bytes(
    tokens: int,
    layers: int,
    kv_heads: int,
    head_dim: int,
    bytes_per_number: int = 2,
) -> int:
    """Return the size of the cache for a text of this length.

    >>> cache_bytes(1, layers=32, kv_heads=8, head_dim=128)
    131072
    """
    # Only keys and values are stored, so query heads add nothing.
    key_bytes = kv_heads * head_dim * bytes_per_number
    value_bytes = key_bytes
    return tokens * layers * (key_bytes + value_bytes)


def latent_cache_bytes(
    tokens: int,
    layers: int,
    latent_dim: int = 512,
    position_dim: int = 64,
    bytes_per_number: int = 2,
) -> int:
    """Return the cache size for multi-head latent attention.

    >>> latent_cache_bytes(1, layers=61)
    70272
    """
    # No factor of two: one latent stands for keys and values both.
    number_count = latent_dim + position_dim
    return tokens * layers * number_count * bytes_per_number


def comparisons(tokens: int) -> int:
    """Count the attention comparisons in one head of one layer.

    Each token is compared with itself and all earlier tokens.

    >>> comparisons(4), comparisons(8)
    (10, 36)
    """
    return tokens * (tokens + 1) // 2
