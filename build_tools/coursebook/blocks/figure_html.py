"""The HTML around a widget's output: title, basis, buttons and caption."""

from coursebook.executor.protocol import PrerenderedFigure
from pysim.kit import N_, Child, Html, _, el

_BASIS_LABELS = {
    "computed": N_("Computed"),
    "published": N_("Published data"),
    "measured": N_("Measured"),
    "illustrative": N_("Illustration"),
}


def render_button(name: str, label: str, hidden: bool = False) -> Html:
    return el("button", label, type="button", name=name, hidden=hidden)


def render_header(block_id: str, title: Child, badge: Child = None) -> Html:
    title_element = el("span", title, class_="cb-title", id=f"{block_id}--title")
    return el("div", title_element, badge, class_="cb-head")


def _render_footer(has_controls: bool) -> Html:
    svg_label, progress_label = _("Download as SVG"), _("Python is starting")
    buttons = [
        render_button("undo", _("Undo")) if has_controls else None,
        render_button("reset", _("Reset")) if has_controls else None,
        render_button("share", _("Copy link")),
        el("button", _("Edit this model"), type="button", name="edit", aria_expanded="false"),
        el(
            "button", "SVG", type="button", data_picture=True, aria_label=svg_label, title=svg_label
        ),
    ]
    return el(
        "div",
        el(
            "div",
            el("div", buttons, class_="cb-tools"),
            el("progress", max=1, value=0, aria_label=progress_label, class_="cb-progress"),
            el("span", progress_label, class_="cb-waiting"),
            el("noscript", _("Switch JavaScript on to use the controls.")),
            class_="cb-toolbar",
        ),
        el("div", role="status", class_="cb-notice"),
        render_button("retry", _("Retry"), hidden=True),
        el("input", readonly=True, hidden=True, aria_label=_("Link"), class_="cb-link"),
        el("div", role="status", class_="cb-announcer"),
        class_="cb-foot",
    )


def render_figure_frame(
    figure_id: str, figure: PrerenderedFigure, content: Html, caption: Html | None
) -> Html:
    """Return the <figure> element. `content` is the initial render, with its URLs resolved."""
    basis, source = figure["basis"], figure["source"]
    badge = el("span", _(_BASIS_LABELS[basis]), class_=f"cb-basis cb-{basis}")
    children = [
        render_header(figure_id, figure["title"], badge),
        el("div", content, class_="cb-body", style=figure["reserved_space_style"] or None),
        _render_footer(figure["has_controls"]),
        # Radio buttons refer to this form, so that each figure has separate radio groups.
        el("form", id=f"{figure_id}--form", hidden=True),
    ]
    citation = el("small", source, class_="cb-source") if source else None
    return el(
        "figure",
        # Not a div: the search plugin cannot find the end of an excluded div that contains divs.
        el("cb-frame", children, data_search_exclude=True),
        el("figcaption", caption, " ", citation) if caption or source else None,
        id=figure_id,
        data_widget=figure["widget_name"],
        data_status="static",
        aria_labelledby=f"{figure_id}--title",
        class_="cb-figure",
    )
