"""Runs a page's cells. Each cell starts with the names that the cells above it defined."""

from typing import Any, TypedDict

from pysim.kit.execution.main_module import MainModule, parse_source
from pysim.kit.execution.output import BufferedOutput, Output
from pysim.kit.execution.tracebacks import ErrorInfo, get_error_info, report_error
from pysim.kit.i18n import _


class Cell(TypedDict):
    file: str  # the file name in tracebacks, from `get_cell_filename`
    code: str


def get_cell_filename(number: int) -> str:
    return f"<cell {number}>"


def is_cell_filename(filename: str) -> bool:
    return filename.startswith("<cell")


def execute_cell(main_module: MainModule, cell: Cell, output: Output) -> ErrorInfo | None:
    """Run `cell` in `main_module` and write its result or traceback to `output`.

    Returns None on success. A call of exit() counts as success.
    """
    try:
        with main_module.activate(output):
            tree = parse_source(cell["code"], cell["file"])
            output.display_value(main_module.execute(tree, cell["file"], main_module.namespace))
    except SystemExit as exit_request:
        if not isinstance(exit_request.code, int | None):
            output.write("err", f"{exit_request.code}\n")
        output.emit("note", _("The code called exit(), so it ended there."))
    except BaseException as error:
        if isinstance(error, MemoryError):
            main_module.namespace.clear()  # free memory for the error report
        report_error(error, is_cell_filename, output)
        return get_error_info(error, is_cell_filename)
    return None


class Notebook:
    """Runs the cells of one page, and stores the names that each cell defined."""

    def __init__(self) -> None:
        self._main_module = MainModule()
        self._initial_namespace = dict(self._main_module.namespace)
        # By cell file name: the code of the last successful run, and the names that it defined.
        self._executed_code: dict[str, str] = {}
        self._defined_names: dict[str, dict[str, Any]] = {}

    def run(self, cell: Cell, preceding_cells: list[Cell], output: Output) -> ErrorInfo | None:
        """Run `cell`, and return its error or None.

        First runs each of `preceding_cells` that has not yet succeeded with its current code, and
        discards that output.
        """
        for index, preceding_cell in enumerate(preceding_cells):
            if self._executed_code.get(preceding_cell["file"]) != preceding_cell["code"]:
                self._run_cell(preceding_cell, preceding_cells[:index], BufferedOutput())
        return self._run_cell(cell, preceding_cells, output)

    def _run_cell(
        self, cell: Cell, preceding_cells: list[Cell], output: Output
    ) -> ErrorInfo | None:
        inherited_names = dict(self._initial_namespace)
        for preceding_cell in preceding_cells:
            inherited_names |= self._defined_names.get(preceding_cell["file"], {})
        # All cells share one dict, so that a function from an earlier cell sees this cell's names.
        namespace = self._main_module.namespace
        namespace.clear()
        namespace.update(inherited_names)
        error_info = execute_cell(self._main_module, cell, output)
        if not error_info:
            self._executed_code[cell["file"]] = cell["code"]
            self._defined_names[cell["file"]] = {
                name: value
                for name, value in namespace.items()
                # Later cells need the built-in print to produce output.
                if name != "print"
                and (name not in inherited_names or inherited_names[name] is not value)
            }
        return error_info
