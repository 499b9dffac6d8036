"""The memory-transfer lab: a checker for MEMORY.md."""

from functools import lru_cache

from pysim.kit import (
    N_,
    Child,
    DataFile,
    Html,
    _,
    badge,
    el,
    ngettext,
    note,
    sentence_gap,
    text,
    verdict,
    widget,
)
from pysim.models import memory_check, memory_file, memory_lines
from pysim.models.memory_check import Fault
from pysim.models.memory_file import MemoryFile

SOUND = DataFile(__file__, "../data/transfer/sound.{language}.md")
DRIFTED = DataFile(__file__, "../data/transfer/drifted.{language}.md")
FABRICATED = DataFile(__file__, "../data/transfer/fabricated.{language}.md")
NOTES = DataFile(__file__, "../data/transfer/notes.{language}.md")
SAMPLES = {"sound": SOUND, "drifted": DRIFTED, "fabricated": FABRICATED, "notes": NOTES}
SAMPLE_NAMES = {
    "sound": N_("Sound"),
    "drifted": N_("Drifted"),
    "fabricated": N_("Fabricated"),
}
SECTION_NAMES = {
    "demographics": N_("Demographics"),
    "interests": N_("Interests"),
    "relationships": N_("Relationships"),
    "events": N_("Events and plans"),
    "instructions": N_("Standing instructions"),
    "facts": N_("Facts"),
    "preferences": N_("Preferences"),
    "questions": N_("Open questions"),
}
RULES = {
    "sections": (N_("Every section"), N_("No section “{about}”.")),
    "evidence": (N_("Evidence"), N_("No evidence.")),
    "date": (N_("Dates"), N_("No date for when it was said.")),
    "origin": (N_("Source or date"), N_("Neither a source nor a date.")),
    "status": (N_("Confirmed or guessed"), N_("Not marked as confirmed or guessed.")),
    "voice": (N_("Third person"), N_("“{about}” outside a quotation.")),
    "source": (N_("Closing line"), N_("No closing line “Imported from: …” with a name.")),
    "chatter": (N_("No small talk"), N_("Belongs to no section.")),
}
MAX_VISIBLE_LINES, MAX_EXCERPT_LENGTH = 20, 70


@lru_cache(maxsize=8)
def _parse_and_check(content: str) -> tuple[MemoryFile, list[Fault]]:
    file = memory_file.read(content)
    return file, memory_check.check(file)


def _read_samples() -> dict[str, str]:
    return {name: file.text() for name, file in SAMPLES.items()}


def _render_rule(rule: str, faults: list[Fault]) -> Html:
    count = sum(fault.rule == rule for fault in faults)
    return el(
        "li",
        el("b", "✗" if count else "✓"),
        " ",
        el("span", _(RULES[rule][0])),
        (" ", el("b", count)) if count else None,
        class_="cb-orange" if count else "cb-green",
    )


def _render_findings(content: str, faults: list[Fault]) -> list[Child]:
    by_line: dict[int, list[str]] = {}
    for fault in faults:
        subject = _(SECTION_NAMES[fault.about]) if fault.rule == "sections" else fault.about
        by_line.setdefault(fault.line, []).append(_(RULES[fault.rule][1], about=subject))
    rows = memory_lines.rows_of(content)
    findings: list[Child] = []
    for line, messages in list(by_line.items())[:MAX_VISIBLE_LINES]:
        row = rows[line - 1].strip() if line else ""
        excerpt = row[:MAX_EXCERPT_LENGTH] + "…" * (len(row) > MAX_EXCERPT_LENGTH)
        location = _("Line {line}", line=line) if line else _("Whole file")
        quoted = note(el("span", excerpt, translate="no")) if line else None
        description = el("div", sentence_gap().join(messages), " ", quoted)
        findings.append(el("div", badge(location, hue="orange"), " ", description))
    if len(by_line) > MAX_VISIBLE_LINES:
        findings.append(
            note(_("Lines not shown: {count}.", count=len(by_line) - MAX_VISIBLE_LINES))
        )
    return findings


@widget("Check a MEMORY.md", source="The samples describe a fictional student.")
def memory_transfer(
    file: str = text(
        "Paste your file, or try a sample",
        start="drifted",
        lines=7,
        limit=30_000,
        presets=_read_samples,
        preset_labels=SAMPLE_NAMES | {"notes": N_("Short layout")},
    ),
) -> Child:
    parsed, faults = _parse_and_check(file)
    if not parsed.sections:
        return verdict(
            _(
                "No section found. Paste a file with headings such as “Relationships” or “Facts”, "
                "each on a line of its own."
            ),
            tone="warning",
        )
    rules = memory_check.RULES[memory_check.layout_of(parsed)]
    entry_count = len(parsed.entries)
    if not entry_count:
        result = verdict(_("The file has headings, but no entries."), tone="warning")
    elif faults:
        tally = _(
            "Entries read: {entries}. Faults: {faults}.", entries=entry_count, faults=len(faults)
        )
        result = verdict(tally, tone="warning")
    else:
        passed = ngettext(
            "{n} entry, in good form. Whether it is true is another matter.",
            "{n} entries, in good form. Whether they are true is another matter.",
            entry_count,
        )
        result = verdict(passed, tone="good")
    return [
        el("ul", (_render_rule(rule, faults) for rule in rules), class_="transfer-rules"),
        result,
        el("div", _render_findings(file, faults), class_="transfer-findings") if faults else None,
    ]
