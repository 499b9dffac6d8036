"""The worker's entry point: dispatches one JSON request and returns one JSON response."""

import base64
import contextlib
import gettext
import importlib
import itertools
import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import pysim
from pysim.kit.controls.base import ControlValueError
from pysim.kit.figure import Figure
from pysim.kit.figure_urls import resolve_urls
from pysim.kit.i18n import read_catalog, use_language

if TYPE_CHECKING:
    from pysim.kit.worker import protocol

BOOK_DIRECTORY = "/book"
_installed_contents: dict[str, str] = {}  # by path; survives a snapshot, as the modules do
_written_paths: set[str] = set()
_translations: dict[str, gettext.NullTranslations] = {}


def _write_file(path: str, content: bytes) -> None:
    absolute_path = f"{BOOK_DIRECTORY}/{path}"
    os.makedirs(absolute_path.rpartition("/")[0], exist_ok=True)  # noqa: PTH103
    with open(absolute_path, "wb") as file:  # noqa: PTH123
        file.write(content)


def _unload_book_modules() -> None:
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__file__", None) or "").startswith(BOOK_DIRECTORY + "/"):
            del sys.modules[name]


def install_files(request: protocol.InstallRequest) -> protocol.OkResponse:
    """Write a page's files and load its catalog. A changed file unloads all the book's modules."""
    texts, binaries = request["files"], request["binaries"]
    for path, content in (texts | binaries).items():
        if _installed_contents.get(path, content) != content:
            _unload_book_modules()
        elif path in _written_paths:
            continue
        _written_paths.add(path)
        _write_file(path, content.encode() if path in texts else base64.b64decode(content))
        _installed_contents[path] = content
    if BOOK_DIRECTORY not in sys.path:
        sys.dont_write_bytecode = True
        sys.path.append(BOOK_DIRECTORY)
        pysim.__path__.append(f"{BOOK_DIRECTORY}/pysim")
    # Not importlib.invalidate_caches(), which imports a module from outside the core.
    sys.path_importer_cache.clear()
    _translations[request["language"]] = read_catalog(request["catalog"])
    return {"status": "ok"}


@contextlib.contextmanager
def _use_figure(config: protocol.FigureConfig, language: str) -> Iterator[Figure]:
    # As in the build, relative paths start at the book's directory.
    with use_language(language, _translations[language]), contextlib.chdir(BOOK_DIRECTORY):
        widget = getattr(importlib.import_module(config["module"]), config["attribute"])
        yield Figure(widget, config["id"], config["start"], config["shown"])


def render_figure(request: protocol.RenderRequest) -> protocol.RenderResponse:
    with _use_figure(request["figure"], request["language"]) as figure:
        markup = figure.render(request["state"]).markup
    return {"status": "ok", "html": resolve_urls(markup, request["figure"].get("urls"))}


def warm_up_figure(request: protocol.WarmupRequest) -> protocol.WarmupResponse:
    """Render one transition. The reader did not request it, so its exceptions are suppressed."""
    with (
        _use_figure(request["figure"], request["language"]) as figure,
        contextlib.suppress(Exception),
    ):
        for transition in itertools.islice(
            figure.iterate_transitions(), request["transition_index"], None
        ):
            figure.render(transition.state)
            return {"status": "ok", "is_rendered": True}
    return {"status": "ok", "is_rendered": False}


def import_modules(request: protocol.ImportRequest) -> protocol.OkResponse:
    with contextlib.chdir(BOOK_DIRECTORY):
        for name in request["modules"]:
            importlib.import_module(name)
    return {"status": "ok"}


def reset_after_restore(_request: protocol.RestoreRequest) -> protocol.OkResponse:
    """Reset what a snapshot gets wrong: it has no files, and its random seed was used before."""
    _written_paths.clear()
    if "random" in sys.modules:
        sys.modules["random"].seed()
    return {"status": "ok"}


def dispatch_user_code(request: protocol.UserCodeRequest) -> protocol.WorkerResponse:
    from pysim.kit.worker.user_code import run_user_code  # deferred: it is not in the core

    with use_language(request["language"], _translations[request["language"]]):
        return run_user_code(request, BOOK_DIRECTORY)


def import_common_modules() -> None:
    """Import the modules that most widgets use, so that the snapshot includes them."""
    for name in ("annotationlib", "encodings.utf_8_sig", "heapq", "struct"):
        importlib.import_module(name)


_HANDLERS: dict[str, Callable[[Any], protocol.WorkerResponse]] = {
    "install": install_files,
    "render": render_figure,
    "warm_up": warm_up_figure,
    "user_code": dispatch_user_code,
    "import": import_modules,
    "restored": reset_after_restore,
}


def dispatch_request(request: protocol.WorkerRequest) -> protocol.WorkerResponse:
    """Return the response to `request`. An exception becomes a "rejected" or "error" response."""
    try:
        return _HANDLERS[request["op"]](request)
    except ControlValueError as error:
        return {"status": "rejected", "message": str(error), "key": error.key}
    except (Exception, SystemExit) as error:
        return {
            "status": "error",
            "error": f"{type(error).__name__}: {error}",
            # An unknown codec raises LookupError, and is a missing module too.
            "needs_stdlib": isinstance(error, ImportError) or type(error) is LookupError,
        }


def handle_request_file() -> None:
    """Read the request file and write the response file. JavaScript shares only files with us."""
    with open("/tmp/request", encoding="utf-8") as request_file:  # noqa: PTH123
        response = dispatch_request(json.loads(request_file.read()))
    with open("/tmp/response", "w", encoding="utf-8") as response_file:  # noqa: PTH123
        response_file.write(json.dumps(response))
