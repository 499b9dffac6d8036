"""Renders a URL as a QR code, for a terminal or as SVG."""

from __future__ import annotations

from qrcodegen import QrCode


def _encode_qr_modules(text: str, margin: int) -> list[list[bool]]:
    """Return rows of modules (True is dark), with a quiet zone `margin` modules wide."""
    code = QrCode.encode_text(text, QrCode.Ecc.LOW)
    coordinates = range(-margin, code.get_size() + margin)
    return [[code.get_module(x, y) for x in coordinates] for y in coordinates]


def render_terminal_qr(text: str) -> str:
    """Return the code in block characters, two rows per line so that it fits a small window.

    ANSI escapes force white on black, whatever the terminal's colour scheme.
    """
    rows = _encode_qr_modules(text, margin=3)[1:]  # drop one row to make the count even
    lines = (
        "".join("█▄▀ "[upper[x] + 2 * lower[x]] for x in range(len(upper)))
        for upper, lower in (rows[y : y + 2] for y in range(0, len(rows), 2))
    )
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in lines)


def render_qr_svg(text: str) -> str:
    rows = _encode_qr_modules(text, margin=4)
    squares = "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(rows)
        for x, is_dark in enumerate(row)
        if is_dark
    )
    return (
        f'<svg viewBox="0 0 {len(rows)} {len(rows)}" shape-rendering="crispEdges" role="img" '
        'aria-label="QR code"><rect fill="#fff" width="100%" height="100%"/>'
        f'<path d="{squares}"/></svg>'
    )
