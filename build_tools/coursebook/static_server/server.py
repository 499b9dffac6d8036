"""Base classes that the static server and the development server share."""

from __future__ import annotations

import contextlib
import sys
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer


class QuietHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, so that the QR code or the build's diagnostics stay on the screen."""

    def send_status_and_headers(self, status: int, length: int, headers: dict[str, str]) -> None:
        """Send the status line and `headers`, with `length` as Content-Length."""
        self.send_response(status)
        for name, value in {"Content-Length": str(length), **headers}.items():
            self.send_header(name, value)
        self.end_headers()


class ThreadedServer(ThreadingTCPServer):
    """Replaces HTTPServer, whose host name lookup is slow without an internet connection."""

    daemon_threads = True
    request_queue_size = 256  # a whole class connects simultaneously
    # On Windows, SO_REUSEADDR would let two servers bind the same port.
    allow_reuse_address = sys.platform != "win32"
