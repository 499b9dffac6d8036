"""Two agents write to one memory file, and a third reads it."""

from typing import NamedTuple

from pysim.kit import (
    N_,
    Child,
    Html,
    Hue,
    _,
    card,
    choice,
    el,
    note,
    paint,
    sentence_gap,
    table,
    toggle,
    verdict,
    widget,
)
from pysim.models.shared_memory import Claim, outcome, write


class Case(NamedTuple):
    subject: str
    first: Claim
    second: Claim
    truth: tuple[str, ...]
    story: str


CASES = {
    "mistake": Case(
        N_("Surname"),
        Claim((N_("Reid"),), N_("typed on a form, 2 March")),
        Claim((N_("Reed"),), N_("heard on a call, 9 March")),
        (N_("Reid"),),
        N_("In fact, B misheard."),
    ),
    "change": Case(
        N_("City"),
        Claim((N_("Leeds"),), N_("said in a chat, 2 March")),
        Claim((N_("Cardiff"),), N_("said in a chat, 9 June")),
        (N_("Cardiff"),),
        N_("In fact, the user has moved."),
    ),
    "both": Case(
        N_("Allergy"),
        Claim((N_("peanuts"),), N_("typed on a form, 2 March")),
        Claim((N_("prawns"),), N_("said in a chat, 9 June")),
        (N_("peanuts"), N_("prawns")),
        N_("In fact, both are true."),
    ),
}
SUBJECTS = {name: case.subject for name, case in CASES.items()}
POLICIES = {
    "reject": N_("Reject"),
    "overwrite": N_("Overwrite"),
    "merge": N_("Merge"),
    "keep": N_("Keep both"),
}
OUTCOMES: dict[str, tuple[str, Hue, str]] = {
    "right": (N_("✓ right"), "green", N_("The next agent gets it right.")),
    "wrong": (N_("✗ wrong"), "orange", N_("The next agent is wrong, and cannot tell.")),
    "asks": (N_("? asks"), "grey", N_("The next agent sees the conflict, and can ask.")),
}


def _apply_writes(case: Case, policy: str, delayed: bool) -> list[Claim]:
    stored: list[Claim] = []
    for claim in (case.second, case.first) if delayed else (case.first, case.second):
        stored = write(stored, claim, policy)
    return stored


def _render_claim(case: Case, claim: Claim, tag: str = "strong") -> Html:
    values = " + ".join(_(value) for value in claim.values)
    line = _("{subject}: {values}", subject=_(case.subject), values=values)
    return el("div", el(tag, line), " ", note(_(claim.source)) if claim.source else None)


def _render_writer(
    case: Case, claim: Claim, title: str, is_last: bool, stored: list[Claim]
) -> Html:
    """Render an agent's claim and its arrival order. A claim not in `stored` is struck out."""
    is_stored = any(claim.values[0] in stored_claim.values for stored_claim in stored)
    content = _render_claim(case, claim, "strong" if is_stored else "del")
    arrival = _("arrives last") if is_last else _("arrives first")
    arrow = el("span", "↓", aria_hidden="true")
    return el("div", card(content, title=title, faded=not is_stored), " ", note(arrow, arrival))


def _render_outcome_table(selected: tuple[str, str], delayed: bool) -> Html:
    def render_cell(name: str, policy: str) -> Html:
        case = CASES[name]
        label, hue, _sentence = OUTCOMES[
            outcome(_apply_writes(case, policy, delayed), {*case.truth})
        ]
        class_name = f"shared-cell {paint(hue)}" + " shared-chosen" * ((name, policy) == selected)
        return el("span", _(label), class_=class_name)

    rows: list[list[Child]] = [
        [_(label), *(render_cell(name, policy) for name in CASES)]
        for policy, label in POLICIES.items()
    ]
    return table([_("Write rule"), *map(_, SUBJECTS.values())], rows, text_columns=4)


@widget("Two writers, one file", basis="illustrative", source="The user is fictional.")
def shared_memory(
    case: str = choice("They disagree about", SUBJECTS, menu=True),
    policy: str = choice("Write rule", POLICIES, start="overwrite", menu=True),
    delayed: bool = toggle("A’s write arrives last"),
) -> Child:
    scenario = CASES[case]
    stored = _apply_writes(scenario, policy, delayed)
    result = outcome(stored, set(scenario.truth))
    writers = [
        _render_writer(scenario, scenario.first, _("Agent A writes"), delayed, stored),
        _render_writer(scenario, scenario.second, _("Agent B writes"), not delayed, stored),
    ]
    # When both claims are stored, each is shown under its writer.
    ordered_claims = sorted(stored, key=lambda claim: claim.values != scenario.first.values)
    file = el(
        "div", (_render_claim(scenario, claim) for claim in ordered_claims), class_="shared-claims"
    )
    return [
        el(
            "div",
            el("div", writers, class_="shared-writers"),
            el("div", el("p", "MEMORY.md"), file, class_="shared-file"),
        ),
        verdict(
            _(scenario.story),
            sentence_gap(),
            _(OUTCOMES[result][2]),
            tone="good" if result == "right" else "warning" if result == "wrong" else "plain",
        ),
        _render_outcome_table((case, policy), delayed),
    ]
