"""Six facts on their way from one assistant to another, by way of a memory file."""

from functools import lru_cache
from typing import NamedTuple

from pysim.kit import (
    N_,
    Child,
    DataFile,
    Html,
    Hue,
    _,
    bullets,
    choice,
    el,
    fold,
    highlight,
    note,
    toggle,
    verdict,
    widget,
)
from pysim.models.memory_file import Entry, read
from pysim.models.memory_transfer import grade, is_supported, look_up
from pysim.widgets.memory_transfer import SAMPLE_NAMES, SAMPLES

PERSONA = DataFile(__file__, "../data/transfer/persona.{language}.json")
GRADES: dict[str, tuple[str, Hue]] = {
    "right": (N_("✓ right"), "green"),
    "lost": (N_("– lost"), "grey"),
    "changed": (N_("✗ changed"), "orange"),
    "invented": (N_("✗ invented"), "orange"),
}


class Question(NamedTuple):
    topic: str
    text: str
    cues: list[str]
    truth: list[str]
    # Each answer that a sample gives, with the true one first if there is one.
    answers: list[str]

    def split_entry(self, entry: Entry) -> tuple[str, str, str]:
        """Split the entry's line into (text before the answer, answer, text after it)."""
        line = entry.line.text
        return line.partition(next((answer for answer in self.answers if answer in line), line))


@lru_cache(maxsize=8)
def _parse_entries(content: str) -> list[Entry]:
    return read(content).entries


def _get_arrow_class(question: Question, entry: Entry | None) -> str | None:
    """Return the CSS class of the arrow for `entry`, or None if there is no entry."""
    if entry is None:
        return None
    return "transplant-" + ("true" if grade(entry, question.truth) == "right" else "false")


def _render_fact_cell(question: Question, original_entry: Entry | None) -> Html:
    if question.truth:
        fact, arrow = (
            el("b", question.answers[0]),
            _get_arrow_class(question, original_entry) or "transplant-lost",
        )
    else:
        fact, arrow = el("span", _("never said")), None
    return el("div", el("small", question.topic), " ", fact, class_=arrow, role="cell")


def _render_entry_cell(
    question: Question, original_entry: Entry | None, retained_entry: Entry | None
) -> Html:
    entry = retained_entry or original_entry
    if entry is None:
        return el("div", el("span", _("no entry"), class_="cb-unseen"), role="cell")
    before, answer, after = question.split_entry(entry)
    hue = GRADES[grade(entry, question.truth)][1]
    line = el("span", before), highlight(answer, hue=hue), el("span", after)
    return el(
        "div",
        el("p", line if retained_entry else (el("del", line), " ", el("small", _("dropped")))),
        class_=_get_arrow_class(question, retained_entry) or "transplant-lost",
        role="cell",
    )


def _render_answer_cell(question: Question, retained_entry: Entry | None, grade_name: str) -> Html:
    label, hue = GRADES[grade_name]
    return el(
        "div",
        el("small", question.text),
        " ",
        el("b", question.split_entry(retained_entry)[1])
        if retained_entry
        else el("span", _("don’t know")),
        " ",
        el("strong", _(label), class_=f"cb-{hue}"),
        role="cell",
    )


@widget(
    "What reaches model B",
    basis="illustrative",
    source="A fictional student. A keyword search of the file stands in for model B.",
)
def transplant(
    sample: str = choice("File for model B", SAMPLE_NAMES | {"none": N_("No file")}),
    audit: bool = toggle("Drop entries with no real quotation"),
) -> Child:
    persona = PERSONA.json()
    has_file = sample in SAMPLES
    entries = retained = _parse_entries(SAMPLES[sample].text()) if has_file else []
    if audit:
        transcript = " ".join(message["text"] for message in persona["conversation"])
        retained = [entry for entry in entries if is_supported(entry, transcript)]
    names = _("Model A heard"), "MEMORY.md" if has_file else _("No file"), _("Model B says")
    grades, rows = [], [[el("div", name, role="columnheader") for name in names]]
    for question in (Question(**fields) for fields in persona["questions"]):
        original_entry, retained_entry = (
            look_up(entries, question.cues),
            look_up(retained, question.cues),
        )
        grades.append(grade(retained_entry, question.truth))
        rows.append(
            [
                _render_fact_cell(question, original_entry),
                _render_entry_cell(question, original_entry, retained_entry),
                _render_answer_cell(question, retained_entry, grades[-1]),
            ]
        )
    right, lost = grades.count("right"), grades.count("lost")
    wrong = len(grades) - right - lost
    tally = _(
        "{right} right, {unanswered} lost and {wrong} false.",
        right=right,
        unanswered=lost,
        wrong=wrong,
    )
    messages = [
        (note(message["date"]), " ", message["text"]) for message in persona["conversation"]
    ]
    return [
        el(
            "div",
            (el("div", cells, role="row") for cells in rows),
            class_="transplant-lanes" + " transplant-no-file" * (not has_file),
            role="table",
            aria_label=_("What reaches model B"),
        ),
        verdict(tally, tone="warning" if wrong else "plain"),
        fold(_("What the student told model A"), bullets(messages)),
    ]
