"""Each test fails when an upstream change stops a patch in `mkdocs_plugin.patches` from applying.

test_other_plugins.py covers the patches of the blog, minify and redirects plugins.
"""

import pytest
from mkdocs.config import load_config
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from coursebook.mkdocs_plugin.driver import load_builder
from coursebook.mkdocs_plugin.incremental_build import IncrementalBuild
from coursebook.mkdocs_plugin.patches import events, navigation_cache, pages, templates
from tests.mkdocs_plugin.test_other_plugins import (
    HOME_PAGES,
    get_switcher_target,
    make_config,
    make_post,
)
from tests.support.books import write_book
from tests.support.build_helpers import build_strictly, read_page


@pytest.fixture
def config(tmp_path):
    files = {"mkdocs.yml": "site_name: T\ntheme: material", "docs/index.md": "# Heading"}
    return load_config(str(write_book(tmp_path, files) / "mkdocs.yml"))


def make_files(*paths):
    return [File(path, "docs", "site", use_directory_urls=True) for path in paths]


def test_default_nav_puts_index_first_and_nests_directories():
    files = pages.sort_pages(make_files("part/b.md", "B.md", "index.md", "a.md"), str.lower)
    assert pages.build_default_nav(files) == ["index.md", "a.md", "B.md", {"Part": ["part/b.md"]}]


def test_apply_exclusions_excludes_hidden_file(config):
    files = Files(make_files("a.md", ".hidden.md"))
    pages.apply_exclusions(files, config)
    assert [file.inclusion.is_excluded() for file in files] == [False, True]


def test_disable_search_indexing_removes_search_handler(config):
    search = config.plugins["material/search"]
    assert events.list_handling_plugins(config, ["page_context"]) == [search]
    events.disable_search_indexing(config)
    assert events.list_handling_plugins(config, ["page_context"]) == []


def test_clear_plugin_cache_creates_new_plugin_instances(config):
    def load_search_plugin():
        return load_config(config.config_file_path).plugins["material/search"]

    search = load_search_plugin()
    assert load_search_plugin() is search
    events.clear_plugin_cache()
    assert load_search_plugin() is not search


def test_page_patches_replace_content_and_restore_derived_title(config):
    file = File("index.md", config.docs_dir, config.site_dir, True)
    source_path, page = file.abs_src_path, Page("Assigned", file, config)
    pages.replace_file_content(file, "# Replaced")
    page.read_source(config)
    assert (file.abs_src_path, pages.get_assigned_title(page)) == (source_path, "Assigned")
    pages.clear_assigned_title(page)
    assert (page.title, pages.get_assigned_title(page)) == ("Replaced", None)


def test_build_uses_template_and_navigation_caches(tmp_path, monkeypatch):
    caches = []
    monkeypatch.setattr(navigation_cache.NavigationCache, "clear", lambda self: caches.append(self))
    monkeypatch.setattr(templates, "_BYTECODE_CACHE", templates._MemoryBytecodeCache())
    build_strictly(tmp_path, {f"docs/{name}.md": "# a" for name in ("index", "a", "b")})
    assert caches[0]._entries
    assert templates._BYTECODE_CACHE._bytecode


def test_template_patches_change_material_output(tmp_path):
    settings = make_config("offline", "coursebook", extra={"version": {"provider": "mike"}})
    site = build_strictly(tmp_path, HOME_PAGES | {"mkdocs.yml": settings})
    html = read_page(site, "en/index.html")
    assert '"editionVersion": {"provider": "mike"}' in html
    assert "cb-editions" in html
    assert '<link rel="alternate"' not in html
    assert "iframe-worker" not in html


def test_rebuilt_page_retains_translated_blog_url(tmp_path):
    files = HOME_PAGES | {
        "mkdocs.yml": make_config("search", "blog", "coursebook"),
        "docs/en/blog/index.md": "# Blog",
        "docs/en/blog/posts/p.md": make_post("Hello", "News"),
        "docs/fr/blog/posts/p.md": make_post("Bonjour", "News"),
    }
    build = IncrementalBuild(
        load_builder(write_book(tmp_path, files) / "mkdocs.yml"), lambda: False
    )
    assert build.build_site(is_draft=True)
    site, url = build.output_directory, "en/blog/2026/03/01/hello/"
    (site / url / "index.html").unlink()
    build.rebuild_page(f"{url}index.html")
    assert get_switcher_target(site, url, "fr") == "/fr/blog/2026/03/01/bonjour/"
