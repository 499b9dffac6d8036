"""Reports URLs that `urlsplit` rejects. MkDocs would abort the build at one, without a line."""

import html
import re
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from coursebook.core.chapter import Chapter
from coursebook.markdown_extensions.patches import registry
from coursebook.markdown_extensions.source_index import SourceIndex

_MARKER_ATTRIBUTE = "data-cb-bad-address"


class _InvalidUrlProcessor(Treeprocessor):
    def run(self, root: Element) -> None:
        for tag, attribute in (("a", "href"), ("img", "src")):
            for element in root.iter(tag):
                url = element.get(attribute, "")
                try:
                    urlsplit(url)
                except ValueError:
                    element.attrib |= {_MARKER_ATTRIBUTE: url, attribute: "#"}


class UrlValidationExtension(Extension):
    """Moves each invalid URL to a marker attribute, where MkDocs does not parse it."""

    def extendMarkdown(self, md: Markdown) -> None:
        registry.INVALID_URLS.register(md, _InvalidUrlProcessor(md))


def report_invalid_urls(chapter: Chapter, page_html: str) -> None:
    """Add a diagnostic for each URL in `page_html` that the extension has marked as invalid."""
    index = SourceIndex(chapter.source)
    for url in map(html.unescape, re.findall(f' {_MARKER_ATTRIBUTE}="([^"]*)"', page_html)):
        message = f'"{url[:80]}" is not a valid URL'
        hint = "look for a bracket or a full-width character in the name of its host"
        chapter.book.diagnostics.extend(
            chapter.make_diagnostic(line, message, hint) for line in index.get_url_lines(url)
        )
