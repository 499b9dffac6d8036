"""The HTML of a cell or an exercise: its code, buttons and output."""

from collections.abc import Iterable
from typing import get_args

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from coursebook.blocks.figure_html import render_button, render_header
from pysim.kit import Child, Html, _, el
from pysim.kit.execution.output import TERMINAL_KINDS, Kind
from pysim.kit.execution.terminal import Run


def _render_output_item(kind: Kind, content: Child = None) -> Html:
    if kind in TERMINAL_KINDS:
        # Minifiers keep the whitespace in <pre>, and <samp> keeps the parser from dropping a
        # leading line break.
        return el("pre", el("samp", content), data_said=kind, translate="no")
    class_name = "cb-body" if kind == "html" else None  # the kit's styles apply only inside it
    return el("div", content, data_said=kind, class_=class_name)


def _render_runs(kind: Kind, runs: list[Run]) -> Child:
    if kind == "html":
        return [Html(dangerously_trusted=text) for text, _css in runs]
    return [el("span", text, style=css) if css else text for text, css in runs]


def render_output_templates() -> dict[Kind, str]:
    """Return an empty element for each kind of output, for the page's script to fill.

    The reader's code can forge any message of its worker, so the page accepts only text from it.
    """
    return {kind: _render_output_item(kind).markup for kind in get_args(Kind)}


def _render_code_lines(code: str) -> Html:
    spans = highlight(code + "\n", PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    lines = [
        el("span", Html(dangerously_trusted=line), "\n", class_="cb-code-line")
        for line in spans.split("\n")[:-1]
    ]
    return el("pre", lines, class_="highlight")


def render_cell_frame(
    cell_id: str,
    title: Child,
    code: str,
    output: Iterable[tuple[Kind, list[Run]]] = (),
    *,
    is_exercise: bool = False,
    help_sections: Child = None,
) -> Html:
    """Return the <figure> of a cell or an exercise. `output` is that of the build's run."""
    run_label = _("Run and check") if is_exercise else _("Run")
    actions = el(
        "div",
        el("button", run_label, type="button", name="run", class_="cb-primary"),
        el("button", _("Stop"), type="button", name="stop", disabled=True),
        render_button("reset", _("Reset")),
        el("span", role="status", class_="cb-result"),
        class_="cb-actions",
    )
    badge = el("span", _("Exercise"), class_="cb-basis") if is_exercise else None
    output_items = [_render_output_item(kind, _render_runs(kind, runs)) for kind, runs in output]
    children = [
        render_header(cell_id, title, badge),
        el("div", _render_code_lines(code), data_source=True, translate="no", tabindex=0),
        actions,
        el("noscript", _("Switch JavaScript on to edit and run this code.")),
        el("div", output_items, data_output=True, class_="cb-said"),
        help_sections,
    ]
    return el(
        "figure",
        el("cb-frame", children, data_search_exclude=True),
        id=cell_id,
        data_cell=True,
        data_exercise=is_exercise,
        data_status="idle",
        aria_labelledby=f"{cell_id}--title",
        class_="cb-figure cb-cell",
    )
