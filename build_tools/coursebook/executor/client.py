"""The build's side of the executor: sends requests with a timeout, and caches the responses."""

import contextlib
import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import cast, overload

from coursebook.assets import load_asset_manifest
from coursebook.executor import protocol
from coursebook.executor.cache import ResponseCache
from coursebook.packages.archives import PackageArchive

STEP_TIMEOUT_SECONDS: float = 20
# The server reports its own timeouts, with a line number. It is killed this much later if it can't.
_KILL_DELAY_SECONDS = 5
_CRASH_RESPONSE: protocol.ErrorResponse = {
    "status": "error",
    "error": {"message": "this block's Python crashed, exited, or did not finish in time"},
    "is_fatal": True,
}


class BuildInterrupted(BaseException):
    """The build was cancelled. Not an Exception, which MkDocs would report as an error."""


class ExecutorClient:
    """Owns the subprocess, which starts on the first cache miss."""

    def __init__(self, root_directory: Path, archives: list[PackageArchive]) -> None:
        self.root_directory, self.archives = root_directory, archives
        self.cache = ResponseCache(root_directory)
        self.is_interrupted = False
        # The files that author code read or tried to read. Other threads read this attribute.
        self.accessed_files: frozenset[str] = frozenset()
        self._process: subprocess.Popen[str] | None = None
        # By serialized request, so that the build waits for each infinite loop only once.
        self._fatal_responses: dict[str, protocol.ErrorResponse] = {}
        source_paths = sorted(map(str, Path(__file__).parent.glob("*.py")))
        self._version = str(
            [
                load_asset_manifest().names["core.bin"],
                sys.version,
                *map(self.cache.get_file_digest, source_paths),
                *(archive.file.name for archive in archives),
            ]
        )

    @overload
    def execute_request(
        self, request: protocol.PrerenderRequest
    ) -> protocol.PrerenderResponse | protocol.ErrorResponse: ...
    @overload
    def execute_request(
        self, request: protocol.ListingRequest
    ) -> protocol.ListingResponse | protocol.ErrorResponse: ...
    @overload
    def execute_request(
        self, request: protocol.CellsRequest
    ) -> protocol.CellsResponse | protocol.ErrorResponse: ...
    @overload
    def execute_request(
        self, request: protocol.ExerciseRequest
    ) -> protocol.ExerciseResponse | protocol.ErrorResponse: ...
    def execute_request(self, request: protocol.Request) -> protocol.Response:
        """Return the response to `request`, from the cache if its input files are unchanged.

        An error response is never stored on disk.

        Raises:
            BuildInterrupted: Another thread called `interrupt_request`.
        """
        key = self._version + _compute_cache_key(request)
        response = self._read_cached_response(key, request) or self._fetch_response(key, request)
        self.accessed_files = self.accessed_files.union(_list_accessed_files(response))
        return response

    def _read_cached_response(
        self, key: str, request: protocol.Request
    ) -> protocol.Response | None:
        """Return the cached response, unless it is a draft and `request` needs a complete one."""
        response = self.cache.read_response(key)
        if response and request["operation"] == "prerender" and not request["is_draft"]:
            return None if cast(protocol.PrerenderResponse, response)["is_draft"] else response
        return response

    def _fetch_response(self, key: str, request: protocol.Request) -> protocol.Response:
        request_json = json.dumps(request)
        response = self._fatal_responses.get(request_json) or self._send_request(request_json)
        if response["status"] == "ok":
            self.cache.write_response(key, response)
        elif response["is_fatal"]:
            self._fatal_responses[request_json] = response
        return response

    def _start_process(self) -> subprocess.Popen[str]:
        # The browser uses this hash seed too. -B: stale bytecode can hide an edit made in
        # the same second. -P: the book's directory must not shadow the standard library.
        process = subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", "coursebook.executor.server"],
            cwd=self.root_directory,
            env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,  # only the build receives Ctrl-C, and it kills the subprocess
            # Windows ignores start_new_session. This flag is its equivalent, and exists only there.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        config: protocol.ServerConfig = {
            "core_modules": list(load_asset_manifest().core_modules),
            "browser_modules": list(load_asset_manifest().all_modules),
            "package_modules": [module for archive in self.archives for module in archive.modules],
            "package_directories": [
                str(archive.site_packages_directory) for archive in self.archives
            ],
            "timeout_seconds": STEP_TIMEOUT_SECONDS,
        }
        _send_line(process, json.dumps(config))
        return process

    def _send_request(self, request_json: str) -> protocol.Response:
        """Send a request to the subprocess, and wait for its response."""
        process = self._process = self._process or self._start_process()
        _send_line(process, request_json)
        while not self.is_interrupted:
            message = _receive_message(process)
            if message["status"] == "running" or self.is_interrupted:
                continue
            if message["status"] == "error" and message["is_fatal"]:
                self.close()
            return message
        raise BuildInterrupted

    def interrupt_request(self) -> None:
        """Make `execute_request` raise BuildInterrupted at once. Call it from another thread."""
        self.is_interrupted = True
        if process := self._process:
            process.kill()

    def restart_process(self) -> None:
        """Replace the subprocess with one that has not imported any of the book's modules."""
        self.close()
        self.is_interrupted, self._fatal_responses = False, {}
        self._process = self._start_process()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with contextlib.suppress(OSError), process:  # closes its pipes, and waits for it
                pass


def _send_line(process: subprocess.Popen[str], line: str) -> None:
    assert process.stdin
    with contextlib.suppress(OSError):  # the process has exited, which the next read reports
        process.stdin.write(line + "\n")
        process.stdin.flush()


def _receive_message(process: subprocess.Popen[str]) -> protocol.Response | protocol.Heartbeat:
    assert process.stdout
    kill_timer = threading.Timer(STEP_TIMEOUT_SECONDS + _KILL_DELAY_SECONDS, process.kill)
    kill_timer.start()
    try:
        line = process.stdout.readline()
    finally:
        kill_timer.cancel()
    return json.loads(line) if line.endswith("\n") else _CRASH_RESPONSE


def _compute_cache_key(request: protocol.Request) -> str:
    """Serialize `request` without `is_draft` and line numbers.

    Only errors depend on line numbers, so adding prose above a block keeps its cache entry valid.
    """
    if request["operation"] == "listing":
        return json.dumps(request)
    if request["operation"] == "prerender":
        figures = [
            {**figure, "inline_source": {**source, "line": 0}}
            if (source := figure.get("inline_source"))
            else figure
            for figure in request["figures"]
        ]
        return json.dumps({**request, "figures": figures, "is_draft": None})
    return json.dumps({**request, "sections": [section["code"] for section in request["sections"]]})


def _list_accessed_files(response: protocol.Response) -> list[str]:
    if response["status"] == "ok":
        return list(response["file_digests"])
    location, missing_file = (
        response["error"].get("location"),
        response["error"].get("missing_file"),
    )
    return [path for path in (location["file"] if location else None, missing_file) if path]
