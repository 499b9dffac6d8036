"""Checks the form of a MEMORY.md, in either of the lab's layouts.

Leaves out: whether anything in the file is true.
"""

import re
from typing import NamedTuple

from pysim.models import memory_words as words
from pysim.models.memory_file import Entry, MemoryFile

LAYOUTS = {
    "export": ["demographics", "interests", "relationships", "events", "instructions"],
    "notes": ["facts", "preferences", "questions"],
}
RULES = {
    "export": ["sections", "evidence", "date", "voice", "source", "chatter"],
    "notes": ["sections", "origin", "status", "voice"],
}


class Fault(NamedTuple):
    rule: str
    line: int = 0  # 0 for something that the whole file lacks
    about: str = ""


def layout_of(file: MemoryFile) -> str:
    """Return the layout that more of the file's headings belong to."""
    distinctive = set(file.sections) - {"preferences"}
    notes = distinctive & set(LAYOUTS["notes"])
    return "notes" if len(notes) > len(distinctive - notes) else "export"


def normalise_section(layout: str, section: str) -> str:
    """Map "interests" and "preferences" to the name in `layout`."""
    if section in ("interests", "preferences"):
        return LAYOUTS[layout][1]
    return section


def strip_quotations(text: str) -> str:
    """Return the text with each quotation emptied.

    >>> strip_quotations("The user's words: 'I don't drive'")
    "The user's words: “”"
    """
    return words.QUOTATION.sub("“”", text)


def has_evidence(entry: Entry) -> bool:
    _claim, *after_label = words.EVIDENCE_LABEL.split(entry.text(), 1)
    if after_label:
        evidence = words.DATE_LABEL.split(after_label[0])[0]
        return not words.NOTHING.fullmatch(evidence.strip()[:200])
    return any(words.QUOTATION.search(detail.text) for detail in entry.details)


def has_date(entry: Entry) -> bool:
    """Return whether the entry says when it was stated.

    The date of an event that the entry mentions does not count.
    """
    text = strip_quotations(entry.text())
    for label in (words.DATE_LABEL, words.EVIDENCE_LABEL):
        if match := label.search(text):
            return bool(words.DATE.search(text, match.end()))
    annotations = re.findall(r"(?:[(\[【—|]| [-–] )[^()\[\]【】—|]*", text)
    details = [strip_quotations(detail.text) for detail in entry.details]
    in_annotation = any(words.DATE.search(candidate) for candidate in annotations + details)
    return in_annotation or bool(words.DATE.match(text))


def has_status(entry: Entry) -> bool:
    text = f"{entry.headings} {strip_quotations(entry.text())}"
    return bool(words.GUESSED.search(text) or words.CONFIRMED.search(text))


def check_entry(entry: Entry, layout: str) -> list[Fault]:
    """Return a fault for each rule of `layout` that `entry` breaks."""
    passed = {}
    if layout == "export":
        passed["evidence"] = has_evidence(entry)
        passed["date"] = has_date(entry)
    elif entry.section != "questions":
        passed["origin"] = has_evidence(entry) or has_date(entry)
        passed["status"] = has_status(entry)
    line = entry.line.number
    faults = [Fault(rule, line) for rule in passed if not passed[rule]]
    # The user may say "I" in a quotation. The file itself may not.
    if pronoun := words.PRONOUN.search(strip_quotations(entry.text())):
        faults.append(Fault("voice", line, pronoun[0]))
    return faults


def check(file: MemoryFile) -> list[Fault]:
    """Return all faults: file-level ones first, then by line."""
    layout = layout_of(file)
    present = [normalise_section(layout, section) for section in file.sections]
    faults = [
        Fault("sections", about=section) for section in LAYOUTS[layout] if section not in present
    ]
    for entry in file.entries:
        faults += check_entry(entry, layout)
    if layout == "export":
        if not file.source:
            faults.append(Fault("source"))
        faults += [Fault("chatter", line.number) for line in file.chatter]
    return sorted(faults, key=lambda fault: fault.line)
