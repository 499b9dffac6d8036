"""Reuses a page's converter for the Markdown inside a block, such as a caption or a question."""

from collections.abc import Iterator
from contextlib import contextmanager

from markdown import Markdown
from markdown.extensions.footnotes import FootnoteBlockProcessor, FootnoteExtension

# The priority at which upstream registers the tree processor that appends the list of footnotes.
FOOTNOTE_LIST_PRIORITY = 50


def convert_fragment(md: Markdown, text: str) -> str:
    """Convert `text` with the link definitions and footnotes of the page that `md` has converted.

    This permanently disables raw HTML in `md`: a quiz option such as `<class 'int'>` is text.
    """
    # Upstream recognises raw HTML in these two processors only.
    md.preprocessors.deregister("html_block", strict=False)
    md.inlinePatterns.deregister("html", strict=False)
    with _reset_converter(md, text):
        # Without the blank line, upstream's meta extension would read "Note: …" as metadata.
        return md.convert("\n" + text)


@contextmanager
def _reset_converter(md: Markdown, text: str) -> Iterator[None]:
    """Reset `md` for `text`, but preserve the page's link definitions and footnotes.

    A `text` that defines footnotes gets its own list of them instead.
    """
    references = dict(md.references)  # upstream's reset() clears this in place
    extension = next(
        extension
        for extension in md.registeredExtensions
        if isinstance(extension, FootnoteExtension)
    )
    # Upstream keeps all footnote state in attributes, which reset() rebinds but does not mutate.
    page_state = dict(vars(extension))
    md.reset()
    md.references.update(references)
    list_builder = md.treeprocessors["footnote"]
    if not FootnoteBlockProcessor.RE.search(text):
        vars(extension).update(page_state)
        # Upstream numbers footnotes by first reference, and lists the unreferenced ones last.
        for label in extension.footnotes:
            extension.addFootnoteRef(label)
        md.treeprocessors.deregister("footnote")
    try:
        yield
    finally:
        vars(extension).update(page_state)
        md.treeprocessors.register(list_builder, "footnote", FOOTNOTE_LIST_PRIORITY)
