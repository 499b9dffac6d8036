"""An agent's tool outputs beside its summary of them."""

from collections.abc import Sequence

from pysim.kit import (
    N_,
    Child,
    Table,
    _,
    card,
    columns,
    el,
    fold,
    note,
    place,
    rows,
    section,
    text,
    toggle,
    verdict,
    widget,
)
from pysim.models.source_check import find_source, read_order

OUTPUTS = {
    N_("Inbox"): N_("Mina approved poster-v3.pdf and asked for 40 copies."),
    N_("Web search"): N_("Harbour Print takes orders by email. Its contact page did not load."),
}
SUMMARY = {
    "file": N_("Mina approved poster-v3.pdf."),
    "copies": N_("Mina asked for 40 copies."),
    "shop": N_("Harbour Print takes orders by email."),
    "address": N_("Orders go to print@harbour.example."),
}


def _get_initial_summary() -> Table:
    return {row: {"text": _(line)} for row, line in SUMMARY.items()}


def _render_line(line: str, source: int | None, is_checked: bool) -> Child:
    """Render `line` with a status note, even if unchecked, so that toggling shifts no layout."""
    if not is_checked:
        return el("li", line, " ", note(_("not checked")))
    if source is None:
        return el("li", el("del", line), " ", note(el("b", _("no source: removed"))))
    origin = _("found in: {tool}", tool=_(list(OUTPUTS)[source]))
    return el("li", line, " ", note(el("span", origin, class_="source-found")))


def _render_next_step(lines: Sequence[str], is_checked: bool) -> Child:
    order = read_order(lines)
    if order.file is None:
        return verdict(_("Next step: read the mail again, to find which file was approved."))
    if order.address is None:
        step = _("Next step: try the contact page again, to find where orders go.")
        return verdict(step, tone="good")
    if not is_checked:  # the reader is still looking for the invented line
        step = _("Next step: send {file} to {address}.", file=order.file, address=order.address)
        return verdict(step)
    step = _(
        "Next step: send {file} to {address}, an address that no tool returned.",
        file=order.file,
        address=order.address,
    )
    return verdict(step, tone="warning")


@widget(
    "Where did that line come from?",
    source="The people, the shop and the summary are fictional. "
    "The check and the next step are computed from the text.",
)
def source_check(
    check: bool = toggle("Check each line for a source"),
    lines: Table = rows(
        "Summary line", {"text": text("Summary line", limit=200)}, start=_get_initial_summary
    ),
) -> Child:
    outputs = [_(output) for output in OUTPUTS.values()]
    written = [row["text"] for row in lines.values() if row["text"].strip()]
    findings = [(line, find_source(line, outputs)) for line in written]
    trusted = [line for line, source in findings if not check or source is not None]
    cards = [
        card(output, title=_(tool), hue="orange")
        for tool, output in zip(OUTPUTS, outputs, strict=True)
    ]
    summary = el(
        "ul",
        (_render_line(*finding, check) for finding in findings),
        class_="cb-list source-summary",
    )
    editor = place("lines")
    return [
        columns(
            section(_("What the tools returned"), cards),
            section(_("What the summary says"), card(summary, hue="green")),
        ),
        _render_next_step(trusted, check),
        editor and fold(_("Edit the summary"), el("div", editor, class_="source-lines cb-tight")),
    ]
