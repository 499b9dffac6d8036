"""`coursebook offline`, and what is in its zip."""

import ast
import base64
import re
import shutil
import sys
import zipfile
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from coursebook import assets
from coursebook.core.diagnostics import BuildError
from coursebook.output.offline_zip import list_offline_files
from tests.support import two_edition_book
from tests.support.books import run_coursebook, write_book


@pytest.fixture(scope="module")
def book_zip(cached_directory):
    return two_edition_book.build_zip(cached_directory)


class UrlCollector(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.urls = []
        self.feed(page.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.urls += [(tag, value) for name, value in attributes if name in ("href", "src")]


def test_zip_has_one_directory_with_site_layout(book_zip):
    names = zipfile.ZipFile(book_zip).namelist()
    assert {name.split("/")[0] for name in names} == {"travel-book"}
    for name in ("index.html", "en/index.html", "zh-Hant/index.html", "start-classroom.py"):
        assert f"travel-book/{name}" in names
    host_only_suffixes = ("404.html", ".gz", "-worker.js", ".bin.woff2")
    assert not [name for name in names if name.endswith(host_only_suffixes)]


def test_local_urls_resolve_inside_zip(cached_directory):
    directory = two_edition_book.build_extracted_zip(cached_directory)
    checked_count = 0
    for page in directory.rglob("*.html"):
        for tag, url in UrlCollector(page).urls:
            parts = urlsplit(url)
            if parts.netloc:
                assert tag == "a", (page, url)
            elif parts.path and not parts.scheme:
                target = (page.parent / unquote(parts.path)).resolve()
                assert target.is_file() and target.is_relative_to(directory), (page, url)
                checked_count += 1
    assert checked_count > 100


def test_zip_is_reproducible_and_linked_from_site(
    book_zip, cached_directory, tmp_path, monkeypatch
):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    monkeypatch.setenv("TZ", "Asia/Taipei")
    write_book(tmp_path, two_edition_book.FILES)
    site = shutil.copytree(two_edition_book.build_hosted_site(cached_directory), tmp_path / "site")
    page = site / "en" / "part" / "square" / "index.html"
    assert not [url for _, url in UrlCollector(page).urls if url.endswith(".zip")]

    result = run_coursebook(tmp_path, "offline", "-o", "site/我的 書.zip")
    assert result.returncode == 0, result.stdout
    assert (site / "我的 書.zip").read_bytes() == book_zip.read_bytes()
    (link,) = [url for _, url in UrlCollector(page).urls if url.endswith(".zip")]
    assert (page.parent / unquote(link)).resolve() == site / "我的 書.zip"


def test_zip_contains_every_runtime_asset(book_zip):
    archive = zipfile.ZipFile(book_zip)
    assets = {name.rpartition("/assets/coursebook/")[2]: name for name in archive.namelist()}
    (script,) = [name for name in assets if re.fullmatch(r"page\.\w+\.js", name)]
    listed = re.findall(r'name:"([^"]+)",size:([\de]+)\}', archive.read(assets[script]).decode())
    required = [
        entry for entry in listed if not entry[0].startswith(("engine-stock", "service-worker"))
    ]
    assert len(required) >= 5
    for name, size in required:
        assert len(base64.b64decode(archive.read(assets[f"{name}.js"]).split(b'"')[1])) == float(
            size
        )


def test_only_bundled_assets_are_wrapped(tmp_path):
    wheel, author_file = "assets/coursebook/packages/a.whl", "data/a.whl"
    write_book(
        tmp_path, {wheel: b"wheel", author_file: b"wheel", "big5.html": "<p>記憶".encode("big5")}
    )
    files = dict(list_offline_files(tmp_path, "book"))
    assert wheel not in files
    assert files[f"{wheel}.js"] == b'document.currentScript.bytes="d2hlZWw="'
    assert (files[author_file], files["big5.html"]) == (b"wheel", "<p>記憶".encode("big5"))


def test_failed_build_preserves_existing_zip(book_zip, tmp_path):
    shutil.copy(book_zip, tmp_path)
    write_book(tmp_path, {"docs/index.md": "```widget\nuse: nothing\n```"})
    result = run_coursebook(tmp_path, "offline")
    assert result.returncode != 0 and "docs/index.md:" in result.stdout
    assert (tmp_path / "book.zip").read_bytes() == book_zip.read_bytes()


@pytest.mark.parametrize(
    ("output", "cause"),
    [("mkdocs.yml", "is not a zip"), ("docs", "is not a zip"), ("docs/book.zip", "inside docs")],
)
def test_zip_never_overwrites_source_files(tmp_path, output, cause):
    write_book(tmp_path, {"docs/index.md": "# Home"})
    result = run_coursebook(tmp_path, "offline", "-o", output)
    assert result.returncode != 0 and cause in result.stdout and "Traceback" not in result.stdout
    assert "site_name" in (tmp_path / "mkdocs.yml").read_text()


def test_classroom_script_needs_only_python_38_stdlib(book_zip):
    source = zipfile.ZipFile(book_zip).read("travel-book/start-classroom.py")
    nodes = list(ast.walk(ast.parse(source, feature_version=(3, 8))))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [
        entry.name for node in nodes if isinstance(node, ast.Import) for entry in node.names
    ]
    assert {module.split(".")[0] for module in modules} <= sys.stdlib_module_names


def test_missing_runtime_asset_fails_build(tmp_path, monkeypatch):
    shutil.copytree(assets.load_asset_manifest().directory, tmp_path / "packed")
    (core,) = tmp_path.glob("packed/assets/core.*")
    core.unlink()
    monkeypatch.setattr(assets, "_CHECKOUT", None)
    monkeypatch.setattr(assets, "_PACKAGE", tmp_path)
    with pytest.raises(BuildError, match=f"lacks {core.name}"):
        assets.load_asset_manifest.__wrapped__()


def test_zip_page_has_canonical_url(tmp_path):
    (tmp_path / "one.html").write_text('<script async src="page.js" data-book></script>')
    page = dict(list_offline_files(tmp_path, "book", "https://example.org/b/"))["one.html"]
    assert b'<link rel="canonical" href="https://example.org/b/one/">' in page
    assert b"canonical" not in dict(list_offline_files(tmp_path, "book"))["one.html"]
