"""A terminal screen without a fixed size: applies control characters and ANSI sequences to text."""

import re
import sys
import unicodedata
from itertools import groupby
from operator import itemgetter

from pysim.kit.execution.terminal_style import DEFAULT_STYLE, Style, apply_sgr, format_css

Run = tuple[str, str]  # text, and its inline CSS
_Position = tuple[int, int]  # row, column
# A wide character or a tab is followed by cells with empty text, one for each further column.
_Cell = tuple[str, Style]

_BLANK: _Cell = (" ", DEFAULT_STYLE)
_MAX_CURSOR_MOVE = 200
_MAX_SEQUENCE_LENGTH = 4096
_TOKEN = re.compile(
    r"(?P<text>[^\0-\x1f\x7f-\x9f]{1,1000})"
    r"|\x1b\[(?P<arguments>[0-?]*)[ -/]*(?P<command>[@-~])"
    r"|\x1b[\]P_^X][^\a\x1b\n]*(?:\a|\x1b\\)"  # a window title, a hyperlink or another string
    r"|(?P<incomplete>\x1b(?:\[[0-?]*[ -/]*|[\]P_^X][^\a\x1b\n]*\x1b?|[ -/]*)\Z)"
    r"|(?P<control>\x1b[ -/]*[0-~]|(?s:.))"
)
_CSI_EQUIVALENTS = {"\b": "D", "\x1b7": "s", "\x1b8": "u", "\x1bM": "A"}


def _get_width(character: str) -> int:
    if character.isascii():
        return 1
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


