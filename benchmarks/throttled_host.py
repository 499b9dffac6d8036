"""A static host with limited bandwidth and fixed latency.

The server does the throttling, because the browser's throttling does not apply to every worker.
"""

import threading
import time
from pathlib import Path
from typing import Any

from tests.support.static_host import StaticHost, compress_gzip

PACKET_BYTES = 8192
MIN_PRECOMPRESSED_BYTES = 300_000


class ThrottledHost(StaticHost):  # type: ignore[misc]
    """All connections share the bandwidth, packet by packet. Each request waits `latency_ms`."""

    def __init__(self, directory: Path, megabits: float = 20, latency_ms: float = 40) -> None:
        super().__init__(directory)
        self.megabits, self.latency_ms = megabits, latency_ms
        self.sent_bytes: dict[str, int] = {}  # by path
        self._link_free_time = 0.0
        self._lock = threading.Lock()
        # A production host serves precompressed files, so fill the gzip cache.
        for file in directory.rglob("*"):
            is_code = file.suffix in (".wasm", ".js", ".mjs", ".css")
            if is_code and file.stat().st_size > MIN_PRECOMPRESSED_BYTES:
                compress_gzip(file.read_bytes())

    def serve_file(self, handler: Any, path: str) -> None:
        time.sleep(self.latency_ms / 1000)
        super().serve_file(handler, path)

    def write_body(self, handler: Any, content: bytes) -> None:
        self.sent_bytes[handler.path] = self.sent_bytes.get(handler.path, 0) + len(content)
        request_time = time.monotonic()
        for start in range(0, len(content), PACKET_BYTES):
            packet = content[start : start + PACKET_BYTES]
            with self._lock:
                # A real link keeps sending while this thread oversleeps, so allow it to catch up.
                send_time = max(self._link_free_time, request_time, time.monotonic() - 0.05)
                arrival_time = self._link_free_time = send_time + len(packet) * 8 / (
                    self.megabits * 1e6
                )
            time.sleep(max(0.0, arrival_time - time.monotonic()))
            handler.wfile.write(packet)
