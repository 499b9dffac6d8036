"""Relative URLs in a figure start at the chapter's file."""

import pytest

from coursebook.blocks.context import BlockContext, BlockServices
from coursebook.blocks.figure_urls import build_url_map
from coursebook.core.book import Book
from coursebook.core.chapter import Chapter
from coursebook.core.config_source import ConfigSource
from coursebook.i18n.catalogs import CatalogCache
from pysim.kit import el, pick
from pysim.kit.figure import RenderResult
from pysim.kit.figure_urls import resolve_urls
from tests.support.books import write_book


@pytest.mark.parametrize(
    ("page_url", "source_url", "expected"),
    [
        ("a/", "img/1.png", "../img/1.png"),
        ("a/", "../img/1.png", "../img/1.png"),
        ("a/", "../shared.png", "../../shared.png"),
        ("a/", "b.md#top", "../b/#top"),
        ("a/", "https://example.org/b.md", "https://example.org/b.md"),
        ("a/", "#top", "#top"),
        ("a.html", "../img/1.png", "img/1.png"),
        ("a.html", "b.md", "b.html"),
        ("a.html", "../b/", "b.html"),
    ],
)
def test_url_map_resolves_prerendered_and_live_urls_equally(
    tmp_path, page_url, source_url, expected
):
    names = ["en/img/1.png", "en/b.md", "shared.png"]
    write_book(tmp_path, {f"docs/{name}": "" for name in names})
    book = Book(ConfigSource(tmp_path / "mkdocs.yml"), tmp_path / "docs")
    services = BlockServices(book, CatalogCache(tmp_path))
    chapter = Chapter(book, "a.md", "a.md", "en", "", edition_directory_name="en")
    context = BlockContext(chapter, services, page_url, has_directory_urls=page_url.endswith("/"))
    image = el("image", href=source_url)
    url_map = build_url_map(context, RenderResult(image, is_empty=False).url_paths)
    assert resolve_urls(image.markup, url_map) == el("image", href=expected).markup
    live_markup = resolve_urls(image.markup.replace("1.png", "2.png"), url_map)
    assert live_markup == el("image", href=expected.replace("1.png", "2.png")).markup


def test_pick_becomes_svg_element_except_in_foreign_object():
    button = pick("n", "1", el("circle"))
    markup = el("svg", button, el("foreignObject", button), role="img").markup
    assert markup.startswith('<svg role="group"><g role="button" tabindex="0" name="n" value="1">')
    assert markup.endswith(f"{button}</foreignObject></svg>")
