"""Number formatting that gives identical output in CPython and Pyodide."""

import math


def format_number(value: float, decimals: int = 0) -> str:
    """Format `value` with thousands separators, rounding half up (`round` rounds half to even).

    >>> format_number(40.5), format_number(1234.565, 2), format_number(-0.001, 1)
    ('41', '1,234.57', '0.0')
    """
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("inf", "∞").replace("nan", "NaN").replace("-", "−")
    scale = 10**decimals
    scaled = abs(value) * scale
    # Round to 9 decimals first, to remove binary error: 1234.565 is stored as 1234.56499….
    units = scaled if isinstance(scaled, int) else math.floor(round(scaled, 9) + 0.5)
    integer_part, fraction = divmod(units, scale)
    sign = "−" if value < 0 and units else ""
    return (
        f"{sign}{integer_part:,}.{fraction:0{decimals}}" if decimals else f"{sign}{integer_part:,}"
    )


def format_plain(value: float) -> str:
    """Format an int exactly, and a float to 14 significant digits, which hides binary error.

    >>> format_plain(0.1 + 0.2), format_plain(2**70), format_plain(1500.0), format_plain(2e-12)
    ('0.3', '1,180,591,620,717,411,303,424', '1,500', '2e-12')
    """
    if isinstance(value, int) or not math.isfinite(value):
        return format_number(value)
    return f"{value:,.14g}".replace("-", "−", 1 if value < 0 else 0)


def round_for_display(value: float) -> float:
    """Round a float to 4 significant digits, or to an integer from 1000 upwards.

    >>> round_for_display(1 / 3), round_for_display(123456.7), round_for_display(20)
    (0.3333, 123457.0, 20)
    """
    if isinstance(value, int):
        return value
    return float(f"{value:.4g}" if abs(value) < 1000 else f"{value:.0f}")


def format_percent(share: float, decimals: int = 0) -> str:
    """Format the fraction `share`, where 1 is 100%, as a percentage.

    >>> format_percent(0.125)
    '13%'
    """
    return format_number(share * 100, decimals) + "%"


def format_bytes(size: float) -> str:
    r"""Format `size` bytes in binary units, with a no-break space before the unit.

    >>> format_bytes(131072), format_bytes(15.625 * 2**30)
    ('128\xa0KiB', '15.6\xa0GiB')
    """
    units = ["B", "KiB", "MiB", "GiB", "TiB"]
    while size >= 1024 and len(units) > 1:
        size /= 1024
        units.pop(0)
    return f"{format_number(size, 1).removesuffix('.0')}\u00a0{units[0]}"
