"""Runs a page's cells and exercises as the browser does, and collects their dependencies."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from coursebook.executor import protocol
from coursebook.executor.context import ExecutionContext
from coursebook.executor.dependencies import DependencyCollector, align_to_chapter
from pysim.kit import execution
from pysim.kit.execution.cells import Notebook
from pysim.kit.execution.exercises import run_exercise
from pysim.kit.execution.output import BufferedOutput
from pysim.kit.i18n import read_catalog, use_language


@contextlib.contextmanager
def _emulate_browser(
    context: ExecutionContext, request: protocol.CodeRequest, check: str | None = None
) -> Iterator[DependencyCollector]:
    """Set the browser's working directory and language, and collect the request's dependencies.

    Raises:
        SyntaxError: The section whose code is `check` does not parse.
    """
    collector = DependencyCollector(context)
    for file in Path(execution.__file__).parent.glob("*.py"):
        collector.read_input_file(file)
    filename = str(context.root_directory / request["chapter_path"])
    for section in request["sections"]:
        try:
            collector.add_source(align_to_chapter(section), filename)
        except SyntaxError:
            # Other code may be invalid on purpose. If it is not, running it reports the error.
            if section["code"] == check:
                raise
    # The browser starts in an empty directory, and a cell must not write into the book's.
    with (
        tempfile.TemporaryDirectory() as empty_directory,
        contextlib.chdir(empty_directory),
        use_language(request["language"], read_catalog(request["catalog"])),
    ):
        yield collector
        collector.add_data_files([])


def run_cells(context: ExecutionContext, request: protocol.CellsRequest) -> protocol.CellsResponse:
    cells, notebook = request["cells"], Notebook()
    results: list[protocol.CellResult] = []
    with _emulate_browser(context, request) as collector:
        for index, cell in enumerate(cells):
            context.begin_step(section_index=index)
            output = BufferedOutput()
            error = notebook.run(cell, cells[:index], output)
            results.append({"output": output.styled_items, "error": error})
    return {
        "status": "ok",
        "results": results,
        "dependencies": collector.get_dependencies(),
        "file_digests": collector.file_digests,
    }


def check_exercise(
    context: ExecutionContext, request: protocol.ExerciseRequest
) -> protocol.ExerciseResponse:
    errors = []
    with _emulate_browser(context, request, request["check"]) as collector:
        for index, code in enumerate((request["starter"], request["solution"])):
            context.begin_step(section_index=index)
            errors.append(run_exercise(code, request["check"], BufferedOutput()))
    return {
        "status": "ok",
        "starter_error": errors[0],
        "solution_error": errors[1],
        "dependencies": collector.get_dependencies(),
        "file_digests": collector.file_digests,
    }
