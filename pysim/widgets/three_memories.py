"""Which of a model's three memories answers a question."""

from typing import NamedTuple

from pysim.kit import (
    N_,
    Child,
    Html,
    Hue,
    Log,
    _,
    actions,
    badge,
    buttons,
    card,
    choice,
    el,
    paint,
    pick,
    sentence_gap,
    toggle,
    verdict,
    widget,
)
from pysim.models.three_memories import Answer, answer

WEIGHTS = {
    "mountain": N_("Everest, at 8,849 metres."),
    "plural": N_("Octopuses."),
    "pool": N_("At 9 pm."),
}
CONTEXT = {"cat": N_("Biscuit, as you said a moment ago.")}
EXTERNAL = {
    "pool": N_("At 6 pm, says yesterday’s notice."),
    "meeting": N_("To meet on Friday, say the minutes."),
}
TRUTH = WEIGHTS | EXTERNAL | CONTEXT
QUESTIONS = {
    "mountain": N_("Which mountain is the highest?"),
    "cat": N_("I just told you my cat’s name. What is it?"),
    "pool": N_("When does the pool close today?"),
    "plural": N_("What is the plural of “octopus”?"),
    "meeting": N_("What did our group decide last week?"),
}
TOPICS = {
    "mountain": N_("A mountain"),
    "cat": N_("My cat"),
    "pool": N_("Closing time"),
    "plural": N_("A word"),
    "meeting": N_("Last week"),
}


class StoreInfo(NamedTuple):
    name: str
    description: str
    hue: Hue
    icon_path: str  # an SVG path, 48 by 36
    strength: str
    weakness: str
    reason: str


STORE_INFO = {
    "weights": StoreInfo(
        N_("Weights"),
        N_("learnt in training"),
        "purple",
        "M3 33H45M7 33V7H14V33M14 11H20V33M20 33V4H27V33M28 10L34 8L42 31L36 33ZM7 13H14M20 10H27",
        N_("Always at hand, and takes up no room."),
        N_("Frozen when training ended, and cannot name a source."),
        N_("The model met it in training, in countless texts."),
    ),
    "context": StoreInfo(
        N_("Context"),
        N_("in this chat"),
        "blue",
        "M3 22H45M7 22V34M41 22V34M29 22V29H41M13 22V3H25L30 8V22M17 11H26M17 16H26",
        N_("Word for word, and as new as your last message."),
        N_("Limited in size, and gone when the chat ends."),
        N_("Only this chat has ever mentioned it."),
    ),
    "external": StoreInfo(
        N_("External store"),
        N_("looked up"),
        "orange",
        "M5 13L24 3L43 13ZM3 34H45M7 30H41M11 17V26M20 17V26M28 17V26M37 17V26",
        N_("Easy to update or delete, and comes with a source."),
        N_("Useless unless the search finds the right page."),
        N_("It is too new for training, and is not in this chat."),
    ),
}
STORES = {store: info.name for store, info in STORE_INFO.items()}


def _render_store(store: str, guess: str | None, is_answer: bool) -> Html:
    info = STORE_INFO[store]
    button = pick(
        "guess",
        store,
        el("svg", el("path", d=info.icon_path), viewBox="0 0 48 36", aria_hidden="true"),
        el("strong", _(info.name)),
        " ",
        el("span", _(info.description)),
        " ",
        el("span", _("your guess") if guess == store else None, class_="stores-guess"),
    )
    return el("div", button, class_=paint(info.hue) + " stores-answering" * is_answer)


def _render_reply(response: Answer | None) -> Html:
    if response is None:
        return el("div", _("The reply will appear here."), class_="stores-reply stores-waiting")
    info = STORE_INFO[response.store]
    return el(
        "div",
        el("strong", _(response.text)),
        el("p", badge(_("Strength"), hue="green"), " ", el("span", _(info.strength))),
        el("p", badge(_("Weakness")), " ", el("span", _(info.weakness))),
        class_=f"stores-reply {paint(info.hue)}",
    )


@widget(
    "Where does the answer come from?",
    basis="illustrative",
    source="The replies are written for this example.",
)
def three_memories(
    log: Log = actions(
        question=choice("Ask about", TOPICS),
        guess=buttons("Your guess", STORES, inline=True),
    ),
) -> Child:
    topic = ""
    guesses: dict[str, str] = {}
    for name, value in log:
        if name == "question":
            topic = value
        else:
            guesses[topic] = value
    guess = guesses.get(topic)
    response = answer(topic, WEIGHTS, CONTEXT, EXTERNAL) if guess else None
    if response is None:
        result = verdict(_("Where will the answer come from? Choose one of the three."))
    elif response.store == guess:
        result = verdict(
            el("b", _("You have it.")),
            sentence_gap(),
            _(STORE_INFO[response.store].reason),
            tone="good",
        )
    else:
        result = verdict(
            el("b", _("Not this time.")),
            sentence_gap(),
            _(STORE_INFO[response.store].reason),
            tone="warning",
        )
    stores = [
        _render_store(store, guess, bool(response and response.store == store))
        for store in STORE_INFO
    ]
    return [
        el("p", _(QUESTIONS[topic]), class_="stores-question"),
        el("div", el("div", stores, class_="stores"), _render_reply(response)),
        result,
    ]


def _render_exchange(topic: str, response: Answer | None, is_stale: bool) -> Html:
    question = _(QUESTIONS[topic])
    if response is None:
        origin = el("div", badge(_("found nowhere")))
        return card(el("span", _("I don’t know.")), " ", origin, title=question, faded=True)
    info = STORE_INFO[response.store]
    stale = badge(_("out of date")) if is_stale else None
    origin = el("div", badge(_(info.name), hue=info.hue), " ", stale)
    return card(el("strong", _(response.text)), " ", origin, title=question, hue=info.hue)


@widget(
    "Take a memory away",
    basis="illustrative",
    source="The replies are written for this example.",
)
def missing_memory(
    new_chat: bool = toggle("Start a new chat"),
    no_search: bool = toggle("Switch search off"),
) -> Child:
    context, external = {} if new_chat else CONTEXT, {} if no_search else EXTERNAL
    exchanges, right_count, stale_count = [], 0, 0
    for topic in ("mountain", "cat", "meeting", "pool"):
        response = answer(topic, WEIGHTS, context, external)
        is_right = response is not None and response.text == TRUTH[topic]
        is_stale = response is not None and not is_right
        right_count, stale_count = right_count + is_right, stale_count + is_stale
        exchanges.append(_render_exchange(topic, response, is_stale))
    tally = _(
        "{right} right, {unanswered} unanswered and {wrong} wrong.",
        right=right_count,
        unanswered=len(exchanges) - right_count - stale_count,
        wrong=stale_count,
    )
    return [
        el("div", exchanges, class_="stores-exchanges"),
        verdict(tally, tone="warning" if stale_count else "plain"),
    ]
