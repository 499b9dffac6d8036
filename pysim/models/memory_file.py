"""Parses a MEMORY.md as chatbots write it and as people paste it.

Leaves out: JSON, and languages other than English and Chinese.
"""

import re
from dataclasses import dataclass, field

from pysim.models import memory_words as words
from pysim.models.memory_lines import Line, lines_of

_PARENTHETICAL = re.compile(r"\([^()]*\)")


@dataclass
class Entry:
    line: Line
    section: str
    headings: str  # those above it, which may say "Guessed"
    details: list[Line] = field(default_factory=list)

    def text(self) -> str:
        return " ".join(line.text for line in [self.line, *self.details])


@dataclass
class MemoryFile:
    sections: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    chatter: list[Line] = field(default_factory=list)
    source: str = ""


def find_section(heading: str) -> str:
    """Return the section that a heading names, or "".

    >>> find_section("2. 興趣與偏好"), find_section("Recipes")
    ('interests', '')
    """
    for section, pattern in words.SECTIONS.items():
        if pattern.search(heading):
            return section
    return ""


def _is_heading(text: str) -> bool:
    """Return whether `text` has only heading keywords and filler.

    A sentence that merely mentions a plan is not a heading.
    """
    rest = _PARENTHETICAL.sub("", text)
    match_count = 0
    for pattern in [*words.SECTIONS.values(), words.GUESSED, words.CONFIRMED]:
        rest, count = pattern.subn("", rest)
        match_count += count
    return match_count > 0 and not words.HEADING_FILLER.sub("", rest)


def _is_continuation(entry: Entry, line: Line) -> bool:
    last = (entry.details or [entry.line])[-1]
    is_wrapped = line.number == last.number + 1 and entry.line.is_item > line.is_item
    return is_wrapped or line.indent > entry.line.indent


def _is_block_start(line: Line, in_section: bool) -> bool:
    name, _colon, rest = line.text.partition(":")
    if _is_heading(name):
        # "- Project: a flood survey" is an entry.
        return not line.is_item or bool(words.NOTHING.fullmatch(rest))
    return line.is_title or (in_section and line.text.endswith(":"))


class _Parser:
    """Tracks the current section, heading and entry."""

    def __init__(self) -> None:
        self.file = MemoryFile()
        self.section = self.heading = ""
        self.status = ""  # a heading such as "Confirmed" that stands above whole sections
        self.entry: Entry | None = None

    def parse_line(self, line: Line, next_line: Line | None) -> None:
        """Classify `line`. The first matching branch applies."""
        entry = self.entry
        # Whatever it looks like, a line that has evidence under it is an entry.
        has_details = bool(self.section and next_line and words.DETAIL_LABEL.match(next_line.text))
        if self.file.source:
            self.file.chatter.append(line)
        elif source := words.SOURCE_LINE.fullmatch(line.text):
            is_placeholder = re.fullmatch(r"<.*>\.?|\W*", source[1])
            self.file.source = "" if is_placeholder else source[1].strip("`[].。")
        elif entry and words.DETAIL_LABEL.match(line.text):
            entry.details.append(line)
        elif not has_details and _is_block_start(line, bool(self.section)):
            self.start_block(line)
        elif entry and _is_continuation(entry, line):
            entry.details.append(line)
        elif not self.section or (entry and entry.line.is_item > line.is_item):
            self.file.chatter.append(line)
        elif has_details or not words.NOTHING.fullmatch(line.text):
            self.add_entry(line)

    def start_block(self, line: Line) -> None:
        name, _colon, rest = line.text.partition(":")
        self.heading, self.entry = name, None
        section = find_section(line.text if line.is_title else name)
        if section and (line.is_title or _is_heading(name)):
            self.section = section
            self.file.sections.append(section)
        elif _is_heading(name) and (self.status or not self.section):
            self.status = name
        if self.section and not line.is_title and not words.NOTHING.fullmatch(rest):
            self.add_entry(line._replace(text=rest.strip()))

    def add_entry(self, line: Line) -> None:
        self.entry = Entry(line, self.section, f"{self.status} {self.heading}")
        self.file.entries.append(self.entry)


def read(text: str) -> MemoryFile:
    """Parse `text` into sections, entries, chatter and the source.

    >>> file = read("Facts\\n- Keeps bees.\\n  - Date: 2026-03-02")
    >>> file.sections, file.entries[0].text()
    (['facts'], 'Keeps bees. Date: 2026-03-02')
    """
    parser, lines = _Parser(), lines_of(text)
    for line, next_line in zip(lines, [*lines[1:], None], strict=False):
        parser.parse_line(line, next_line)
    return parser.file
