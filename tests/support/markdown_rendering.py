"""Converts Markdown with a book's extensions, without running MkDocs."""

from markdown import Markdown
from markdown_it import MarkdownIt

from coursebook.markdown_extensions.config import configure_extensions

REFERENCE_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def create_converter(*site_extensions, language="en", excluded_prefix=None):
    """Return a converter for a site that lists `site_extensions` besides MkDocs's built-in ones."""
    extensions, settings = ["toc", "tables", "fenced_code", *site_extensions], {}
    configure_extensions(extensions, settings, language, [])
    if excluded_prefix:
        excluded = [name for name in extensions if name.startswith(excluded_prefix)]
        assert excluded, f"no extension name starts with {excluded_prefix}"
        extensions = [name for name in extensions if name not in excluded]
    return Markdown(extensions=extensions, extension_configs=settings)


def render_markdown(source):
    return create_converter().convert(source)


def render_without_gfm(source):
    return create_converter(excluded_prefix="coursebook.markdown_extensions.gfm").convert(source)
