"""The attention mask that forces a prompt through gist tokens."""

from pysim.kit import Child, Html, Hue, _, el, format_number, note, slider, verdict, widget
from pysim.models.gist import attention_mask

MAX_GISTS = 3


def _render_row(name: str, cells: list[bool], hues: list[Hue]) -> Html:
    """Render a token's row up to the diagonal, where `name` also labels its column."""
    cell_elements = (
        el("b", class_=f"cb-{hue}") if may_read else el("i", "×")
        for may_read, hue in zip(cells, hues, strict=False)
    )
    return el("div", cell_elements, el("span", name))


@widget("Who may read whom")
def gist_mask(gists: int = slider("Gist tokens", 0, MAX_GISTS, start=2)) -> Child:
    prompt = _("Translate this sentence into formal French").split()
    rest = _("Thank you Merci").split()
    groups: list[tuple[str, Hue, list[str]]] = [
        (_("the instruction"), "blue", prompt),
        (_("gist tokens"), "orange", [f"G{number + 1}" for number in range(gists)]),
        (_("input and answer"), "green", rest),
    ]
    mask = attention_mask(len(prompt), gists, len(rest))
    hues: list[Hue] = []
    group_elements = []
    for title, hue, names in groups:
        rows = []
        for name in names:
            hues.append(hue)
            rows.append(_render_row(name, mask[len(hues) - 1], hues))
        if rows:
            group_elements.append(el("div", el("p", title), el("div", rows), class_=f"cb-{hue}"))
    cached_count = sum(mask[-1][: len(prompt) + gists])
    if cached_count < len(prompt):
        result = _(
            "The answer cannot read the instruction, so its {prompt} positions in the cache "
            "shrink to {needed}, a ratio of {ratio}.",
            needed=cached_count,
            prompt=len(prompt),
            ratio=format_number(len(prompt) / cached_count, 1).removesuffix(".0"),
        )
    else:
        result = _(
            "The answer reads the instruction itself, so the cache must keep all {prompt} of its "
            "positions.",
            prompt=len(prompt),
        )
    description = _(
        "An attention mask of {tokens} tokens. Each reads itself and those before it, "
        "except for {hidden} pairs that the mask hides.",
        tokens=len(mask),
        hidden=sum(cells[: row + 1].count(False) for row, cells in enumerate(mask)),
    )
    return (
        el(
            "div",
            group_elements,
            class_="gist-grid",
            style=f"--tokens:{len(mask)}",
            role="img",
            aria_label=description,
        ),
        note(_("Each row reads the tokens in its filled columns. The mask hides those marked ×.")),
        verdict(result),
    )
