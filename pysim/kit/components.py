"""Output components for figures. They do not translate their arguments."""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from pysim.kit.formats import format_plain
from pysim.kit.markup import Child, Html, el

Hue = Literal["blue", "orange", "green", "purple", "grey"]
HUES: tuple[Hue, ...] = ("blue", "orange", "green", "purple", "grey")
Tone = Literal["plain", "good", "warning"]
# reserved-space.css renders the longest variants of a text as hidden pseudo-elements of this
# element and of its parent.
_SPACER = el("i")
MAX_TEXT_VARIANTS = 4


def paint(hue: Hue, striped: bool = False) -> str:
    """Return the CSS classes that set an element's `--hue` property to `hue`."""
    if hue not in HUES:
        raise ValueError(f'a hue is one of {", ".join(HUES)}, not "{hue}"')
    return f"cb-{hue} cb-striped" if striped else f"cb-{hue}"


def _format_if_number(value: Child) -> Child:
    """Format a number with `format_plain`. Return any other value unchanged."""
    if isinstance(value, float):
        return format_plain(value)
    if value is not None and hasattr(value, "__index__") and not isinstance(value, bool | Iterable):
        return format_plain(value.__index__())  # an int or a NumPy integer
    return value


def readout(label: Child, value: Child, detail: Child = None, *, hue: Hue | None = None) -> Html:
    """Render one labeled result in large type. Adjacent readouts form a row."""
    return el(
        "div",
        el("span", label, class_="cb-label"),
        " ",
        el(
            "strong",
            "None" if value is None else _format_if_number(value),
            class_=hue and paint(hue),
        ),
        (" ", el("small", detail)) if detail else None,
        class_="cb-readout",
    )


def readouts(*children: Child) -> Html:
    """Render readouts in equal-width columns, which do not shift when the values change."""
    return el("div", children, class_="cb-readouts")


def verdict(*children: Child, tone: Tone = "plain") -> Html:
    """Render the sentence that states the figure's result. Screen readers announce its changes."""
    if tone not in get_args(Tone):
        raise ValueError(f'a tone is one of {", ".join(get_args(Tone))}, not "{tone}"')
    class_name = "cb-verdict" if tone == "plain" else f"cb-verdict cb-{tone}"
    sentence = el("span", children, data_announce=True)
    return el("p", sentence, _SPACER, class_=class_name, data_room="verdict")


def steady(name: str, /, *children: Child) -> Html:
    """Render text that reserves the height of its longest variant, to prevent layout shift.

    `name` is one word, and is unique among the figure's `steady` texts.
    """
    if not (isinstance(name, str) and name.replace("-", "_").isidentifier()):
        raise ValueError('steady takes a one-word name first, as in steady("reply", text)')
    inline_style = ";".join(
        f"--cb-{number}:var(--cb-{name}-{number},none)"
        for number in range(1, MAX_TEXT_VARIANTS + 1)
    )
    return el("span", el("span", children), _SPACER, style=inline_style, data_room=name)


def note(*children: Child) -> Html:
    """Render a paragraph of small secondary text."""
    return el("p", children, class_="cb-note")


def section(title: Child, *children: Child) -> Html:
    """Render `children` under the heading `title`."""
    return el("div", el("p", title, class_="cb-heading"), children, class_="cb-section")


def fold(title: Child, *children: Child, open: bool = False) -> Html:
    """Render a collapsible section. Later renders preserve whether the reader has opened it."""
    return el("details", el("summary", title), children, class_="cb-fold", open=open)


def columns(*children: Child) -> Html:
    """Render children side by side, or stacked on a narrow screen."""
    return el("div", (el("div", child) for child in children), class_="cb-columns")


def card(
    *children: Child, title: Child = None, hue: Hue | None = None, faded: bool = False
) -> Html:
    """Render a bordered item, such as a message or a passage."""
    class_name = f"cb-card {paint(hue)}" if hue else "cb-card"
    return el("div", title and note(title), children, class_=class_name + " cb-faded" * faded)


def badge(*children: Child, hue: Hue = "grey") -> Html:
    """Render a short inline label for an item."""
    return el("span", children, class_=f"cb-badge {paint(hue)}")


def rank(place: int | None) -> Html:
    """Render an item's rank. If `place` is None, the element is blank and has the same size."""
    return el("b", place, class_="cb-rank")


def highlight(*children: Child, hue: Hue = "blue") -> Html:
    """Render highlighted text within a paragraph."""
    return el("mark", children, class_=f"cb-mark {paint(hue)}")


def verbatim(*children: Child) -> Html:
    """Render preformatted text, with whitespace preserved. Long text scrolls."""
    preformatted = el("pre", el("samp", children))  # a minifier collapses whitespace elsewhere
    return el("div", preformatted, class_="cb-verbatim", translate="no", tabindex=0)


def swatch(hue: Hue, striped: bool = False) -> Html:
    """Render a color sample that screen readers ignore."""
    return el("span", class_=f"cb-swatch {paint(hue, striped)}", aria_hidden="true")


def key(name: Child, hue: Hue, striped: bool = False) -> Html:
    """Render a legend entry: a swatch followed by `name`."""
    return el("span", swatch(hue, striped), name, class_="cb-key")


def legend(*keys: Child) -> Html:
    """Render a row of `key` entries."""
    return el("div", keys, class_="cb-legend")


def bullets(items: Iterable[Child], *, numbered: bool = False) -> Html:
    """Render an unordered list, or an ordered list if `numbered`."""
    return el("ol" if numbered else "ul", (el("li", item) for item in items), class_="cb-list")


def table(head: Sequence[Child], body: Iterable[Sequence[Child]], *, text_columns: int = 1) -> Html:
    """Render a table. Columns after the first `text_columns` are numeric and right-aligned."""

    def render_row(tag: str, cells: Sequence[Child]) -> Html:
        return el(
            "tr",
            (
                el(tag, cell)
                if index < text_columns
                else el(tag, _format_if_number(cell), class_="cb-numeric")
                for index, cell in enumerate(cells)
            ),
        )

    heading = el("thead", render_row("th", head))
    rows = el("tbody", (render_row("td", cells) for cells in body))
    return el("div", el("table", heading, rows, class_="cb-table"), class_="cb-scroll", tabindex=0)
