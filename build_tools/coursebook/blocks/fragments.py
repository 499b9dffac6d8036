"""Renders Markdown inside a block: a caption, question, option, explanation or hint."""

from coursebook.core.chapter import Chapter
from coursebook.markdown_extensions.fences import FencedBlock, NestedBlockError
from pysim.kit import Html


def render_fragment(chapter: Chapter, block: FencedBlock, text: str) -> Html:
    """Return `text` as HTML. Raise BuildError if it contains another block."""
    try:
        return Html(dangerously_trusted=block.render_fragment(text))
    except NestedBlockError:
        raise chapter.make_error(
            block.line, "a block cannot hold another block", "move the inner out"
        ) from None
