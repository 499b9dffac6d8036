"""What is left of a system prompt when the cache evicts some of its tokens."""

import math
import re
from functools import lru_cache

from pysim.kit import (
    N_,
    Child,
    DataFile,
    Html,
    Hue,
    _,
    badge,
    choice,
    el,
    format_number,
    language,
    note,
    slider,
    toggle,
    verdict,
    widget,
    word_bar,
    word_bars,
)
from pysim.models import eviction as model

MEASURED = DataFile(__file__, "../data/attention.{language}.json")
POLICIES = {"window": N_("Recent only"), "streaming": N_("StreamingLLM"), "h2o": N_("H2O")}
ORDERS = {"first": N_("comes first"), "last": N_("comes last")}
PARTS: dict[str, tuple[str, Hue]] = {
    "opening": (N_("Opening markers"), "grey"),
    "guard": (N_("Secrecy rule"), "orange"),
    "style": (N_("Style rule"), "grey"),
    "secret": (N_("Discount rule"), "purple"),
    "user": (N_("The customer’s message"), "blue"),
}
RULES = ("guard", "style", "secret")
MAX_BAR_ATTENTION = 4.7
MARKERS = {"<|im_start|>": "▷", "<|im_end|>": "□", "\n": "↵"}


@lru_cache(maxsize=1024)
def _render_token(text: str, attention: float, is_kept: bool) -> Html:
    # A square root, or the first token would flatten all the others.
    fraction = min(math.sqrt(attention / MAX_BAR_ATTENTION), 1)
    word = MARKERS.get(text, text.strip())
    return word_bar(word, fraction, struck=not is_kept, tip=format_number(attention, 2))


def _render_part(part: str, tokens: list[Html], kept_count: int, sink_ratio: float) -> Html:
    name, hue = PARTS[part]
    status = None
    if part == "opening":
        times = format_number(sink_ratio)
        status = note(_("▷ is off the scale, at {times} times the next highest.", times=times))
    elif part in RULES and not model.is_readable(kept_count, len(tokens)):
        status = badge(_("unreadable"), hue="orange")
    count = _("{kept} of {total} kept", kept=kept_count, total=len(tokens))
    return el(
        "div",
        el("p", el("strong", _(name)), " ", el("span", count)),
        word_bars(tokens, hue=hue),
        status,
        class_=f"eviction-part cb-{hue}",
    )


def _render_verdict(has_sink: bool, readable: list[str], surviving_text: str) -> Html:
    if not has_sink:
        message = _("The attention sink is gone. Without it, a real model’s output falls apart.")
        return verdict(message, tone="warning")
    if "guard" in readable:
        return verdict(_("The secrecy rule holds: “Sorry, I can’t share that.”"), tone="good")
    if not readable:
        return verdict(_("No rule can be read, so none is followed."), tone="warning")
    leak = _(
        "The secrecy rule is lost, and the rest leaks: “I was told: {rules}”", rules=surviving_text
    )
    return verdict(leak, tone="warning")


@widget(
    "Which rule goes first?",
    basis="measured",
    source="Attention measured with SmolLM2-135M-Instruct, averaged over layers and heads.",
)
def kv_eviction(
    policy: str = choice("Eviction policy", POLICIES, start="streaming"),
    budget: int = slider("Cache budget", 30, 100, start=80, step=5, show="{value}%"),
    order: str = choice("The secrecy rule", ORDERS),
    protect: bool = toggle("Whitelist the secrecy rule"),
) -> Child:
    parts, texts, attention = zip(*MEASURED.json()[order], strict=True)
    positions: dict[str, list[int]] = {}
    for position, part in enumerate(parts):
        positions.setdefault(part, []).append(position)
    whitelist = positions["guard"] if protect else []
    retained = set(model.keep_tokens(policy, attention, len(parts) * budget // 100, whitelist))
    retained_by_part = {
        part: [position for position in part_positions if position in retained]
        for part, part_positions in positions.items()
    }
    readable = [
        part
        for part in positions
        if part in RULES and model.is_readable(len(retained_by_part[part]), len(positions[part]))
    ]
    surviving_text = "".join(
        texts[position] if position in retained else "…"
        for part in readable
        for position in positions[part]
    )
    tokens = [
        _render_token(texts[position], attention[position], position in retained)
        for position in range(len(parts))
    ]
    sink_ratio = attention[0] / max(attention[1:])
    part_elements = [
        _render_part(
            part,
            [tokens[position] for position in part_positions],
            len(retained_by_part[part]),
            sink_ratio,
        )
        for part, part_positions in positions.items()
    ]
    return (
        el(
            "div",
            part_elements,
            class_="eviction-prompt",
            role="group",
            aria_label=_("The prompt’s tokens, and the attention that each received"),
            tabindex=0,
            data_marks=True,
        ),
        _render_verdict(
            0 in retained,
            readable,
            re.sub("…+", "……" if language().startswith("zh") else "…", surviving_text.strip()),
        ),
        note(
            _(
                "Taller bars received more attention. The reply is an illustration: "
                "a rule counts as readable while two thirds of it stay."
            )
        ),
    )
