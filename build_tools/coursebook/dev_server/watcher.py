"""Detects saved, created and deleted files."""

import contextlib
import hashlib
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

# Hidden files, dependency and cache directories, and editors' temporary files.
_IGNORED = re.compile(r"^[.#]|^(?:node_modules|__pycache__|4913)$|(?:~|\.tmp|___jb_\w+)$")
_SETTLE_SECONDS = 0.015  # an editor may save in several steps
_TRUNCATION_SECONDS = 0.1  # and the first step may truncate the file
_SELF_WRITE_SECONDS = 2
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR
_MIN_POLL_SECONDS = 0.5  # a shared or network directory emits no events


class Watcher(FileSystemEventHandler):
    """Finds changes by comparing snapshots. File system events only trigger a snapshot early."""

    def __init__(self, roots: list[Path], output_directories: list[Path]) -> None:
        self.roots, self._output_directories = roots, set(map(str, output_directories))
        self._wake_event = threading.Event()
        self._digests: dict[str, bytes] = {}
        self._self_write_times: dict[str, float] = {}
        sys.addaudithook(self._record_self_write)
        self._poll_seconds = _MIN_POLL_SECONDS
        self._snapshot = self._take_snapshot()
        self._observer = Observer()
        self._observer.start()
        with contextlib.suppress(OSError):  # the system limits the number of watches
            for root in filter(Path.is_dir, roots):
                self._observer.schedule(self, str(root))
                for entry in filter(os.DirEntry.is_dir, self._list_entries(str(root))):
                    self._observer.schedule(self, entry.path, recursive=True)

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in ("created", "deleted", "modified", "moved"):
            self._wake_event.set()

    def _record_self_write(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int) and arguments[2] & _WRITE_FLAGS:
            path = os.path.abspath(os.fsdecode(arguments[0]))  # noqa: PTH100
            if path.startswith(tuple(map(str, self.roots))):
                self._self_write_times[path] = time.time()

    def _list_entries(self, directory: str) -> list[os.DirEntry[str]]:
        entries = list(os.scandir(directory))
        if directory in self._output_directories or any(
            entry.name == "pyvenv.cfg" for entry in entries
        ):
            return []
        return [entry for entry in entries if not _IGNORED.search(entry.name)]

    def _stat_files(self, path: str) -> Iterator[tuple[str, tuple[int, int]]]:
        with contextlib.suppress(OSError):  # it was deleted during the scan
            if os.path.isdir(path):  # noqa: PTH112
                for entry in self._list_entries(path):
                    yield from self._stat_files(entry.path)
            else:
                status = os.stat(path)  # noqa: PTH116
                yield path, (status.st_mtime_ns, status.st_size)

    def _take_snapshot(self) -> dict[str, tuple[int, int]]:
        start_time = time.thread_time()
        snapshot = dict(entry for root in self.roots for entry in self._stat_files(str(root)))
        self._poll_seconds = max(_MIN_POLL_SECONDS, 30 * (time.thread_time() - start_time))
        return snapshot

    def _has_changed(self, path: str) -> bool:
        """Return whether the content changed, and not by a write from this process.

        A file that a hook or its subprocess writes in every build must not trigger another build.
        """
        write_time = self._snapshot[path][0] / 1e9 if path in self._snapshot else time.time()
        if write_time - self._self_write_times.get(path, 0) < _SELF_WRITE_SECONDS:
            return False
        digest = b""
        with contextlib.suppress(OSError), Path(path).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()
        previous, self._digests[path] = self._digests.get(path), digest
        return previous != digest

    def poll_changes(self) -> set[Path]:
        """Wait for at most one poll interval, and return the changed, created and deleted files."""
        if self._wake_event.wait(self._poll_seconds):
            time.sleep(_SETTLE_SECONDS)
        self._wake_event.clear()
        previous, self._snapshot = self._snapshot, self._take_snapshot()
        if any(size == 0 for _path, (_time, size) in self._snapshot.items() - previous.items()):
            time.sleep(_TRUNCATION_SECONDS)
            self._snapshot = self._take_snapshot()
        touched = {path for path, _status in previous.items() ^ self._snapshot.items()}
        return {Path(path) for path in touched if self._has_changed(path)}

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()
