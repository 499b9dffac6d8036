"""A stand-in for the model that inherits a memory file.

It believes the file and knows nothing else. Leaves out: paraphrase,
inference, and a real model's habit of guessing.
"""

from pysim.models.memory_file import Entry
from pysim.models.memory_words import QUOTATION


def look_up(entries: list[Entry], cues: list[str]) -> Entry | None:
    """Return the first entry that mentions any of the cues."""
    for entry in entries:
        claim = entry.line.text.lower()
        if any(cue in claim for cue in cues):
            return entry
    return None


def grade(entry: Entry | None, truth: list[str]) -> str:
    """Return "right", "lost", "changed" or "invented" for `entry`.

    `truth` lists the words that a correct answer must contain. It
    is empty if the user never gave the answer.
    """
    if entry is None:
        return "lost" if truth else "right"
    if not truth:
        return "invented"
    claim = entry.line.text.lower()
    return "right" if all(word in claim for word in truth) else "changed"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def is_supported(entry: Entry, conversation: str) -> bool:
    """Say whether the entry quotes words that were really said."""
    said = _letters(conversation)
    evidence = " ".join(each.text for each in entry.details)
    quotes = [_letters(each) for each in QUOTATION.findall(evidence)]
    return any(quotes) and all(each in said for each in quotes)
