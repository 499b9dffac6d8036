"""An asyncio event loop for the browser, which lacks the socket pair that the default one needs."""

import asyncio
import time


class _SleepSelector:
    """A selector without file descriptors: it only sleeps until the next timer."""

    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            raise RuntimeError("every task is waiting, and nothing can wake one")
        time.sleep(timeout)
        return []


class _TimerLoop(asyncio.BaseEventLoop):
    _selector = _SleepSelector()

    def _process_events(self, _events: list[object]) -> None:
        """Do nothing: without sockets there are no I/O events."""

    def _write_to_self(self) -> None:
        """Do nothing: no other thread can wake the loop."""


def install_event_loop() -> None:
    asyncio.new_event_loop = asyncio.events.new_event_loop = _TimerLoop
