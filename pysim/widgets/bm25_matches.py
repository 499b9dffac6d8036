"""A retrieved chunk, with the units that it shares with the query marked."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby

from pysim.kit import Child, Hue, highlight
from pysim.models.bm25 import HAN_RUN, WORD, units

MAX_EXCERPT_LENGTH = 360
LEADING_CONTEXT_LENGTH = 60


def _find_unit_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield each unit's (start, end) in the original `text`. Normalising would shift offsets."""
    offset = 0
    for segment in HAN_RUN.split(text):
        if HAN_RUN.match(segment):
            for index in range(max(1, len(segment) - 1)):
                yield offset + index, offset + min(index + 2, len(segment))
        else:
            for word in WORD.finditer(segment):
                yield offset + word.start(), offset + word.end()
        offset += len(segment)


@lru_cache(maxsize=64)
def _locate_units(text: str) -> list[tuple[int, int, str]]:
    return [
        (start, end, unit)
        for start, end in _find_unit_spans(text)
        for unit in units(text[start:end])
    ]


def marked(text: str, hues: Mapping[str, Hue]) -> Child:
    """Highlight the units in `hues`. A long `text` is cut to an excerpt at its first match."""
    character_hues: list[Hue | None] = [None] * len(text)
    for start, end, unit in _locate_units(text):
        if unit in hues:
            character_hues[start:end] = [hues[unit]] * (end - start)
    first_match = next((index for index, hue in enumerate(character_hues) if hue), 0)
    start = max(0, min(first_match - LEADING_CONTEXT_LENGTH, len(text) - MAX_EXCERPT_LENGTH))
    end = start + MAX_EXCERPT_LENGTH
    children: list[Child] = ["…" if start else None]
    for hue, run in groupby(character_hues[start:end]):
        run_text = text[start : start + len(list(run))]
        children.append(highlight(run_text, hue=hue) if hue else run_text)
        start += len(run_text)
    return [children, "…" if end < len(text) else None]
