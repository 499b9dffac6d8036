"""Handles the requests that run the reader's code, and streams its output to the page."""

import errno
import sys
from collections.abc import Callable
from functools import cache
from json import dumps
from os import O_WRONLY, write
from os import open as open_device
from typing import TYPE_CHECKING

from pysim.kit.execution import lru_cache_patch
from pysim.kit.execution.cells import Notebook
from pysim.kit.execution.edited_models import render_edited_figure
from pysim.kit.execution.exercises import run_exercise
from pysim.kit.execution.output import Output

if TYPE_CHECKING:
    from pysim.kit.worker import protocol

_UNSUPPORTED_AUDIT_EVENTS = {
    "os.fork",
    "os.system",
    "socket.bind",
    "socket.connect",
    "socket.getaddrinfo",
    "socket.gethostbyname",
    "socket.sendto",
}
_notebook = Notebook()


def _reject_unsupported_event(event: str, _arguments: tuple[object, ...]) -> None:
    """Audit hook. Emscripten maps a socket to a WebSocket, which seems to connect and hangs."""
    if event in _UNSUPPORTED_AUDIT_EVENTS:
        raise OSError(errno.ENOTSUP, f"a page does not support {event}")


@cache
def _connect_to_page() -> Callable[[str, object], None]:
    """Return the function that sends an OutputMessage. The first call installs the audit hook."""
    sys.addaudithook(_reject_unsupported_event)
    page_descriptor = open_device("/dev/page", O_WRONLY)

    def send_message(kind: str, content: object) -> None:
        write(page_descriptor, dumps([kind, content]).encode())

    return send_message


def run_user_code(
    request: protocol.UserCodeRequest, book_directory: str
) -> protocol.WorkerResponse:
    send_message = _connect_to_page()
    send_message("started", "")
    output = Output(send_message)
    if request["run"] == "model":  # the lru_cache patch would only slow a model down
        return render_edited_figure(request, book_directory, output)
    lru_cache_patch.install_lru_cache_patch()
    if request["run"] == "cell":
        return {
            "status": "ok",
            "exception": _notebook.run(request["cell"], request["preceding_cells"], output),
        }
    if request["run"] == "exercise":
        return {
            "status": "ok",
            "exception": run_exercise(request["code"], request["check"], output),
        }
    return {"status": "ok"}  # a PreloadRequest: importing this module was its purpose
