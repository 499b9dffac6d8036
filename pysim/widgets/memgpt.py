"""Chapter 7: a conversation paged in and out of a window."""

from pysim.kit import (
    N_,
    Child,
    DataFile,
    Html,
    _,
    badge,
    bullets,
    card,
    choice,
    columns,
    el,
    fold,
    is_shown,
    note,
    pick,
    place,
    section,
    slider,
    toggle,
    verdict,
    widget,
)
from pysim.models import memgpt_dinner as dinner
from pysim.models.memgpt import Memory, Message
from pysim.widgets.memgpt_picture import lines, notes, recall, store, window

DINNER = DataFile(__file__, "../data/memgpt.{language}.json")
SOURCE = N_("A fictional script with invented sizes. Warnings, flushes and searches are computed.")
EVENT_MESSAGES = {
    "warning": N_("The window is past the dashed line, so the harness warns the model."),
    "flush": N_("The window was full. A new summary replaces the oldest messages."),
    "save": N_("The model puts two notes in working context, and one in the archive."),
    "replace": N_("The model rewrites its note on the number of guests."),
    "search": N_("The date has left the window, so the model searches the archive."),
    "talk": N_("The conversation joins the queue, and a copy goes to recall storage."),
}
STORE_LABELS = {
    "nowhere": N_("Don’t save"),
    "working": N_("Working"),
    "archive": N_("Archive"),
}
SOURCE_LABELS = {
    "working": N_("In the working context"),
    "archive": N_("Found in the archive"),
    "recall": N_("Found in recall storage"),
}
WARNING_STEP = dinner.SCRIPT.index(dinner.Step("save")) + 1
FLUSH_STEP = WARNING_STEP + 2


def _render_stores(memory: Memory) -> Html:
    newest = lines(memory.queue[-2:]) if memory.queue else None
    return columns(
        section(
            _("Inside the window"),
            store(_("Newest in the queue"), newest, "blue"),
            notes(_("Working context"), memory.working, "purple"),
            notes(_("Recursive summary"), [memory.summary], "green"),
        ),
        section(
            _("Outside the window"),
            recall(memory),
            notes(_("Archival storage"), memory.archive, "grey"),
        ),
    )


@widget("Paging a conversation", basis="illustrative", source=SOURCE)
def memgpt(step: int = slider("Step", 1, len(dinner.SCRIPT), start=5)) -> Child:
    steps = dinner.SCRIPT[:step]
    memory, events = dinner.run(steps, DINNER.json()["texts"], dinner.SAVED)
    event_names = [
        event or script_step.action for script_step, event in zip(steps, events, strict=True)
    ]
    log = [
        _("Step {number}: {event}", number=number, event=_(EVENT_MESSAGES[event_name]))
        for number, event_name in enumerate(event_names, 1)
        if event_name != "talk"
    ]
    last_step = len(dinner.SCRIPT)
    stepper = el(
        "div",
        place("step"),
        pick("step", str(max(step - 1, 1)), _("Back"), disabled=step == 1),
        pick(
            "step",
            str(min(step + 1, last_step)),
            _("Step on"),
            disabled=step == last_step,
            class_="cb-primary",
        ),
        class_="memgpt-stepper",
    )
    return el(
        "div",
        stepper if is_shown("step") else None,
        window(memory, searches=True),
        verdict(_(EVENT_MESSAGES[event_names[-1]]), tone="warning" if events[-1] else "plain"),
        _render_stores(memory),
        fold(_("The whole queue"), lines(memory.queue)),
        fold(
            _("What the harness and the model did"), bullets(log) if log else note(_("Nothing yet"))
        ),
        class_="memgpt-walk",
    )


def _render_answer(question: str, source: str | None, message: Message | None) -> Html:
    if source and message:
        status, detail = badge(_(SOURCE_LABELS[source]), hue="green"), message.text
    else:
        status = badge(_("Not found"), hue="orange")
        detail = (
            _("The best match was “{text}”", text=message.text)
            if message
            else _("No word of the question matches.")
        )
    return card(el("b", question), note(status, " ", detail))


@widget("You are the model", basis="illustrative", source=SOURCE)
def memgpt_play(
    date: str = choice("Her birthday", STORE_LABELS),
    allergy: str = choice("Peanut allergy", STORE_LABELS),
    venue: str = choice("Lotus Garden", STORE_LABELS),
    guests: str = choice("Twelve guests", STORE_LABELS),
    gift: str = choice("Blue scarf", STORE_LABELS),
    later: bool = toggle("Run on past the flush, and ask"),
) -> Child:
    texts = DINNER.json()["texts"]
    saved = dict(zip(dinner.FACTS, (date, allergy, venue, guests, gift), strict=True))
    steps = dinner.SCRIPT[: FLUSH_STEP if later else WARNING_STEP]
    memory, _events = dinner.run(steps, texts, saved)
    note_messages = {topic: dinner.note(texts, topic) for topic in dinner.FACTS}
    rejected = [
        card(badge(_("No room"), hue="orange"), " ", message.text, faded=True)
        for topic, message in note_messages.items()
        if saved[topic] == "working" and message not in memory.working
    ]
    lookups = (
        {topic: dinner.look_up(memory, texts, topic) for topic in dinner.ASKED} if later else {}
    )
    answered_count = sum(source is not None for source, _message in lookups.values())
    if later:
        summary = _(
            "Questions answered: {right} of {asked}.", right=answered_count, asked=len(lookups)
        )
        result = verdict(summary, tone="good" if answered_count == len(lookups) else "warning")
    elif rejected:
        result = verdict(
            _("The working context holds two notes. The rest were refused."), tone="warning"
        )
    else:
        result = verdict(_("The warning has come. What will you save, and where?"))
    answers = [
        _render_answer(texts[f"{topic}.question"], *lookup) for topic, lookup in lookups.items()
    ]
    return el(
        "div",
        window(memory, searches=False),
        el("div", place(*dinner.FACTS), class_="memgpt-choices"),
        place("later"),
        result,
        columns(*answers) if later else None,
        rejected,
        el(
            "div",
            notes(_("Working context"), memory.working, "purple"),
            notes(_("Archival storage"), memory.archive, "grey"),
            class_="memgpt-saved",
        ),
        class_="memgpt-play",
    )
