"""Renders all blocks of a page. This is the package's entry point."""

from functools import partial

from coursebook.blocks.context import BlockContext, BlockServices, RenderedBlock
from coursebook.blocks.ids import get_explicit_id, get_id_line
from coursebook.blocks.payload import PageData, render_payload
from coursebook.blocks.registry import FENCE_LANGUAGES, render_blocks
from coursebook.core.chapter import Chapter
from coursebook.core.rendered_page import RenderedPage
from coursebook.executor.dependencies import merge_dependencies
from coursebook.markdown_extensions.expansion import use_expanded_source
from coursebook.markdown_extensions.fence_validation import check_fences
from coursebook.markdown_extensions.fences import FencedBlock, PageBlocks
from coursebook.packages.archives import select_required_archives


def _list_saved_work_blocks(data: PageData) -> list[dict[str, str]]:
    """Return the id, kind and version of each block that can have saved work."""
    tasks = [
        {"id": task["id"], "kind": task["kind"]}
        | ({"version": task["version"]} if "version" in task else {})
        for task in data.tasks
    ]
    figures = [spec for group in data.groups for spec in group["figures"]]
    return tasks + [{"id": spec["figure"]["id"], "kind": "figure"} for spec in figures]


def _assemble_page(
    context: BlockContext, id_lines: dict[int, int], results: dict[int, RenderedBlock]
) -> RenderedPage:
    chapter, services, blocks = context.chapter, context.services, results.values()
    dependencies = merge_dependencies(context.with_blocks(*blocks).dependencies)
    data = PageData(
        dependencies=dependencies,
        archives=select_required_archives(set(dependencies["packages"]), services.archives),
        groups=[block.group for block in blocks if block.group],
        tasks=[block.task for block in blocks if block.task],
        prerendered_states={
            block.id: list(block.prerendered_states) for block in blocks if block.prerendered_states
        },
    )
    archive_names = (archive.file.name for archive in data.archives)
    return RenderedPage(
        chapter=chapter,
        block_html={index: block.html for index, block in results.items() if block.html},
        block_lines={
            block.id: id_lines[index]
            for index, block in results.items()
            if block.id and block.id not in context.heading_ids
        },
        source_files=dependencies["files"],
        styles=list(dependencies["styles"].values()),
        has_figures=bool(data.groups),
        has_payload=bool(data.groups or data.tasks),
        engine_name=data.engine_name,
        needs_stdlib=data.needs_stdlib,
        asset_names=frozenset({data.engine_name, *archive_names}),
        saved_work_blocks=_list_saved_work_blocks(data),
        payload_values=[data.groups, data.tasks, data.prerendered_states],
        teachers_excerpts=[excerpt for block in blocks for excerpt in block.teachers_excerpts],
        render_payload=partial(render_payload, chapter, services.catalogs, data),
    )


def render_page_blocks(
    services: BlockServices,
    chapter: Chapter,
    page_blocks: dict[int, FencedBlock],
    all_blocks: PageBlocks,
    heading_ids: set[str],
    *,
    page_url: str,
    has_directory_urls: bool,
) -> RenderedPage:
    """Render `page_blocks`, and add their diagnostics to the book's.

    `all_blocks` also has the blocks in examples and comments.
    """
    context = BlockContext(
        chapter,
        services,
        page_url=page_url,
        has_directory_urls=has_directory_urls,
        heading_ids=frozenset(heading_ids),
        explicit_ids=frozenset(map(get_explicit_id, all_blocks)),
    )
    # On exit, this maps the lines of the new diagnostics back to the source file.
    with use_expanded_source(chapter, all_blocks) as map_line:
        id_lines = {index: map_line(get_id_line(block)) for index, block in page_blocks.items()}
        invalid_lines = check_fences(chapter, FENCE_LANGUAGES, {block.line for block in all_blocks})
        valid_blocks = {
            index: block for index, block in page_blocks.items() if block.line not in invalid_lines
        }
        results = render_blocks(context, valid_blocks)
        for result in results.values():
            chapter.book.diagnostics.extend(result.diagnostics)
    return _assemble_page(context, id_lines, results)
