"""Runs `coursebook serve` in a subprocess, on a free port."""

import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request

from tests.support.page_driver import TIMEOUT_SECONDS

_OPENER_WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class DevServerProcess:
    def __init__(self, directory):
        self.directory = directory
        self.process = subprocess.Popen(
            [sys.executable, "-u", "-m", "coursebook", "serve", "-a", "127.0.0.1:0"],
            cwd=directory,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.output_lines = [self.process.stdout.readline()]
        assert self.output_lines[0].startswith("Serving on "), (
            self.output_lines[0] + self.process.stdout.read()
        )
        self.url = self.output_lines[0].split()[2]
        threading.Thread(target=self._collect_output, daemon=True).start()

    def _collect_output(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output_lines.append(line)

    def fetch_page(self, path="", **headers):
        """Return the status code and body text of a GET request."""
        try:
            response = _OPENER_WITHOUT_PROXY.open(
                urllib.request.Request(self.url + path, headers=headers)
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def save_file(self, path, text):
        """Save atomically, as editors do: write a temporary file, then rename it."""
        (self.directory / ".saving").write_text(text, "utf-8")
        (self.directory / ".saving").replace(self.directory / path)

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "".join(self.output_lines)
            time.sleep(0.05)

    def wait_for_text(self, text, path=""):
        self.wait_until(lambda: text in self.fetch_page(path)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
