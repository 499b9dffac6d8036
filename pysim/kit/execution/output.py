"""Captures the output of user code as an ordered, size-limited stream of messages."""

import io
from collections.abc import Callable
from time import monotonic
from typing import Any, ClassVar, Literal

from pysim.kit.execution.terminal import Run, Terminal
from pysim.kit.execution.terminal_style import DEFAULT_STYLE
from pysim.kit.i18n import _
from pysim.kit.markup import Html

# Only "html" is markup. "out" and "err" are stdout and stderr, and "note" is a message from the
# kit.
Kind = Literal["out", "err", "value", "html", "error", "note", "pass", "fail"]
TERMINAL_KINDS: tuple[Kind, ...] = ("out", "err", "value", "error")
# A message of a `Kind` starts a new output item. An "update" message changes the text of the
# current terminal item, and its content is the result of `Terminal.take_update`.
Send = Callable[[Kind | Literal["update"], Any], None]

MAX_CHARACTERS = 20_000
MAX_LINES = 1_000
MAX_MARKUP_CHARACTERS = 1_000_000
# Appended text is bounded by the limits above, and redrawn text is not. After this many redraws,
# updates are rate-limited, so that an endless progress bar leaves the page responsive.
MAX_IMMEDIATE_REDRAWS = 1_000
MIN_UPDATE_INTERVAL_SECONDS = 0.05


class Output:
    """Passes one run's output to `send`, and truncates it at MAX_CHARACTERS or MAX_LINES."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._remaining_characters, self._remaining_lines = MAX_CHARACTERS, MAX_LINES
        self._is_truncated = False
        self._last_kind: Kind | None = None
        self._terminal = Terminal()
        self._run_count = self._redraw_count = 0
        self._next_update_time = 0.0

    def emit(self, kind: Kind, text: str) -> None:
        """Send `text` regardless of the output limits, so that it appears after truncation."""
        if kind in TERMINAL_KINDS:
            self._open_terminal(kind, is_limited=False)
            self._terminal.write(text)
            self.flush()
        else:
            self._close_terminal()
            self._last_kind = kind
            self._send(kind, text.encode(errors="backslashreplace").decode())

    def write(self, kind: Kind, text: str) -> None:
        """Append `text` to the terminal item of `kind`. Does nothing once output is truncated."""
        if self._is_truncated or not text:
            return
        self._open_terminal(kind, is_limited=True)
        self._terminal.write(text)
        if self._terminal.has_overflowed or self._remaining_characters < 0:
            self._truncate_output()
        elif self._redraw_count < MAX_IMMEDIATE_REDRAWS or monotonic() > self._next_update_time:
            self.flush()

    def flush(self) -> None:
        """Send the changes that the rate limit has deferred."""
        if self._terminal.has_changes:
            unchanged_count, runs = self._terminal.take_update()
            self._redraw_count += unchanged_count < self._run_count
            self._run_count = unchanged_count + len(runs)
            self._next_update_time = monotonic() + MIN_UPDATE_INTERVAL_SECONDS
            self._send("update", (unchanged_count, runs))

    def _open_terminal(self, kind: Kind, *, is_limited: bool) -> None:
        is_stream = kind in ("out", "err")
        if is_stream and kind == self._last_kind:
            return
        style = self._terminal.style if is_stream else DEFAULT_STYLE
        self._close_terminal()
        limits = (self._remaining_characters, self._remaining_lines) if is_limited else ()
        self._terminal, self._last_kind = Terminal(style, *limits), kind
        self._send(kind, "")

    def _close_terminal(self) -> None:
        self._terminal.trim_blank_line()
        self.flush()
        # An empty item counts as one character, or control sequences could open unlimited items.
        self._remaining_characters -= self._terminal.character_count or int(
            self._last_kind in ("out", "err")
        )
        self._remaining_lines -= self._terminal.line_break_count
        self._terminal, self._run_count = Terminal(), 0

    def _truncate_output(self) -> None:
        self._is_truncated = True
        self.emit("note", _("That is too much output, so the rest is not shown."))

    def display_value(self, value: object) -> None:
        """Display a cell's last expression: Html as markup, anything else by repr()."""
        if not isinstance(value, Html):
            self.write("value", "" if value is None else repr(value))
            self.flush()
        elif len(value.markup) > MAX_MARKUP_CHARACTERS:
            self._truncate_output()
        else:
            self.emit("html", value.markup)


class BufferedOutput(Output):
    """An `Output` that stores its items in memory, for a run without a page."""

    def __init__(self) -> None:
        super().__init__(self._store_message)
        self.styled_items: list[tuple[Kind, list[Run]]] = []

    @property
    def items(self) -> list[tuple[Kind, str]]:
        """The kind and the text of each item, without styles."""
        return [(kind, "".join(text for text, _css in runs)) for kind, runs in self.styled_items]

    def _store_message(self, kind: Kind | Literal["update"], content: Any) -> None:
        if kind == "update":
            unchanged_count, runs = content
            self.styled_items[-1][1][unchanged_count:] = runs
        else:
            self.styled_items.append((kind, [(content, "")] if content else []))


class OutputStream(io.TextIOBase):
    """Replaces sys.stdout or sys.stderr while user code runs."""

    encoding = "utf-8"
    # The current run's output. It is a class attribute because user code, such as a `logging`
    # handler, may retain a stream from an earlier run.
    output: ClassVar[Output]

    def __init__(self, kind: Kind) -> None:
        self._kind = kind

    def reconfigure(self, **_settings: object) -> None:
        """Do nothing: scripts call this for UTF-8 or unbuffered output, and both already apply."""

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self.output.write(self._kind, text)
        return len(text)


class StdinUnavailableError(EOFError):
    """User code tried to read from stdin, as input() does."""


class UnavailableStdin(io.TextIOBase):
    """Replaces sys.stdin. A worker cannot block on the page without SharedArrayBuffer."""

    def read(self, _size: int | None = -1) -> str:
        raise StdinUnavailableError

    def readline(self, _size: int = -1) -> str:  # type: ignore[override]
        raise StdinUnavailableError
