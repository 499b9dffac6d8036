"""Editions with the real blog, redirects and minify plugins."""

import base64
import json
import re
import zipfile
import zlib
from urllib.parse import urljoin

import pytest

from coursebook.cli.build import build_site
from tests.support.books import QUIZ, SQUARE, run_coursebook
from tests.support.build_helpers import build_strictly, collect_diagnostics, read_article, read_page

EDITIONS = {"editions": [{"folder": "en"}, {"folder": "fr"}], "companions": [{"folder": "notes"}]}
HOME_PAGES = {f"docs/{name}/index.md": f"# {name}" for name in ("en", "fr", "notes")}


def make_config(*plugins, **settings):
    plugins = [{"coursebook": EDITIONS} if plugin == "coursebook" else plugin for plugin in plugins]
    return json.dumps({"site_name": "Test", "theme": "material", "plugins": plugins} | settings)


def make_post(title, category, body="Text.", metadata=""):
    return f"---\ndate: 2026-03-01\ncategories: [{category}]\n{metadata}---\n# {title}\n\n{body}\n"


def get_switcher_target(site, url, edition):
    html = read_page(site, f"{url}index.html")
    href = re.search(rf'<a href="?([^" ]*)"? data-edition="?{edition}', html)[1]
    return urljoin(f"/{url}", href)


@pytest.mark.parametrize("minify_html", [False, True])
def test_blog_switcher_links_to_translated_urls(tmp_path, minify_html):
    minify = {"minify": {"minify_html": minify_html}}
    files = HOME_PAGES | {
        "mkdocs.yml": make_config("search", "blog", "coursebook", minify),
        "docs/en/blog/index.md": "# Blog",
        "docs/fr/blog/index.md": "# Blog",
        "docs/en/blog/posts/p.md": make_post("Hello", "News"),
        "docs/fr/blog/posts/p.md": make_post("Bonjour", "Nouvelles"),
    }
    site = build_strictly(tmp_path, files)
    english, french = "en/blog/2026/03/01/hello/", "fr/blog/2026/03/01/bonjour/"
    assert get_switcher_target(site, english, "fr") == f"/{french}"
    assert get_switcher_target(site, french, "en") == f"/{english}"
    assert get_switcher_target(site, "en/blog/category/news/", "fr") == "/fr/blog/"
    assert get_switcher_target(site, "en/blog/archive/2026/", "fr") == "/fr/blog/archive/2026/"


def test_untranslated_blog_builds_twice_without_changing_docs(tmp_path):
    files = HOME_PAGES | {
        "mkdocs.yml": make_config("search", "blog", "tags", "coursebook"),
        "docs/en/blog/index.md": "# Blog",
        "docs/en/blog/.authors.yml": "authors: {ann: {name: Ann, description: A, avatar: a.png}}",
        "docs/en/blog/posts/p.md": make_post("Hi", "News", f"$x^2$\n\n{QUIZ}", "authors: [ann]\n"),
    }
    build_strictly(tmp_path, files)
    site = build_site(tmp_path / "mkdocs.yml", strict=True)
    docs = {p.relative_to(tmp_path).as_posix() for p in tmp_path.glob("docs/**/*") if p.is_file()}
    assert docs == files.keys() - {"mkdocs.yml"}
    assert not (site / "notes/blog").exists()
    assert "Ann" in read_page(site, "fr/blog/2026/03/01/hi/index.html")
    assert 'id="sides"' in read_page(site, "en/blog/2026/03/01/hi/index.html")
    excerpt = read_article(site, "en/blog/index.html")
    assert '<a href="2026/03/01/hi/">Open the post' in excerpt
    assert 'class="katex"' in excerpt
    assert "data-cb-block" not in excerpt


def test_redirects_resolve_from_edition_or_docs_directory(tmp_path):
    redirect_maps = {
        "old.md": "new.md#part",
        "moved.md": "en/new.md",
        "fr/ancien.md": "fr/new.md",
        "external.md": "https://example.org/",
    }
    files = HOME_PAGES | {
        "mkdocs.yml": make_config({"redirects": {"redirect_maps": redirect_maps}}, "coursebook"),
        "docs/en/new.md": "# New",
        "docs/fr/new.md": "# Nouveau",
    }
    site = build_strictly(tmp_path, files)
    actual = {
        url: urljoin(url, match[1])
        for file in site.rglob("index.html")
        if (match := re.search(r'content="0; url=(.*?)"', file.read_text("utf-8")))
        and (url := f"/{file.parent.relative_to(site).as_posix()}/")
    }
    external = {f"/{d}external/": "https://example.org/" for d in ("", "en/", "fr/", "notes/")}
    assert actual == external | {
        "/en/old/": "/en/new/#part",
        "/fr/old/": "/fr/new/#part",
        "/moved/": "/en/new/",
        "/fr/ancien/": "/fr/new/",
    }


def test_redirect_to_missing_page_fails_check(tmp_path):
    config = make_config({"redirects": {"redirect_maps": {"old.md": "none.md"}}}, "coursebook")
    actual = collect_diagnostics(tmp_path, HOME_PAGES | {"mkdocs.yml": config})
    assert "Redirect target 'none.md' does not exist" in actual["mkdocs.yml:1"]


@pytest.mark.parametrize("is_minify_first", [False, True])
def test_minify_preserves_assets_head_tags_and_payload(tmp_path, is_minify_first):
    options = {"minify_html": True, "minify_js": True, "minify_css": True}
    options |= {"js_files": ["shared.js", "own.js"], "css_files": "shared.css"}
    plugins = ["coursebook", {"minify": options | {"cache_safe": is_minify_first}}]
    config = make_config(
        *(reversed(plugins) if is_minify_first else plugins),
        extra_javascript=["shared.js", "own.js"],
        extra_css=["shared.css"],
    )
    files = HOME_PAGES | {
        "mkdocs.yml": config,
        "docs/fr/index.md": f"# fr\n\n$x$\n{SQUARE}",
        "docs/shared.js": "let  a = 1;",
        "docs/shared.css": "p { color: red; }",
        **{f"docs/{name}/own.js": f"let  {name} = 1;" for name in ("en", "fr", "notes")},
    }
    site = build_strictly(tmp_path, files)
    html = read_page(site, "fr/index.html")
    assets = re.findall(r'(?:src|href)="?([^" >]+\.(?:js|css))', html)
    contents = {(site / "fr" / asset).read_text("utf-8") for asset in assets}
    assert {"let a=1;", "let fr=1;", "p{color:red}"} <= contents
    for marker in ("coursebook-engine", "coursebook-version", "data-book", "katex.", "cb-offline"):
        assert marker in html
    packed = re.search(r'data-coursebook="?([^" >]+)', html)[1]
    assert json.loads(zlib.decompress(base64.b64decode(packed)))["groups"]


def test_minified_site_supports_offline_zip(tmp_path):
    config = make_config({"minify": {"minify_html": True}}, "coursebook")
    site = build_strictly(tmp_path, HOME_PAGES | {"mkdocs.yml": config})
    result = run_coursebook(tmp_path, "offline", "-o", "site/book.zip")
    assert result.returncode == 0, result.stdout
    assert '../book.zip" download=' in read_page(site, "fr/index.html")
    with zipfile.ZipFile(site / "book.zip") as archive:
        assert "data-wrapped" in archive.read("test/fr/index.html").decode()
