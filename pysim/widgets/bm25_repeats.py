"""How BM25 credits a word that a chunk repeats."""

from pysim.kit import Axis, Child, Series, _, format_number, line_chart, slider, verdict, widget
from pysim.models.bm25 import saturation

MAX_REPEATS = 10


@widget("What a repeat is worth")
def bm25_repeats(
    k1: float = slider("Credit for repeats (k₁)", 0, 3, start=1.5, step=0.1),
    b: float = slider("Penalty for length (b)", 0, 1, start=0.75, step=0.05),
) -> Child:
    def compute_curve(relative_length: float) -> list[tuple[float, float]]:
        counts = range(1, MAX_REPEATS + 1)
        return [(0, 0), *((count, saturation(count, relative_length, k1, b)) for count in counts)]

    average, long = compute_curve(1), compute_curve(3)
    result = _(
        "Ten mentions earn {average} times the credit of one. "
        "In a chunk three times as long, one mention earns {long}.",
        average=format_number(average[-1][1], 2),
        long=format_number(long[1][1], 2),
    )
    chart = line_chart(
        [
            Series(_("average"), average, dots=True),
            Series(_("3× size"), long, dots=True, dashed=True),
            Series(_("ceiling"), [(0, k1 + 1), (MAX_REPEATS, k1 + 1)], "grey", dashed=True),
        ],
        Axis(_("Times that the chunk uses the word"), 0, MAX_REPEATS),
        Axis(_("Credit"), 0, 4, show=lambda credit: format_number(credit, 1)),
        description=result,
        height_px=170,
    )
    return [chart, verdict(result)]
