"""Renders a figure from source files that the reader has edited."""

import importlib
import linecache
from typing import TYPE_CHECKING

from pysim.kit.controls.base import ControlValueError
from pysim.kit.execution.main_module import redirect_streams
from pysim.kit.execution.output import Output
from pysim.kit.execution.tracebacks import get_error_info, report_error
from pysim.kit.figure import Figure
from pysim.kit.figure_urls import resolve_urls

if TYPE_CHECKING:
    from pysim.kit.worker import protocol


def _create_edited_figure(request: protocol.EditedRenderRequest) -> Figure:
    """Create the request's figure, adapted to the controls that the edit adds or removes."""
    spec = request["figure"]
    widget = getattr(importlib.import_module(spec["module"]), spec["attribute"])
    default_figure = Figure(widget)
    start = {
        key: value for key, value in spec["start"].items() if key in default_figure.initial_values
    }
    added_keys = set(default_figure.state_keys) - set(request["keys"])
    views = Figure(widget, start=start).control_views
    visible_controls = [name for name in spec["shown"] if name in views]
    visible_controls += [
        name for name in views if name in added_keys and name not in visible_controls
    ]
    return Figure(widget, spec["id"], start, visible_controls)


def render_edited_figure(
    request: protocol.EditedRenderRequest, book_directory: str, output: Output
) -> protocol.EditedRenderResponse | protocol.RejectedResponse:
    """Render the request's figure, and return its HTML, a validation message or an error.

    The edited files are already in `book_directory`, because each edited figure has its own
    interpreter. Printed text and tracebacks go to `output`.
    """

    def is_user_file(filename: str) -> bool:
        return filename.startswith(book_directory + "/")

    try:
        with redirect_streams(output):
            figure = _create_edited_figure(request)
            state = {
                key: value for key, value in request["state"].items() if key in figure.state_keys
            }
            html = resolve_urls(figure.render(state).markup, request["figure"].get("urls"))
            return {"status": "ok", "exception": None, "html": html}
    except ControlValueError as error:
        return {"status": "rejected", "message": str(error), "key": error.key}
    except BaseException as error:
        linecache.clearcache()
        report_error(error, is_user_file, output)
        return {"status": "ok", "exception": get_error_info(error, is_user_file)}
