"""The JSON messages between the build (client.py) and the subprocess (server.py), one per line.

The client first sends a ServerConfig. After that, the server replies to each Request with any
number of Heartbeats and then one Response. Tuples arrive as lists.
"""

from typing import Literal, NotRequired, TypedDict

from pysim.kit.controls.base import JsonValue, State
from pysim.kit.execution.cells import Cell
from pysim.kit.execution.output import Kind
from pysim.kit.execution.terminal import Run
from pysim.kit.execution.tracebacks import ErrorInfo


class ServerConfig(TypedDict):
    core_modules: list[str]  # those that the browser has at startup
    browser_modules: list[str]  # all that the browser can import
    package_modules: list[str]  # the top-level modules of the book's `packages:`
    package_directories: list[str]
    timeout_seconds: float  # for one step, such as one render


class CodeSection(TypedDict):
    """Python code in a chapter."""

    code: str
    line: int  # the chapter's line before the first line of `code`


class InlineSource(CodeSection):
    """The code of a widget that a chapter defines."""

    chapter_path: str


class WidgetReference(TypedDict):
    module: str
    attribute: str
    inline_source: NotRequired[InlineSource]


class FigureRequest(WidgetReference):
    id: str
    initial_values: dict[str, JsonValue]
    visible_controls: list[str] | None  # None selects the widget's default


class LocalizedRequest(TypedDict):
    language: str
    catalog: str  # a compiled gettext catalog, in base64


class PrerenderRequest(LocalizedRequest):
    """Renders figures that share a state. The first figure owns it."""

    operation: Literal["prerender"]
    figures: list[FigureRequest]
    is_draft: bool  # whether to render only the initial state


class ListingRequest(TypedDict):
    operation: Literal["listing"]
    name: str  # the dotted path of a module, or of a definition in one


class CodeRequest(LocalizedRequest):
    chapter_path: str
    sections: list[CodeSection]  # their imports become the response's dependencies


class CellsRequest(CodeRequest):
    """Runs all cells of a page in order."""

    operation: Literal["cells"]
    cells: list[Cell]


class ExerciseRequest(CodeRequest):
    """Runs `check` after the starter code, and separately after the solution."""

    operation: Literal["exercise"]
    starter: str
    solution: str
    check: str


class Dependencies(TypedDict):
    """What author code needs in the browser. The keys of the mappings are browser paths."""

    files: dict[str, str]
    binaries: dict[str, str]  # in base64
    styles: dict[str, str]
    messages: list[str]  # every string constant, since any of them may have a translation
    packages: list[str]  # top-level module names
    needs_stdlib: bool  # whether it imports a module outside the core


class OkResponse(TypedDict):
    status: Literal["ok"]
    file_digests: dict[str, str]  # of the inputs, by absolute path; "" for a missing file


class PrerenderedFigure(TypedDict):
    widget_name: str
    title: str
    basis: str
    source: str  # the citation of the figure's data
    log: str | None  # the state key of the action log
    initial_values: dict[str, JsonValue]
    overridden_values: dict[str, JsonValue]  # those initial values that are not the defaults
    visible_controls: list[str]
    state_keys: list[str]
    has_controls: bool
    states: list[tuple[State, str]]  # each with its HTML; the first is the initial state
    url_paths: list[str]  # of the relative URLs in `states`
    reserved_space_style: str
    is_deterministic: bool  # whether two renders of the initial state were equal


class PrerenderResponse(OkResponse):
    figures: list[PrerenderedFigure]
    dependencies: Dependencies
    is_draft: bool


class ListingResponse(OkResponse):
    code: str
    path: str


class CellResult(TypedDict):
    output: list[tuple[Kind, list[Run]]]
    error: ErrorInfo | None


class CellsResponse(OkResponse):
    results: list[CellResult]
    dependencies: Dependencies


class ExerciseResponse(OkResponse):
    starter_error: ErrorInfo | None
    solution_error: ErrorInfo | None
    dependencies: Dependencies


class SourceLocation(TypedDict):
    file: str  # an absolute path
    line: int
    quote: str  # the text of that line


class ErrorDetails(TypedDict, total=False):
    hint: str
    location: SourceLocation  # the innermost line of author code
    invalid_name: str  # with `valid_names`, the input for a spelling suggestion
    valid_names: list[str]
    missing_file: str
    state_key: str  # of the value that a control rejected
    figure_index: int  # in the request's `figures`
    section_index: int  # in the request's `sections`
    state: State  # the state that was being rendered


class ErrorReport(ErrorDetails):
    message: str


class ErrorResponse(TypedDict):
    status: Literal["error"]
    error: ErrorReport
    is_fatal: bool  # whether the subprocess has exited


class Heartbeat(TypedDict):
    """Resets the client's timeout during a request that has many steps."""

    status: Literal["running"]


type Request = PrerenderRequest | ListingRequest | CellsRequest | ExerciseRequest
type SuccessResponse = PrerenderResponse | ListingResponse | CellsResponse | ExerciseResponse
type Response = SuccessResponse | ErrorResponse
