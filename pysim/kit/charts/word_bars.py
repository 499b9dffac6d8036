"""Text with a vertical bar above each word."""

from collections.abc import Iterable

from pysim.kit.components import Hue, paint
from pysim.kit.markup import Child, Html, el


def word_bar(
    word: str,
    share: float,
    *,
    hue: Hue | None = None,
    struck: bool = False,
    shown: str | None = None,
    tip: str | None = None,
) -> Html:
    """Render `word` under a bar of relative height `share` (0 to 1). A `struck` bar is hollow."""
    return el(
        "span",
        el("i", style=f"--share:{min(max(share, 0), 1):.2f}"),
        el("del" if struck else "b", word),
        shown and (" ", el("small", shown)),
        class_=hue and paint(hue),
        data_tip=tip,
    )


def word_bars(words: Iterable[Child], *, hue: Hue = "blue") -> Html:
    """Render a sequence of `word_bar` elements. `hue` is the default for those that set none."""
    return el("div", words, class_=f"cb-words {paint(hue)}", translate="no")
