"""The state of the executor's subprocess."""

import json
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO, Unpack

from coursebook.executor.protocol import ErrorDetails, Heartbeat, Response

_HEARTBEAT_INTERVAL_SECONDS = 1


@dataclass
class ExecutionContext:
    root_directory: Path
    core_modules: set[str]  # see ServerConfig for these three
    browser_modules: set[str]
    package_modules: set[str]
    response_stream: TextIO
    opened_files: dict[str, set[Path]] = field(default_factory=dict)  # by the opener's filename
    last_opened_file: Path | None = None
    step_start_time: float = 0  # 0 between requests
    step_details: ErrorDetails = field(default_factory=ErrorDetails)
    _last_send_time: float = 0

    def send_message(self, message: Response | Heartbeat) -> None:
        self.response_stream.write(json.dumps(message) + "\n")
        self.response_stream.flush()
        self._last_send_time = time.monotonic()

    def begin_step(self, **details: Unpack[ErrorDetails]) -> None:
        """Restart the timeout, which applies to one step, such as one render.

        The report of an error in this step includes `details`.
        """
        self.step_start_time, self.step_details = time.monotonic(), details
        if self.step_start_time - self._last_send_time > _HEARTBEAT_INTERVAL_SECONDS:
            self.send_message({"status": "running"})

    def end_request(self) -> None:
        self.step_start_time = 0
