"""One build works on different kinds of static host."""

import functools
import gzip
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from coursebook.static_server.handler import BookServer
from tests.support.books import SQUARE, run_coursebook, write_book
from tests.support.browsers import INSECURE_HOST
from tests.support.fault_injection import assert_square_works
from tests.support.two_edition_book import extract_zip

PAGE = "en/part/square/"


@contextmanager
def run_server(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def follow_link(page_driver, selector, title):
    page_driver.click(selector)
    page_driver.wait_until(
        lambda: page_driver.has_element("h1") and page_driver.get_text("h1").startswith(title),
        title,
    )


def test_classroom_server_works_in_insecure_context(page_driver, extracted_zip):
    with run_server(BookServer(extracted_zip, "127.0.0.1", 0)) as port:
        page_driver.open_page(f"http://{INSECURE_HOST}:{port}/")
        page_driver.wait_for_element("#by-hand")
        secure_apis_script = (
            "return [isSecureContext, crypto.subtle, navigator.serviceWorker, window.caches]"
        )
        assert page_driver.execute_script(secure_apis_script) == [False, None, None, None]
        follow_link(page_driver, "#by-hand", "Squares")
        assert_square_works(page_driver)
        page_driver.click('#square [name="share"]')
        page_driver.wait_until(
            lambda: "#state=" in page_driver.find_element("#square .cb-link").get_property("value")
        )
        assert page_driver.get_requested_hosts() == {f"{INSECURE_HOST}:{port}"}
        assert [error for error in page_driver.get_console_errors() if "favicon" not in error] == []


def test_save_offline_link_reports_https_requirement_on_plain_http(page_driver, host):
    page_driver.open_page(host.url.replace("127.0.0.1", INSECURE_HOST) + PAGE + "#save-offline")
    page_driver.wait_for_element('.cb-banner[data-state="failed"]')
    assert "https://" in page_driver.get_text(".cb-banner")
    assert not page_driver.find_element('[name="save-offline"]').is_displayed()
    assert_square_works(page_driver)


def test_book_works_on_python_http_server(page_driver, hosted_site):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=hosted_site)
    with run_server(ThreadingHTTPServer(("127.0.0.1", 0), handler)) as port:
        page_driver.open_page(f"http://127.0.0.1:{port}/{PAGE}")
        assert_square_works(page_driver)


@pytest.mark.parametrize("uses_gzip", [False, True], ids=["no gzip", "gzip on top of xz"])
def test_book_works_when_host_sends_plain_text_and_blocks_archives(page_driver, host, uses_gzip):
    def serve_as_plain_text(handler, path):
        file = host.resolve_file(path)
        if not file.is_file() or file.suffix in (".zip", ".xz", ".gz", ".wasm"):
            return handler.send_reply(b"Blocked", status=403) or True
        content_type = {".html": "text/html", ".css": "text/css"}.get(file.suffix, "text/plain")
        if uses_gzip:
            handler.send_reply(
                gzip.compress(file.read_bytes(), 1), content_type, Content_Encoding="gzip"
            )
        else:
            handler.send_reply(file.read_bytes(), content_type)
        return True

    host.intercept = serve_as_plain_text
    page_driver.open_page(host.url + PAGE)
    assert_square_works(page_driver)


def test_urls_stay_inside_book_under_sub_path(page_driver, host, hosted_site):
    assert (hosted_site / ".nojekyll").is_file()
    list_urls_script = """return [...document.querySelectorAll("[href], [src]")]
        .map((element) => element.href ?? element.src)
        .filter((url) => url.startsWith(location.origin))"""
    for page in ("en/", PAGE, "zh-Hant/", "zh-Hant/part/square/"):
        page_driver.open_page(host.url + page)
        assert {
            url
            for url in page_driver.execute_script(list_urls_script)
            if not url.startswith(host.url)
        } == set()
        assert page_driver.get_requested_hosts() == {host.url.split("/")[2]}
    assert_square_works(page_driver)
    assert [path for path in host.requests if not host.resolve_file(path).is_file()] == []


def test_not_found_page_links_to_book_without_site_url(page_driver, host):
    def serve_not_found_page(handler, path):
        is_missing = not (path.startswith(host.prefix) and host.resolve_file(path).is_file())
        if is_missing:
            handler.send_reply((host.directory / "404.html").read_bytes(), status=404)
        return is_missing

    host.intercept = serve_not_found_page
    page_driver.driver.get(host.url + "en/no/such/page/")
    page_driver.wait_until(
        lambda: page_driver.find_element("a").get_property("href") == host.url + "en/"
    )


def test_python_uses_native_worker_despite_offline_plugin_and_shim(page_driver, tmp_path):
    files = {
        "mkdocs.yml": """
            site_name: Shimmed
            theme: {name: material}
            plugins: [search, offline, coursebook]
            extra: {polyfills: [shim.js]}
        """,
        "docs/shim.js": "window.Worker = class { postMessage() {} }",
        "docs/index.md": "# Quadrilaterals\n" + SQUARE,
    }
    result = run_coursebook(write_book(tmp_path, files), "offline")
    assert result.returncode == 0, result.stdout
    page = extract_zip(tmp_path / "book.zip", tmp_path) / "index.html"
    assert "unpkg.com" not in page.read_text("utf-8")
    page_driver.open_page(page.as_uri())
    assert "native" not in page_driver.execute_script("return String(Worker)")
    assert_square_works(page_driver)
    page_driver.find_element('[data-search] [name="query"]').send_keys("quadri")
    page_driver.wait_for_element(".md-search-result__list a")
