"""Loads the course's figures with the options that its chapters give them."""

import base64
import html
import importlib
import json
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mkdocs.utils.yaml import yaml_load

from coursebook.blocks.context import BlockContext, BlockServices, RenderedBlock
from coursebook.blocks.ids import get_explicit_id
from coursebook.blocks.widget_options import parse_widget_block
from coursebook.core.book import Book
from coursebook.core.chapter import Chapter
from coursebook.core.config_source import ConfigSource
from coursebook.executor.prerender import create_figure
from coursebook.i18n.catalogs import CatalogCache
from coursebook.markdown_extensions.fences import FencedBlock, find_fences
from pysim.kit import Figure, _
from pysim.kit.i18n import use_language

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
_PLUGIN = yaml_load((ROOT / "mkdocs.yml").read_text("utf-8"))["plugins"][-1]["coursebook"]
EDITIONS = tuple(edition["folder"] for edition in _PLUGIN["editions"])
BOOK = Book(ConfigSource(ROOT / "mkdocs.yml"), DOCS, (ROOT / "site",))
CATALOGS = CatalogCache(ROOT)
SERVICES = BlockServices(BOOK, CATALOGS)


@dataclass
class CourseFigure:
    figure: Figure
    language: str
    chapter: str
    prose: str  # the chapter's Markdown
    code: dict  # module and attribute
    shares: str  # the id of the figure whose state it reads, if not its own

    def use_language(self):
        return use_language(self.language, CATALOGS.get_catalog(self.language).translations)

    def render_html(self, state=None):
        """Return the controls and output. `state` has the differences from the initial values."""
        with self.use_language():
            return self.figure.render(state or {}).markup

    def render_text(self, state=None):
        """Return the output as plain text."""
        output = self.render_html(state).partition("<div data-output>")[2]
        markup = re.sub(r"</?(?:mark|b|em|ins|del|s)\b[^>]*>", "", output)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())

    def has_message(self, message, state=None, **values):
        """Return whether the output contains `message`, in the edition's language."""
        with self.use_language():
            return _(message, **values) in self.render_text(state)

    def parse_arguments(self, state=None):
        with self.use_language():
            return self.figure.parse_arguments(state or {})


@cache
def load_figures(language, name):
    """Return the figures of the `widget` blocks in docs/LANGUAGE/NAME.md, by id."""
    source = (DOCS / language / f"{name}.md").read_text("utf-8")
    chapter = Chapter(BOOK, f"docs/{language}/{name}.md", f"{name}.md", language, source)
    blocks = [
        FencedBlock("widget", "\n".join(fence.body), {}, fence.line)
        for fence in find_fences(source)
        if fence.info == "widget"
    ]
    context = BlockContext(chapter, SERVICES, explicit_ids=frozenset(map(get_explicit_id, blocks)))
    all_options = []
    for block in blocks:
        all_options.append(parse_widget_block(context, block, {}))
        context = context.with_blocks(RenderedBlock(id=all_options[-1].id))
    figures = {}
    with use_language(language, CATALOGS.get_catalog(language).translations):
        for options in sorted(all_options, key=lambda options: bool(options.owner_id)):
            module = importlib.import_module(options.widget["module"])
            widget = getattr(module, options.widget["attribute"])
            owner = figures[options.owner_id].figure if options.owner_id else None
            figure = create_figure(widget, options.create_request(), owner)
            figures[options.id] = CourseFigure(
                figure, language, name, source, options.widget, options.owner_id
            )
    return figures


def list_chapters(language="en"):
    return sorted(path.stem for path in (DOCS / language).glob("*.md"))


def list_figures(language):
    return [
        figure
        for name in list_chapters(language)
        for figure in load_figures(language, name).values()
    ]


def read_payload(page, part="coursebook"):
    """Return the decompressed JSON in the attribute `data-PART` of the file `page`."""
    attribute = re.search(rf'data-{part}="([^"]*)"', page.read_text("utf-8"))
    return json.loads(zlib.decompress(base64.b64decode(attribute[1])))


def get_page_path(site, language, name):
    return site / language / ("" if name == "index" else name) / "index.html"


def list_chapters_with_figures(language="en"):
    return [name for name in list_chapters(language) if load_figures(language, name)]
