"""The executor's subprocess: reads requests from stdin and writes responses to stdout."""

import json
import os
import sys
import threading
import time
import traceback
from pathlib import Path

from coursebook.executor import protocol
from coursebook.executor.cells import check_exercise, run_cells
from coursebook.executor.context import ExecutionContext
from coursebook.executor.dependencies import load_kit_strings, track_opened_files
from coursebook.executor.error_reports import create_error_report, describe_step
from coursebook.executor.listings import read_listing
from coursebook.executor.prerender import prerender_group

_WATCHDOG_INTERVAL_SECONDS = 0.2


def dispatch_request(context: ExecutionContext, request: protocol.Request) -> protocol.Response:
    """Return the response to `request`. Any exception, even SystemExit, is an error response."""
    try:
        match request["operation"]:
            case "prerender":
                return prerender_group(context, request)
            case "listing":
                return read_listing(context, request)
            case "cells":
                return run_cells(context, request)
            case "exercise":
                return check_exercise(context, request)
    except BaseException as error:
        return {"status": "error", "error": create_error_report(error, context), "is_fatal": False}


def run_watchdog(context: ExecutionContext, timeout_seconds: float) -> None:
    """When a step exceeds `timeout_seconds`, report its current line and exit the process."""
    main_thread_id = threading.main_thread().ident or 0
    while True:
        time.sleep(_WATCHDOG_INTERVAL_SECONDS)
        start_time = context.step_start_time
        if start_time and time.monotonic() - start_time > timeout_seconds:
            stack = traceback.extract_stack(sys._current_frames()[main_thread_id])
            report: protocol.ErrorReport = {
                **describe_step(stack, context),
                "message": f"this code was still running after {timeout_seconds:g} seconds",
                "hint": "look for a loop that never ends",
            }
            context.send_message({"status": "error", "error": report, "is_fatal": True})
            os._exit(1)


def main() -> None:
    # Author code's print() and input() must not use the protocol's streams.
    request_stream = os.fdopen(os.dup(0), encoding="utf-8")
    response_stream = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    config: protocol.ServerConfig = json.loads(request_stream.readline())
    context = ExecutionContext(
        root_directory=Path.cwd(),
        core_modules=set(config["core_modules"]),
        browser_modules=set(config["browser_modules"]),
        package_modules=set(config["package_modules"]),
        response_stream=response_stream,
    )
    # The browser has only the book's modules, so they take precedence over installed ones.
    site_paths = [path for path in sys.path if path.endswith("-packages")]
    stdlib_paths = [path for path in sys.path if path not in site_paths]
    book_path = str(context.root_directory)
    sys.path = [*config["package_directories"], *stdlib_paths, book_path, *site_paths]
    track_opened_files(context)
    load_kit_strings()  # uses idle time: the dev server starts the subprocess ahead of a rebuild
    timeout_seconds = config["timeout_seconds"]
    threading.Thread(target=run_watchdog, args=(context, timeout_seconds), daemon=True).start()
    for line in request_stream:
        request = json.loads(line)
        context.begin_step()
        response = dispatch_request(context, request)
        context.end_request()
        context.send_message(response)


if __name__ == "__main__":
    main()
