"""The JSON messages between the page and the Python worker.

Import this module only under TYPE_CHECKING, so that it stays out of the startup core. After a
change, run scripts/generate_protocol_types.py to update the JavaScript types.
"""

from typing import Literal, NotRequired, TypedDict

from pysim.kit.controls.base import State
from pysim.kit.execution.cells import Cell
from pysim.kit.execution.output import Kind
from pysim.kit.execution.terminal import Run
from pysim.kit.execution.tracebacks import ErrorInfo
from pysim.kit.figure_urls import UrlMap


class FigureConfig(TypedDict):
    """The location of a widget's function, and the arguments of its `Figure`."""

    id: str
    module: str
    attribute: str
    start: State  # the initial values that differ from the widget's defaults
    shown: list[str]  # the names of the visible controls
    urls: NotRequired[UrlMap]  # absent outside a built page


class InstallRequest(TypedDict):
    """Writes a page's modules and data files, and loads its message catalog."""

    op: Literal["install"]
    language: str
    files: dict[str, str]  # text, by path
    binaries: dict[str, str]  # base64, by path
    catalog: str  # a compiled gettext catalog, in base64


class RenderRequest(TypedDict):
    """Renders one figure in one state."""

    op: Literal["render"]
    language: str
    figure: FigureConfig
    state: State  # the differences from the initial values


class WarmupRequest(TypedDict):
    """Renders one transition from the initial state, and discards the HTML."""

    op: Literal["warm_up"]
    language: str
    figure: FigureConfig
    transition_index: int  # the index of the transition


class ImportRequest(TypedDict):
    """Imports modules, so that a memory snapshot includes them."""

    op: Literal["import"]
    modules: list[str]


class RestoreRequest(TypedDict):
    """Reports that the interpreter has been restored from a memory snapshot."""

    op: Literal["restored"]


class BaseUserCodeRequest(TypedDict):
    """The fields of every request to an interpreter that runs the reader's code."""

    op: Literal["user_code"]
    language: str


class PreloadRequest(BaseUserCodeRequest):
    """Imports the execution modules before the first run."""

    run: Literal["preload"]


class CellRequest(BaseUserCodeRequest):
    """Runs a cell, after those preceding cells that have not run yet."""

    run: Literal["cell"]
    cell: Cell
    preceding_cells: list[Cell]


class ExerciseRequest(BaseUserCodeRequest):
    """Runs the reader's code, and then the exercise's checks."""

    run: Literal["exercise"]
    code: str
    check: str


class EditedRenderRequest(BaseUserCodeRequest):
    """Renders a figure from the edited files that an InstallRequest has written."""

    run: Literal["model"]
    figure: FigureConfig
    keys: list[str]  # the state keys of the unedited figure
    state: State


class OkResponse(TypedDict):
    """The response to a request that has no result."""

    status: Literal["ok"]


class RenderResponse(OkResponse):
    html: str


class WarmupResponse(OkResponse):
    is_rendered: bool  # false if the transition does not exist or its render raised an exception


class RunResponse(OkResponse):
    """The result of a cell or an exercise. An exception in the reader's code has status "ok"."""

    exception: ErrorInfo | None


class EditedRenderResponse(RunResponse):
    html: NotRequired[str]  # present if `exception` is null


class RejectedResponse(TypedDict):
    """A control rejected a value in the request's state."""

    status: Literal["rejected"]
    message: str  # the translated message for the reader
    key: str  # the state key of the value


class ErrorResponse(TypedDict):
    """The kit or the book's code raised an exception. Any request can have this response."""

    status: Literal["error"]
    error: str  # the exception's type and message
    needs_stdlib: bool  # whether a retry with the full standard library may succeed


type UserCodeRequest = PreloadRequest | CellRequest | ExerciseRequest | EditedRenderRequest
type WorkerRequest = (
    InstallRequest
    | RenderRequest
    | WarmupRequest
    | ImportRequest
    | RestoreRequest
    | UserCodeRequest
)
type FailureResponse = RejectedResponse | ErrorResponse
type WorkerResponse = (
    OkResponse
    | RenderResponse
    | WarmupResponse
    | RunResponse
    | EditedRenderResponse
    | FailureResponse
)
# Streamed to the page while a UserCodeRequest runs. See execution/output.py.
type OutputMessage = (
    tuple[Literal["started"], str]
    | tuple[Kind, str]
    | tuple[Literal["update"], tuple[int, list[Run]]]
)
