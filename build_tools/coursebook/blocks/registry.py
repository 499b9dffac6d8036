"""Maps each kind of block to its renderer."""

from collections.abc import Callable, Mapping

from coursebook.blocks import cell, exercise, listing, quiz, widget
from coursebook.blocks.context import BlockContext, RenderedBlock, Renderer
from coursebook.blocks.ids import get_explicit_id
from coursebook.core.diagnostics import BuildError, format_suggestion
from coursebook.markdown_extensions.fences import FencedBlock


def create_renderer(render_block: Callable[[BlockContext, FencedBlock], RenderedBlock]) -> Renderer:
    """Return a Renderer that calls `render_block` for each block.

    A BuildError fails only its own block, so that one build reports the errors of all blocks.
    """

    def render_separately(
        context: BlockContext, blocks: Mapping[int, FencedBlock]
    ) -> dict[int, RenderedBlock]:
        results: dict[int, RenderedBlock] = {}
        for index, block in blocks.items():
            try:
                results[index] = render_block(context.with_blocks(*results.values()), block)
            except BuildError as error:
                block_id = get_explicit_id(block)
                results[index] = RenderedBlock(id=block_id, diagnostics=error.diagnostics)
        return results

    return render_separately


# By fence language, or "python:MODE". Renderers run in this order, and see the earlier results.
RENDERERS: dict[str, Renderer] = {
    "widget": widget.render_widgets,
    "python:widget": widget.render_widgets,
    "listing": create_renderer(listing.render_listing),
    "quiz": create_renderer(quiz.render_quiz),  # after the widgets, which `reveals` refers to
    "python:run": cell.render_cells,
    "python:exercise": create_renderer(exercise.render_exercise),
}
FENCE_LANGUAGES = [kind for kind in RENDERERS if ":" not in kind]


def _reject_unknown_mode(context: BlockContext, block: FencedBlock) -> RenderedBlock:
    mode = block.kind.partition(":")[2]
    hint = format_suggestion(mode, (kind.partition(":")[2] for kind in RENDERERS if ":" in kind))
    diagnostic = context.chapter.make_diagnostic(block.line, f'there is no mode "{mode}"', hint)
    return RenderedBlock(diagnostics=[diagnostic])


def render_blocks(
    context: BlockContext, blocks: Mapping[int, FencedBlock]
) -> dict[int, RenderedBlock]:
    """Return the results for `blocks` by index, in the order in which they were rendered."""
    results = {
        index: _reject_unknown_mode(context, block)
        for index, block in blocks.items()
        if block.kind not in RENDERERS
    }
    for renderer in dict.fromkeys(RENDERERS.values()):
        matching_blocks = {
            index: block for index, block in blocks.items() if RENDERERS.get(block.kind) is renderer
        }
        if matching_blocks:
            with context.services.catalogs.use_language(context.chapter.language):
                results |= renderer(context.with_blocks(*results.values()), matching_blocks)
    return results
