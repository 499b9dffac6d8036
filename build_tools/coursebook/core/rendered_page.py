"""The result of rendering a page's blocks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from coursebook.core.chapter import Chapter
from coursebook.core.teachers_excerpt import Excerpt


@dataclass(frozen=True)
class RenderedPage:
    chapter: Chapter
    block_html: Mapping[int, str]  # by block index
    block_lines: Mapping[str, int]  # by block id, the line that determines the id
    source_files: Mapping[str, str]  # the modules and text data in the payload, by path
    styles: Sequence[str]  # the CSS of the page's widgets
    has_figures: bool
    has_payload: bool  # whether the page has a figure, cell, exercise or quiz
    engine_name: str  # the key of the page's engine in the asset manifest
    needs_stdlib: bool  # whether figures import modules outside the core
    asset_names: frozenset[str]  # the engine and package archives that the payload refers to
    saved_work_blocks: Sequence[Mapping[str, str]]  # id, kind and version of each
    payload_values: Sequence[object]  # the payload's block data, which the leak check reads
    teachers_excerpts: Sequence[Excerpt]  # modules that only a solution imports
    render_payload: Callable[[], str]  # returns the HTML element that holds the payload
