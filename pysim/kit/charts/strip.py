"""The strip chart: a fixed-capacity container, such as a context window, filled from the left."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pysim.kit.charts.scale import percent
from pysim.kit.components import Hue, paint
from pysim.kit.markup import Html, el

# Fractions of the strip's width. A narrower block has no gap after it, or no label.
MIN_WIDTH_FOR_GAP = 0.012
MIN_WIDTH_FOR_LABEL = 0.04


class Block(NamedTuple):
    """One item of a `strip`. `size` is in the unit of the strip's capacity."""

    size: float
    name: str = ""  # displayed on the block if it fits
    hue: Hue = "blue"
    striped: bool = False
    tip: str | None = None  # shown on hover, tap or arrow key
    outlined: bool = False
    faded: bool = False


def _render_block(block: Block, left: float, width: float) -> Html:
    class_name = paint(block.hue, block.striped) + " cb-outlined" * block.outlined
    class_name += " cb-faded" * block.faded + " cb-gap" * (width >= MIN_WIDTH_FOR_GAP)
    return el(
        "i",
        el("span", block.name) if block.name and width >= MIN_WIDTH_FOR_LABEL else None,
        class_=class_name,
        style=f"left:{percent(left)};width:{percent(width)}",
        data_tip=block.tip,
    )


def strip(
    blocks: Iterable[Block],
    capacity: float,
    *,
    description: str,
    rules: Sequence[tuple[float, str]] = (),
    pins: Sequence[tuple[float, str]] = (),
    thin: bool = False,
) -> Html:
    """Render `blocks` to scale. Blocks beyond `capacity` extend past the outline.

    Args:
        blocks: The contents, from left to right.
        capacity: The size of the outline.
        description: The chart's accessible name.
        rules: (position, label) pairs, rendered as dashed lines.
        pins: (position, label) pairs, rendered as solid orange lines, to label a block that is too
            narrow to see.
        thin: Reduce the height, for several stacked strips.
    """
    blocks = list(blocks)
    edges = [0.0]
    for block in blocks:
        edges.append(edges[-1] + block.size)
    span = max(capacity, edges[-1]) or 1
    lines = [
        el(
            "div",
            el("span", label),
            class_=class_name + " cb-late" * (position > span / 2),
            style=f"left:{percent(position / span)}",
        )
        for class_name, marks in (("cb-strip-rule cb-pin", pins), ("cb-strip-rule", rules))
        for position, label in marks
    ]
    return el(
        "div",
        el("div", class_="cb-capacity", style=f"width:{percent(capacity / span)}"),
        (
            _render_block(block, left / span, block.size / span)
            for block, left in zip(blocks, edges, strict=False)
        ),
        lines,
        class_="cb-strip" + " cb-ruled" * bool(lines) + " cb-thin" * thin,
        role="img",
        aria_label=description,
        tabindex=0 if any(block.tip for block in blocks) else None,
        data_marks=True,
    )
