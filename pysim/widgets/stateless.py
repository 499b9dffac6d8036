"""One conversation, and how much of it the model receives."""

from pysim.kit import N_, Child, _, el, slider, toggle, verdict, widget

# What the user says, and the replies with and without the earlier turns.
TURNS = [
    (N_("My cat is called Biscuit."), N_("What a good name!"), N_("What a good name!")),
    (N_("Suggest a present for her."), N_("A cardboard box."), N_("Who is the present for?")),
    (N_("What is my cat called?"), N_("She is called Biscuit."), N_("You haven’t told me.")),
]


def _render_user_message(text: str) -> Child:
    return el("p", _(text), class_="stateless-bubble stateless-user cb-blue")


def _render_reply(text: str) -> Child:
    return el("p", _(text), class_="stateless-bubble cb-green")


def _render_section(title: str, *bubbles: Child, class_name: str = "") -> Child:
    return el(
        "div", el("p", title, class_="cb-note"), bubbles, class_=f"stateless-part {class_name}"
    )


@widget("What the model is sent", basis="illustrative", source="The conversation is scripted.")
def stateless(
    turn: int = slider("Turn of the chat", 1, len(TURNS), start=len(TURNS)),
    resend: bool = toggle("Resend earlier turns", start=True),
) -> Child:
    user_message, reply_with_history, reply_without_history = TURNS[turn - 1]
    earlier = [
        [_render_user_message(message), _render_reply(reply)]
        for message, reply, _fallback in TURNS[: turn - 1]
    ]
    if not earlier:
        result = verdict(_("On the first turn there is nothing to resend."))
    elif resend:
        result = verdict(_("The model knows about the cat because the request tells it again."))
    else:
        warning = _("The request never mentions Biscuit, so the model has not heard of her.")
        result = verdict(warning, tone="warning")
    # Both branches give the earlier turns and the new line a title, so toggling shifts no layout.
    if earlier and resend:
        unsent = None
        sent = [
            _render_section(_("The whole request"), earlier),
            _render_section(_("The new line"), _render_user_message(user_message)),
        ]
    else:
        unsent = earlier and _render_section(
            _("On your screen only"), earlier, class_name="stateless-unsent"
        )
        sent = [_render_section(_("The whole request"), _render_user_message(user_message))]
    chat = [
        unsent,
        el("div", sent, class_="stateless-sent"),
        _render_section(
            _("What comes back"),
            _render_reply(reply_with_history if resend else reply_without_history),
        ),
    ]
    return [el("div", chat, class_="stateless-chat"), result]
