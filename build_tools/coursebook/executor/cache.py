"""Stores the executor's responses on disk. An entry is valid while its input files are equal."""

import contextlib
import hashlib
import json
from pathlib import Path

from coursebook.core.paths import get_cache_directory
from coursebook.executor.protocol import SuccessResponse

# In addition to those of the last build: enough for a branch switch or an undone edit.
MAX_UNUSED_RESPONSES = 200


def hash_content(content: bytes) -> str:
    """Return the digest that a response's `file_digests` records for a file with `content`."""
    return hashlib.sha256(content).hexdigest()


class ResponseCache:
    """Ignores all I/O errors, so that a book in a read-only directory still builds."""

    def __init__(self, root_directory: Path) -> None:
        self.root_directory = root_directory
        self.file_digests: dict[str, str] = {}
        self._used_names: set[str] = set()

    def get_file_digest(self, path: str) -> str:
        """Return the memoized digest of the file at `path`, or "" if it cannot be read."""
        if path not in self.file_digests:
            try:
                self.file_digests[path] = hash_content(Path(path).read_bytes())
            except OSError:
                self.file_digests[path] = ""
        return self.file_digests[path]

    def _get_entry_file(self, key: str) -> Path:
        # The root is part of the key: a response has absolute paths, and a book can be copied.
        qualified_key = f"{self.root_directory}{key}".encode(errors="replace")
        name = hash_content(qualified_key)[:32]
        self._used_names.add(name)
        return get_cache_directory(self.root_directory, "answers") / name

    def read_response(self, key: str) -> SuccessResponse | None:
        """Return the response stored under `key`, or None if it is missing, corrupt or stale."""
        with contextlib.suppress(OSError, ValueError):
            response: SuccessResponse = json.loads(self._get_entry_file(key).read_bytes())
            digests = response["file_digests"].items()
            if all(self.get_file_digest(path) == digest for path, digest in digests):
                return response
        return None

    def write_response(self, key: str, response: SuccessResponse) -> None:
        with contextlib.suppress(OSError):
            self._get_entry_file(key).write_text(json.dumps(response))

    def prune_entries(self) -> None:
        """Delete the unused entries, except for the newest MAX_UNUSED_RESPONSES."""
        if not self._used_names:
            return
        with contextlib.suppress(OSError):
            files = get_cache_directory(self.root_directory, "answers").iterdir()
            unused_files = [file for file in files if file.name not in self._used_names]
            unused_files.sort(key=lambda file: -file.stat().st_mtime)
            for file in unused_files[MAX_UNUSED_RESPONSES:]:
                file.unlink()
