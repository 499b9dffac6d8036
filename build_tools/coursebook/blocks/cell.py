"""The `python mode="run"` block: editable code, with the output of the build's run."""

from collections.abc import Mapping
from dataclasses import replace

from coursebook.blocks.cell_html import render_cell_frame
from coursebook.blocks.context import BlockContext, RenderedBlock
from coursebook.blocks.errors import convert_error_report
from coursebook.blocks.fragments import render_fragment
from coursebook.blocks.ids import choose_id, compute_digest, get_explicit_id
from coursebook.blocks.options import validate_attributes
from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import BuildError
from coursebook.executor import protocol
from coursebook.markdown_extensions.fences import FencedBlock
from pysim.kit import _
from pysim.kit.execution.cells import Cell, get_cell_filename


def convert_section_error(
    chapter: Chapter, request: protocol.CodeRequest, report: protocol.ErrorReport
) -> BuildError:
    section = request["sections"][report.get("section_index", 0)]
    return convert_error_report(chapter, section["line"], report)


def omit_stdlib(dependencies: protocol.Dependencies) -> protocol.Dependencies:
    """Return `dependencies` without `needs_stdlib`, so that the page's figures do not wait for it.

    The interpreter that runs the reader's code always loads the full standard library.
    """
    return {**dependencies, "needs_stdlib": False}


def _run_cells(
    context: BlockContext, blocks: list[FencedBlock], cells: list[Cell]
) -> protocol.CellsResponse:
    request: protocol.CellsRequest = {
        "operation": "cells",
        **context.language_fields,
        "chapter_path": context.chapter.path,
        "sections": [{"code": block.text, "line": block.line} for block in blocks],
        "cells": cells,
    }
    response = context.services.executor.execute_request(request)
    if response["status"] == "error":
        raise convert_section_error(context.chapter, request, response["error"])
    return response


def _render_cell(
    context: BlockContext, block: FencedBlock, filename: str, result: protocol.CellResult
) -> RenderedBlock:
    chapter = context.chapter
    validate_attributes(chapter, block, ["id", "title", "raises"])
    error, expected_type = result["error"], block.attributes.get("raises")
    if error and error["kind"] != expected_type:
        line = block.line + (error["line"] if error["file"] == filename else 0)
        hint = f'correct it, or add raises="{error["kind"]}" after mode="run" to show the error'
        if error["kind"] == "FileNotFoundError":
            hint = (
                "a cell starts in an empty directory: import a DataFile from a module of the book's"
            )
        raise chapter.make_error(line, error["cause"], hint)
    if expected_type and not error:
        message = f"this cell raises no {expected_type}"
        raise chapter.make_error(block.line, message, "delete raises=")
    default_id = f"cell-{compute_digest(block.text)}"
    cell_id = choose_id(context, block.line, get_explicit_id(block), default_id)
    title = render_fragment(chapter, block, block.attributes.get("title") or _("Try it in Python"))
    return RenderedBlock(
        html=render_cell_frame(cell_id, title, block.text, result["output"]).markup,
        id=cell_id,
        task={"id": cell_id, "kind": "cell", "code": block.text, "file": filename},
    )


def render_cells(
    context: BlockContext, blocks: Mapping[int, FencedBlock]
) -> dict[int, RenderedBlock]:
    """Run the page's cells in source order, and render them up to the first error.

    Later cells may fail only because they lack the names that the failed cell defines.
    """
    indexes = sorted(blocks, key=lambda index: blocks[index].line)
    cells = [
        Cell(file=get_cell_filename(number), code=blocks[index].text)
        for number, index in enumerate(indexes, 1)
    ]
    rendered: dict[int, RenderedBlock] = {}
    try:
        response = _run_cells(context, [blocks[index] for index in indexes], cells)
        dependencies = [omit_stdlib(response["dependencies"])]
        for index, cell, result in zip(indexes, cells, response["results"], strict=True):
            cell_context = context.with_blocks(*rendered.values())
            block = _render_cell(cell_context, blocks[index], cell["file"], result)
            # The first cell has the dependencies of all.
            rendered[index] = block if rendered else replace(block, dependencies=dependencies)
    except BuildError as error:
        rendered[indexes[len(rendered)]] = RenderedBlock(diagnostics=error.diagnostics)
    return rendered
