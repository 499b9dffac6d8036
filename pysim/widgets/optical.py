"""Five conversations that age into ever smaller pictures."""

from itertools import pairwise
from typing import NamedTuple

from pysim.kit import (
    N_,
    Axis,
    Child,
    DataFile,
    Html,
    Hue,
    Marker,
    Series,
    _,
    el,
    format_number,
    format_percent,
    line_chart,
    ngettext,
    note,
    slider,
    verdict,
    widget,
)
from pysim.kit.charts.scale import percent
from pysim.models import optical as model

PUBLISHED = DataFile(__file__, "../data/optical.json")
SERIES_HUES: dict[int, Hue] = {100: "blue", 64: "orange"}
LAST_DAY = 14
TIMELINE_DAYS = 30
# Name, age in days at the start, tokens as text, opening words.
CONVERSATIONS = (
    ("A", 0, 750, N_("Move the dentist to Friday at 15:40.")),
    ("B", 2, 850, N_("The train leaves from platform 6.")),
    ("C", 5, 970, N_("Mum’s soup takes 20 grams of ginger.")),
    ("D", 10, 1056, N_("The rent goes up by 3% in July.")),
    ("E", 14, 1261, N_("The code for the bike lock is 4817.")),
)


class StoredConversation(NamedTuple):
    name: str
    excerpt: str
    age_days: int
    side: int | None
    text_tokens: int
    tokens: int

    def compute_ratio(self) -> float:
        return self.text_tokens / self.tokens

    def get_precision(self) -> float | None:
        """Interpolate the published precision, using only the series for this picture size."""
        series = PUBLISHED.json()["precision"].get(str(self.tokens), [])
        return model.precision_at(self.compute_ratio(), series)

    def render_chip(self, style: str | None = None) -> Html:
        hue = SERIES_HUES.get(self.tokens, "grey")
        return el("b", self.name, class_=f"optical-chip cb-{hue}", style=style)


def _format_ratio(ratio: float) -> str:
    return format_number(ratio, 1).removesuffix(".0") + "×"


def _describe_storage(age_days: int) -> str:
    side = model.side_pixels(age_days)
    if side is None:
        return _("kept as text")
    tokens = model.stored_tokens(0, age_days)
    return _("{side} px, {tokens} tokens", side=format_number(side), tokens=tokens)


def _render_timeline(conversations: list[StoredConversation]) -> Html:
    """Render a step chart: age increases to the right, and each step down is a smaller picture."""
    edges = [0, *sorted(model.SIDE_FROM_AGE)]

    def format_offset(day: float) -> str:
        return percent((day + 1) / (TIMELINE_DAYS + 1))

    def render_step(first: int, end: int) -> Html:
        width = percent((end - first) / (TIMELINE_DAYS + 1))
        return el(
            "div",
            el("span", _describe_storage(first)),
            style=f"left:{format_offset(first - 0.5)};width:{width}",
        )

    def render_positioned_chip(conversation: StoredConversation) -> Html:
        tier = sum(edge <= conversation.age_days for edge in edges) - 1
        return conversation.render_chip(
            f"left:{format_offset(conversation.age_days)};--tier:{tier}"
        )

    return el(
        "div",
        el(
            "div",
            (render_step(first, end) for first, end in pairwise([*edges, TIMELINE_DAYS])),
            class_="optical-steps",
        ),
        map(render_positioned_chip, conversations),
        el(
            "div",
            (el("span", day, style=f"left:{format_offset(day)}") for day in (0, 3, 7, 14, 21, 28)),
            class_="optical-days",
        ),
        el("div", _("Age in days"), class_="cb-axis-title cb-x"),
        class_="optical-timeline",
        role="img",
        aria_label=_(
            "A timeline on which each conversation steps down to smaller pictures. "
            "Ages in days: {ages}.",
            ages=", ".join(
                f"{conversation.name} {conversation.age_days}" for conversation in conversations
            ),
        ),
    )


def _render_row(conversation: StoredConversation) -> Html:
    precision = conversation.get_precision()
    if conversation.side is None:
        cost, precision_text = _("{tokens} text tokens", tokens=conversation.tokens), _("exact")
    else:
        cost = _(
            "{text} → {vision} tokens, {ratio}",
            text=format_number(conversation.text_tokens),
            vision=conversation.tokens,
            ratio=_format_ratio(conversation.compute_ratio()),
        )
        precision_text = _("no data")
        if precision is not None:
            precision_text = _("{share} read back", share=format_number(precision, 1) + "%")
    blur = 0 if conversation.side is None else 0.55 + conversation.compute_ratio() / 16
    return el(
        "div",
        conversation.render_chip(
            f"--side:{conversation.side};border-radius:2px" if conversation.side else None
        ),
        el(
            "span",
            _(conversation.excerpt),
            class_="optical-words",
            style=f"filter:blur({blur:.2f}px)",
        ),
        el("span", cost, class_="optical-cost"),
        el("span", precision_text, class_="optical-reading"),
        class_="optical-row",
        role="listitem",
    )


def _render_chart(conversations: list[StoredConversation]) -> Html:
    published = PUBLISHED.json()["precision"]
    series = [
        Series(
            _("{tokens} vision tokens", tokens=tokens),
            published[str(tokens)],
            hue,
            dots=True,
            dashed=tokens == 64,
        )
        for tokens, hue in SERIES_HUES.items()
    ]
    markers = [
        Marker(
            conversation.name,
            conversation.compute_ratio(),
            precision,
            SERIES_HUES[conversation.tokens],
        )
        for conversation in conversations
        if (precision := conversation.get_precision()) is not None
    ]
    return line_chart(
        series,
        Axis(_("Text tokens per vision token"), 5, 21, [5, 10, 15, 20], _format_ratio),
        Axis(_("Precision of the text read back (%)"), 50, 110, [50, 75, 100]),
        markers=markers,
        height_px=130,
        description=_("Published precision falls from 98.5% at 6.7× to 59.1% at 19.7×."),
    )


def _format_days_later(days: int) -> str:
    return ngettext("{n} day later", "{n} days later", days) if days else _("today")


@widget(
    "Older, smaller, blurrier",
    basis="published",
    source="Sizes and precision: Wei, Sun & Li (2025). The conversations and ages are made up.",
)
def optical(days: int = slider("Let time pass", 0, LAST_DAY, show=_format_days_later)) -> Child:
    conversations = []
    for name, age_at_start, size, excerpt in CONVERSATIONS:
        age = age_at_start + days
        side, tokens = model.side_pixels(age), model.stored_tokens(size, age)
        conversations.append(StoredConversation(name, excerpt, age, side, size, tokens))
    text_total, stored_total = (
        sum(conversation.text_tokens for conversation in conversations),
        sum(conversation.tokens for conversation in conversations),
    )
    return (
        _render_timeline(conversations),
        el("div", map(_render_row, conversations), role="list"),
        verdict(
            _(
                "{text} tokens of text are kept in {now}, which saves {saved} ({share}).",
                text=format_number(text_total),
                now=format_number(stored_total),
                saved=format_number(text_total - stored_total),
                share=format_percent(1 - stored_total / text_total),
            )
        ),
        el("div", _render_chart(conversations), class_="optical-chart"),
        note(
            _(
                "Precision is read from the 100-token line for 640 px and the 64-token line for "
                "512 px; larger pictures have no data. The blur is a metaphor, and fading with "
                "age is the paper’s proposal, not its experiment."
            )
        ),
    )