class Terminal:
    """A screen buffer. The limits apply to its content, so a line can be redrawn without limit."""

    def __init__(
        self,
        style: Style = DEFAULT_STYLE,
        max_characters: int = sys.maxsize,
        max_line_breaks: int = sys.maxsize,
    ) -> None:
        self.style = style
        self.character_count = 0
        self.has_overflowed = False
        self._max_characters, self._max_line_breaks = max_characters, max_line_breaks
        self._lines: list[list[_Cell]] = [[]]
        self._row = self._column = 0
        self._saved_cursor: _Position = (0, 0)
        self._incomplete_sequence = ""
        self._first_change: _Position | None = None
        self._run_ends: list[_Position] = []  # of the runs that `take_update` has returned

    @property
    def line_break_count(self) -> int:
        return len(self._lines) - 1

    @property
    def has_changes(self) -> bool:
        return self._first_change is not None

    def write(self, text: str) -> None:
        text, self._incomplete_sequence = self._incomplete_sequence + text, ""
        for token in _TOKEN.finditer(text):
            if self.has_overflowed:
                return
            if token["text"]:
                self._put_text(token["text"].encode(errors="backslashreplace").decode())
            elif token["command"] and re.fullmatch(r"[\d;:]*", token["arguments"]):
                self._apply_csi(token["command"], token["arguments"])
            elif token["incomplete"] and len(token[0]) < _MAX_SEQUENCE_LENGTH:
                self._incomplete_sequence = token[0]
            elif token["control"]:
                self._apply_control(token[0])

    def trim_blank_line(self) -> None:
        """Remove the spaces with which a progress bar has erased itself from the last line."""
        is_blank = all(cell == _BLANK for cell in self._lines[-1])
        if is_blank and (self._row, self._column) == (self.line_break_count, 0):
            self._apply_csi("K", "")

    def take_update(self) -> tuple[int, list[Run]]:
        """Return how many previously returned runs are unchanged, and the runs that follow them."""
        while self._first_change and self._run_ends and self._run_ends[-1] > self._first_change:
            self._run_ends.pop()
        self._first_change = None
        unchanged_count = len(self._run_ends)
        first_row, column = self._run_ends[-1] if self._run_ends else (0, 0)
        runs = []
        for row in range(first_row, len(self._lines)):
            for style, group in groupby(self._lines[row][column:], itemgetter(1)):
                characters = [character for character, _style in group]
                text, column = "".join(characters), column + len(characters)
                runs.append((text, format_css(style, text)))
                self._run_ends.append((row, column))
            if row < self.line_break_count:
                runs.append(("\n", ""))
                self._run_ends.append((row + 1, 0))
            column = 0
        return unchanged_count, runs

    def _mark_changed(self, position: _Position) -> None:
        self._first_change = min(self._first_change or position, position)

    def _move_to_row(self, row: int) -> None:
        while self.line_break_count < row:
            is_full = self.character_count >= self._max_characters
            if is_full or self.line_break_count >= self._max_line_breaks:
                self.has_overflowed = True
                break
            self._mark_changed((self.line_break_count, len(self._lines[-1])))
            self._lines.append([])
            self.character_count += 1
        self._row = max(0, min(row, self.line_break_count))

    def _replace_cells(self, row: int, start: int, end: int, cells: list[_Cell]) -> None:
        """Replace columns `start` to `end` of `row` with `cells`, within the character limit.

        The remainder of a partly replaced wide character or tab becomes spaces.
        """
        line = self._lines[row]
        first, last = min(start, len(line)), end
        while 0 < first < len(line) and not line[first][0]:
            first -= 1
        while last < len(line) and not line[last][0]:
            last += 1
        cells = [_BLANK] * (start - first) + cells + [_BLANK] * (last - end)
        growth = sum(len(text) for text, _style in cells)
        growth -= sum(len(text) for text, _style in line[first:last])
        if self.character_count + growth > self._max_characters:
            self.has_overflowed = True
            while cells and self.character_count + growth > self._max_characters:
                growth -= len(cells.pop()[0])
        if cells != line[first:last]:
            line[first:last] = cells
            self.character_count += growth
            self._mark_changed((row, first))

    def _put_cells(self, cells: list[_Cell]) -> None:
        self._replace_cells(self._row, self._column, self._column + len(cells), cells)
        self._column += len(cells)

    def _put_text(self, text: str) -> None:
        cells: list[_Cell] = []
        line = self._lines[self._row]
        if not _get_width(text[0]) and 0 < self._column <= len(line):
            # A combining mark joins the character before the cursor, which is written again.
            end = self._column
            self._column = next(index for index in reversed(range(end)) if line[index][0])
            cells = line[self._column : end]
        base_index = 0
        for character in text:
            width = _get_width(character)
            if width or not cells:
                base_index = len(cells)
                cells.append((character, self.style))
                if width == 2:
                    cells.append(("", self.style))
            else:
                cells[base_index] = (cells[base_index][0] + character, cells[base_index][1])
        self._put_cells(cells)

    def _apply_control(self, control: str) -> None:
        if control in ("\n", "\v", "\f"):
            self._move_to_row(self._row + 1)
            self._column = 0
        elif control == "\r":
            self._column = 0
        elif control == "\t":
            width = 8 - self._column % 8
            if self._column < len(self._lines[self._row]):
                self._column += width
            else:
                self._put_cells([("\t", self.style), *[("", self.style)] * (width - 1)])
        elif control == "\x1bc":
            for command, arguments in (("m", ""), ("H", ""), ("J", "")):
                self._apply_csi(command, arguments)
        elif control in _CSI_EQUIVALENTS:
            self._apply_csi(_CSI_EQUIVALENTS[control], "")

    def _erase_in_line(self, row: int, mode: int) -> None:
        """Erase `row` from the cursor (`mode` 0), up to the cursor (1), or entirely (2)."""
        length = len(self._lines[row])
        if mode == 1 and self._column + 1 < length:
            self._replace_cells(row, 0, self._column + 1, [_BLANK] * (self._column + 1))
        else:
            self._replace_cells(row, 0 if mode else min(self._column, length), length, [])

    def _erase_in_display(self, mode: int) -> None:
        if mode:
            for row in range(self._row):
                self._erase_in_line(row, 2)
        self._erase_in_line(self._row, mode)
        while mode != 1 and self.line_break_count > self._row:
            self.character_count -= 1 + sum(len(text) for text, _style in self._lines.pop())
            self._mark_changed((self._row, len(self._lines[self._row])))
        if mode == 2:  # the blank rows above the cursor would only be an empty area
            self.character_count, self._lines, self._row = 0, [[]], 0
            self._mark_changed((0, 0))

    def _apply_csi(self, command: str, arguments: str) -> None:
        if command == "m":
            self.style = apply_sgr(self.style, arguments)
            return
        first, second, *_rest = (int(text[:6] or 0) for text in re.split("[;:]", arguments + ";"))
        if command in "BCEGHf":  # a large count means "to the edge", which this screen lacks
            first, second = min(first, _MAX_CURSOR_MOVE), min(second, _MAX_CURSOR_MOVE)
        count = first or 1
        match command:
            case "A" | "F" | "B" | "E":
                self._move_to_row(self._row + (-count if command in "AF" else count))
                self._column = 0 if command in "EF" else self._column
            case "C":
                limit = len(self._lines[self._row]) + _MAX_CURSOR_MOVE
                self._column = min(self._column + count, limit)
            case "D":
                self._column = max(0, self._column - count)
            case "G":
                self._column = count - 1
            case "H" | "f":
                self._move_to_row(count - 1)
                self._column = max(0, second - 1)
            case "K" if first <= 2:
                self._erase_in_line(self._row, first)
            case "J" if first <= 2:
                self._erase_in_display(first)
            case "s":
                self._saved_cursor = (self._row, self._column)
            case "u":
                self._move_to_row(self._saved_cursor[0])
                self._column = self._saved_cursor[1]
