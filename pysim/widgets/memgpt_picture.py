"""Chapter 7's window and stores, as both of its figures draw them."""

from pysim.kit import (
    N_,
    Block,
    Child,
    Html,
    Hue,
    _,
    card,
    el,
    format_number,
    key,
    legend,
    strip,
    swatch,
)
from pysim.models.memgpt import WARN_PERCENT, Memory, Message

# The stylesheet gives each kind a shape as well, on blocks and swatches alike.
KINDS: dict[str, tuple[str, Hue, bool]] = {
    "system": (N_("Instructions"), "grey", False),
    "note": (N_("Working context"), "purple", False),
    "summary": (N_("Summary"), "green", True),
    "user": (N_("User"), "blue", False),
    "reply": (N_("Reply"), "green", False),
    "warning": (N_("Warning"), "orange", False),
    "result": (N_("Search result"), "orange", True),
}


def _get_message_text(message: Message) -> str:
    if message.kind == "warning":
        return _("The window is nearly full. Save anything important.")
    return message.text


def window(memory: Memory, *, searches: bool) -> Html:
    """Render the window as a strip. The legend lists search results only if `searches`."""
    names = {kind: _(name) for kind, (name, _hue, _striped) in KINDS.items()}
    template = _("{kind}, {size} tokens. {text}")
    blocks, totals = [], dict[str, int]()
    for message in (Message("system", "", memory.system_tokens), *memory.window()):
        if message.tokens:
            name = names[message.kind]
            tip = template.format(
                kind=name, size=message.tokens, text=_get_message_text(message)
            ).strip()
            label = name if message.kind == "system" else ""
            blocks.append(Block(message.tokens, label, *KINDS[message.kind][1:], tip))
            totals[name] = totals.get(name, 0) + message.tokens
    used = _(
        "{used} / {limit} tokens",
        used=format_number(memory.used()),
        limit=format_number(memory.limit),
    )
    contents = "".join(
        template.format(kind=name, size=size, text="") for name, size in totals.items()
    )
    rules = [(memory.limit * WARN_PERCENT / 100, f"{WARN_PERCENT}%")]
    return el(
        "div",
        el("p", used, class_="cb-heading"),
        strip(blocks, memory.limit, description=contents.strip(), rules=rules),
        legend(
            key(names[kind], *KINDS[kind][1:]) for kind in KINDS if searches or kind != "result"
        ),
        class_="memgpt-window memgpt-kinds",
    )


def lines(messages: list[Message]) -> Html:
    def render_line(message: Message) -> Html:
        # The swatch identifies the speaker visually, and the hidden text for screen readers.
        name, hue, striped = KINDS[message.kind]
        return el(
            "li",
            key(el("span", _(name), class_="cb-unseen"), hue, striped),
            _get_message_text(message),
        )

    return el("ul", map(render_line, messages), class_="memgpt-lines memgpt-kinds")


def store(title: str, contents: Child, hue: Hue) -> Html:
    return card(contents or _("Nothing yet"), title=title, hue=hue, faded=not contents)


def notes(title: str, messages: list[Message], hue: Hue) -> Html:
    return store(title, [el("p", message.text) for message in messages if message.text], hue)


def recall(memory: Memory) -> Html:
    """Render every message in recall storage, outlining those that are still in the queue."""
    queued_count = sum(message in memory.queue for message in memory.recall)
    evicted_count = len(memory.recall) - queued_count
    swatches = {kind: swatch(KINDS[kind][1]) for kind in ("user", "reply")}
    marks = [swatches[message.kind] for message in memory.recall]
    count = _("{all} messages, {held} still in the window", all=len(marks), held=queued_count)
    row = el(
        "p",
        marks[:evicted_count],
        el("span", marks[evicted_count:]),
        class_="memgpt-recall memgpt-kinds",
    )
    return store(_("Recall storage"), (el("p", count), row), "grey")
