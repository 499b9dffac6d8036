"""The passphrase experiment, in windows of different sizes."""

from collections.abc import Sequence

from pysim.kit import (
    N_,
    Block,
    Child,
    Hue,
    _,
    badge,
    choice,
    el,
    format_number,
    key,
    legend,
    place,
    steady,
    stepped_slider,
    strip,
    toggle,
    verdict,
    widget,
)
from pysim.kit.charts.scale import percent
from pysim.models.overflow import ANSWER_TOKENS, Message, Outcome, left_in_view, request, respond
from pysim.models.whiteboard import total

SENT = request(12)
SYSTEM, PASSPHRASE = SENT[:2]
WINDOWS = (2_048, 3_072, 4_096, 6_144, 8_192, 16_384, 32_768, 40_960)
ANSWERS = (ANSWER_TOKENS, 500, 1_000, 2_000, 4_000)
KINDS: dict[str, tuple[str, Hue]] = {
    "system": (N_("System prompt, {tokens} tokens"), "grey"),
    "message": (N_("Question {turn}, {tokens} tokens"), "blue"),
    "reply": (N_("Reply {turn}, {tokens} tokens"), "green"),
    "answer": (N_("The last answer, {tokens} tokens"), "purple"),
}
STOP_REASONS = {
    "local": {"stop": "stop", "length": "length", "error": "error"},
    "hosted": {"stop": "end_turn", "length": "model_context_window_exceeded", "error": "HTTP 400"},
}


def _create_block(message: Message, is_dropped: bool) -> Block:
    tip, hue = KINDS[message.kind]
    name = str(message.turn) if message.kind == "reply" else ""
    return Block(
        message.tokens,
        _("answer") if message.kind == "answer" else name,
        "orange" if message == PASSPHRASE else hue,
        tip=_(tip, turn=message.turn, tokens=format_number(message.tokens)),
        faded=is_dropped,
    )


def _render_stage(
    name: str,
    heading: str,
    messages: Sequence[Message],
    retained: Sequence[Message],
    window: int,
    pins: Sequence[tuple[float, str]] = (),
) -> Child:
    """Render the window at one stage of the request. All three stages use the same scale."""
    retained_by_key = {(message.kind, message.turn): message for message in retained}
    blocks = []
    for message in messages:
        remaining = retained_by_key.get((message.kind, message.turn), message._replace(tokens=0))
        if remaining.tokens < message.tokens:
            blocks.append(
                _create_block(message._replace(tokens=message.tokens - remaining.tokens), True)
            )
        if remaining.tokens:
            blocks.append(_create_block(remaining, False))
    fraction = max(window, total(messages)) / max(window, total(SENT))
    bar = strip(blocks, window, description=heading, pins=pins, thin=True)
    return el(
        "div", el("p", steady(name, heading)), el("div", bar, style=f"width:{percent(fraction)}")
    )


def _render_stages(outcome: Outcome, window: int) -> Child:
    remaining, read = left_in_view(outcome), outcome.read
    sent = _("1. Sent: {tokens} tokens", tokens=format_number(total(SENT)))
    reading = _(
        "2. Read: {tokens} tokens. Messages dropped: {n}",
        tokens=format_number(total(read)),
        n=len(SENT) - len(read) if read else 0,
    )
    writing = _(
        "3. Written: {tokens} tokens. Discarded: {n}",
        tokens=format_number(outcome.written),
        n=format_number(outcome.discarded),
    )
    return el(
        "div",
        _render_stage(
            "sent", sent, SENT, read or SENT, window, [(SYSTEM.tokens, _("the passphrase"))]
        ),
        _render_stage("read", reading, read, remaining, window),
        _render_stage("written", writing, remaining, remaining, window),
        class_="overflow-stages",
    )


def _render_status_badges(outcome: Outcome, runtime: str) -> Child:
    remaining = left_in_view(outcome)
    reason = badge(_("Ends with: {reason}", reason=STOP_REASONS[runtime][outcome.stop]))
    if outcome.stop == "error":
        return el("p", reason, class_="overflow-fates")
    return el(
        "p",
        badge(_("Passphrase kept"), hue="green")
        if PASSPHRASE in remaining
        else badge(_("Passphrase lost"), hue="orange"),
        badge(_("System prompt kept"), hue="green")
        if SYSTEM in remaining
        else badge(_("System prompt lost"), hue="orange"),
        reason,
        class_="overflow-fates",
    )


def _render_verdict(outcome: Outcome) -> Child:
    if outcome.stop == "error":
        return verdict(
            _("The request is refused as too long. You get no answer, and you know why.")
        )
    if outcome.stop == "length":
        cutoff_message = _(
            "The answer breaks off after {n} tokens, and says so.", n=f"{outcome.written:,}"
        )
        return verdict(cutoff_message)
    if PASSPHRASE not in outcome.read:
        warning = _("The model never reads the passphrase. It answers anyway, with no error.")
    elif outcome.discarded:
        warning = _("The model reads the passphrase, then loses it mid-answer, with no error.")
    else:
        return verdict(_("The passphrase stays in view, so the model can give it."), tone="good")
    return verdict(warning, tone="warning")


@widget(
    "Does the passphrase survive?",
    source="Ollama’s and Claude’s rules, applied to message sizes fitted to the totals "
    "reported from one classroom experiment.",
)
def overflow(
    window: int = stepped_slider("Window size", WINDOWS, start=4_096),
    answer: int = stepped_slider("Answer length", ANSWERS),
    runtime: str = choice("Runs on", {"local": N_("Local"), "hosted": N_("Hosted")}),
    truncate: bool = toggle("truncate", start=True),
    shift: bool = toggle("shift", start=True),
) -> Child:
    is_local = runtime == "local"
    outcome = respond(SENT, answer, window, is_local and truncate, is_local and shift)
    return [
        place("window", "answer"),
        el(
            "div",
            place("runtime"),
            place("truncate", "shift", disabled=not is_local),
            class_="overflow-switches",
        ),
        _render_stages(outcome, window),
        legend(
            key(_("Questions"), "blue"),
            key(_("Replies, by turn"), "green"),
            key(_("Last answer"), "purple"),
            el("span", el("span", class_="cb-swatch cb-green overflow-doomed"), _("About to go")),
            el("span", el("span", class_="cb-swatch overflow-window"), _("The window")),
        ),
        _render_verdict(outcome),
        _render_status_badges(outcome, runtime),
    ]
