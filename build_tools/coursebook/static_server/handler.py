"""Serves the files of one directory, with gzip, ETags and range requests."""

from __future__ import annotations

import contextlib
import functools
import gzip
import mimetypes
import re
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote, unquote

from coursebook.static_server.server import QuietHandler, ThreadedServer

SCRIPT_NAME = "start-classroom.py"
# Only Python's built-in table: the Windows registry can map .js to text/plain.
_CONTENT_TYPES = {
    **mimetypes.MimeTypes().types_map[True],
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
_HASHED_ASSET_PATH = re.compile(r"assets/(coursebook|javascripts|stylesheets)/.*\.[0-9a-f]{8,}\.")
_CHUNK_BYTES = 16384


def get_content_type(name: str) -> str:
    return _CONTENT_TYPES.get(Path(name).suffix.lower(), "application/octet-stream")


@functools.lru_cache(maxsize=512)
def _read_gzipped(file: Path, etag: str) -> bytes:
    """Return the compressed `file`. `etag` is part of the cache key, so an edit invalidates it."""
    return gzip.compress(file.read_bytes(), 6)


class BookHandler(QuietHandler):
    timeout = 300  # a phone that leaves the network never closes its connections
    server: BookServer

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        file = self.server.resolve_file(path)
        if not file:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif file.name == "index.html" and not path.endswith(("/", "/index.html")):
            self.send_status_and_headers(
                HTTPStatus.FOUND, 0, {"Location": quote(f"/{path.strip('/')}/")}
            )
        else:
            self._send_file(file)

    do_HEAD = do_GET

    def _send_file(self, file: Path) -> None:
        file_stat = file.stat()
        content_type = get_content_type(file.name)
        is_text = content_type.startswith("text/") or content_type.endswith(("json", "xml"))
        is_immutable = _HASHED_ASSET_PATH.search(file.as_posix())
        # All files in all offline zips have the same mtime, so include ctime, the extraction time.
        etag = f'W/"{file_stat.st_ctime_ns}-{file_stat.st_mtime_ns}-{file_stat.st_size}"'
        headers = {
            "Content-Type": content_type + "; charset=utf-8" * is_text,
            "Cache-Control": "max-age=31536000, immutable" if is_immutable else "no-cache",
            "ETag": etag,
            "Vary": "Accept-Encoding",
        }
        if self.headers["If-None-Match"] == etag:
            self.send_status_and_headers(HTTPStatus.NOT_MODIFIED, file_stat.st_size, headers)
        elif is_text and "gzip" in self.headers.get("Accept-Encoding", ""):
            content = _read_gzipped(file, etag)
            self.send_status_and_headers(
                HTTPStatus.OK, len(content), {**headers, "Content-Encoding": "gzip"}
            )
            for start in range(0, len(content) * (self.command == "GET"), _CHUNK_BYTES):
                self.wfile.write(content[start : start + _CHUNK_BYTES])
        else:
            self._send_range(file, file_stat.st_size, headers)

    def _send_range(self, file: Path, size: int, headers: dict[str, str]) -> None:
        """Send the requested byte range, or the entire file. iOS requires ranges to play video."""
        status, start, end = HTTPStatus.OK, 0, size
        range_match = re.fullmatch(r"bytes=(\d{1,18})-(\d{0,18})", self.headers.get("Range", ""))
        if range_match and int(range_match[1]) < min(size, int(range_match[2] or size) + 1):
            status = HTTPStatus.PARTIAL_CONTENT
            start, end = int(range_match[1]), min(size, int(range_match[2] or size) + 1)
            headers["Content-Range"] = f"bytes {start}-{end - 1}/{size}"
        self.send_status_and_headers(status, end - start, headers)
        if self.command == "GET" and end:
            with file.open("rb") as source:
                self.connection.sendfile(source, start, end - start)


class BookServer(ThreadedServer):
    def __init__(self, directory: Path, host: str, port: int) -> None:
        self.root_directory = directory.resolve()
        super().__init__((host, port), BookHandler)

    def resolve_file(self, path: str) -> Path | None:
        """Return the file for the URL `path`, or None if missing, hidden or outside the root."""
        segments = [segment for segment in path.split("/") if segment]
        # On Windows, a backslash or a colon could escape the root directory.
        if any(
            segment.startswith(".") or "\\" in segment or ":" in segment for segment in segments
        ):
            return None
        with contextlib.suppress(OSError, ValueError):
            file = self.root_directory.joinpath(*segments)
            file = (file / "index.html" if file.is_dir() else file).resolve()
            if self.root_directory in file.parents and file.is_file() and file.name != SCRIPT_NAME:
                return file
        return None
