"""The service worker of a hosted book, without a network and after a redeploy."""

import shutil
import threading

import pytest

from tests.support import two_edition_book
from tests.support.books import build_book
from tests.support.fault_injection import (
    assert_square_works,
    clear_intercept,
    count_requests,
    go_offline,
    intercept_asset,
    wait_for_mark,
)

PAGE = "en/part/square/"
SQUARE_SOURCE_PATH = "docs/en/part/square.md"
LIST_CACHE_KEYS = """caches.keys().then(async (names) => {
  const keys = names.length ? await (await caches.open(names[0])).keys() : [];
  arguments[0](keys.map((key) => decodeURIComponent(key.url)).join());
})"""


@pytest.fixture(scope="session")
def updated_site(cached_directory):
    """The site after a change to the text and to a widget."""
    chapter = two_edition_book.FILES[SQUARE_SOURCE_PATH].replace(
        "first printing", "second printing"
    )
    files = two_edition_book.FILES | {SQUARE_SOURCE_PATH: chapter.replace('"Area"', '"Surface"')}
    return (
        cached_directory("two-editions-updated", lambda directory: build_book(directory, files))
        / "site"
    )


@pytest.fixture(scope="session")
def upgraded_site(cached_directory, updated_site):
    """The site after an upgrade of coursebook, which renames the page's script."""

    def rename_page_script(directory):
        shutil.copytree(updated_site, directory, dirs_exist_ok=True)
        (script,) = directory.glob("assets/coursebook/page.*")
        script.rename(script.with_name("page.0123456789.js"))
        for file in [*directory.rglob("*.html"), directory / "coursebook-worker.js"]:
            file.write_bytes(file.read_bytes().replace(script.name.encode(), b"page.0123456789.js"))

    return cached_directory("two-editions-upgraded", rename_page_script)


def get_cache_keys(page_driver):
    return page_driver.driver.execute_async_script(LIST_CACHE_KEYS)


def visit_and_cache_page(page_driver, host):
    """Open PAGE, and wait until the files that it loaded are in the offline cache."""
    page_driver.open_page(host.url + PAGE)
    wait_for_mark(page_driver, "python-stored")
    expected_files = ("square/index.html", "engine.", "core.", "page.", "bundle.", "main.", "book.")
    page_driver.wait_until(
        lambda: all(name in get_cache_keys(page_driver) for name in expected_files),
        "the page to be cached",
    )


def save_entire_book(page_driver, host):
    page_driver.driver.get(host.url + "#save-offline")
    page_driver.wait_for_element('.cb-banner[data-state="ready"]')


def test_visited_page_works_offline_and_fallback_page_lists_it(page_driver, host):
    visit_and_cache_page(page_driver, host)
    assert count_requests(host, "engine.") == 1
    # The service worker is requested last, so that it does not slow the first visit.
    assert host.requests.index("/a/b/coursebook-worker.js") > max(
        index for index, path in enumerate(host.requests) if ".bin" in path
    )
    go_offline(page_driver, host)
    page_driver.open_page(host.url + PAGE)
    assert_square_works(page_driver)
    page_driver.click('.md-nav a[href$="colours/"]')
    page_driver.wait_until(lambda: page_driver.driver.title == "This page is not saved")
    assert [link.text for link in page_driver.find_elements("li a")] == ["Squares - Travel Book"]
    page_driver.driver.get(host.url + "zh-Hant/")
    assert page_driver.driver.title == "這一頁還沒有儲存"


def test_save_offline_link_caches_entire_book(page_driver, host):
    save_entire_book(page_driver, host)
    assert "ready offline" in page_driver.get_text(".cb-banner")
    go_offline(page_driver, host)
    page_driver.driver.get(host.url)
    page_driver.wait_for_element(".katex")
    page_driver.click('article a[href$="colours/"]')
    page_driver.wait_for_element('#hue[data-status="live"]')
    page_driver.open_page(host.url + "zh-Hant/part/square/")
    assert_square_works(page_driver)
    page_driver.find_element('[data-search] [name="query"]').send_keys("四邊")
    page_driver.wait_for_element(".md-search-result__list a")
    page_driver.driver.get(host.url + "en/own%20page.html")
    assert page_driver.get_text("p") == "Written by hand"


def test_saved_page_opens_offline_at_equivalent_urls(page_driver, host):
    save_entire_book(page_driver, host)
    go_offline(page_driver, host)
    for path, expected_path, expected_heading in [
        ("en/part/square", PAGE, "Squares"),
        ("en/part/square?from=a/b/#square", f"{PAGE}?from=a/b/#square", "Squares"),
        ("en/part/squ%61re", "en/part/squ%61re/", "Squares"),
        (f"{PAGE}index.html?from=mail", f"{PAGE}index.html?from=mail", "Squares"),
        ("zh-Hant", "zh-Hant/", "首頁"),
    ]:
        page_driver.driver.get(host.url + path)
        loaded_url = page_driver.execute_script(
            "return performance.getEntriesByType('navigation')[0].name"
        )
        assert loaded_url == host.url + expected_path
        assert page_driver.get_text("h1").startswith(expected_heading)
        page_driver.wait_for_element(
            ".md-header [for=__drawer][role=button]"
        )  # set by the page's script
    page_driver.driver.get(host.url + "en/own%20page?from=mail")
    assert page_driver.get_text("p") == "Written by hand"


def test_saving_rejects_login_page_and_retry_succeeds(page_driver, host):
    intercept_asset(host, "rest.", lambda handler, _: handler.send_reply(b"<h1>Sign in</h1>"))
    page_driver.open_page(host.url + "en/")
    page_driver.wait_until(page_driver.find_element('[name="save-offline"]').is_displayed)
    page_driver.click('[name="save-offline"]')
    page_driver.wait_for_element('.cb-banner[data-state="failed"]')
    assert "assets/coursebook/rest." in page_driver.get_text(".cb-banner")
    clear_intercept(host)
    page_driver.click('.cb-banner [name="act"]')
    page_driver.wait_for_element('.cb-banner[data-state="ready"]')


def test_python_starts_and_saving_reports_error_when_storage_is_full(page_driver, host):
    quota = {"origin": host.url.removesuffix(host.prefix), "quotaSize": 200_000}
    page_driver.driver.execute_cdp_cmd("Storage.overrideQuotaForOrigin", quota)
    page_driver.open_page(host.url + PAGE)
    wait_for_mark(page_driver, "python-stored")
    page_driver.click('[name="save-offline"]')
    page_driver.wait_for_element('.cb-banner[data-state="failed"]')
    assert "no room" in page_driver.get_text(".cb-banner")
    page_driver.open_page(host.url + PAGE)
    assert_square_works(page_driver)


def test_cached_page_is_served_after_network_timeout(page_driver, host):
    visit_and_cache_page(page_driver, host)
    go_offline(page_driver, host)
    released = threading.Event()
    host.intercept = lambda handler, path: released.wait()
    try:
        page_driver.open_page(host.url + PAGE)
        assert_square_works(page_driver)
    finally:
        released.set()


def test_corrupt_cached_file_is_not_served(page_driver, host):
    visit_and_cache_page(page_driver, host)
    page_driver.driver.execute_async_script(
        """const cache = await caches.open((await caches.keys())[0]);
        for (const key of await cache.keys()) await cache.put(key, new Response("corrupt"));
        arguments[0]()"""
    )
    page_driver.open_page(host.url + PAGE)
    assert_square_works(page_driver)


def test_return_visit_after_redeploy_downloads_content_but_not_runtime(
    page_driver, host, updated_site
):
    visit_and_cache_page(page_driver, host)
    host.directory, host.requests = updated_site, []
    page_driver.driver.get("about:blank")
    page_driver.driver.get(host.url + PAGE)  # the HTTP cache may hold it for ten minutes
    page_driver.wait_until(lambda: "second printing" in page_driver.driver.page_source)
    page_driver.wait_for_figures()
    page_driver.fill_control('#square [name="n"]', 5)
    assert page_driver.get_output("square") == "Surface 25"
    assert [path for path in host.requests if "/assets/coursebook/" in path] == []


def test_saved_book_is_updated_atomically(page_driver, host, upgraded_site):
    update_script = """const registration = await navigator.serviceWorker.getRegistration();
        await registration.update();
        const next = registration.installing ?? registration.waiting ?? registration.active;
        const reportState = () =>
          /activated|redundant/.test(next.state) && arguments[0](next.state);
        next.onstatechange = reportState;
        reportState();"""
    save_entire_book(page_driver, host)
    host.directory = upgraded_site
    intercept_asset(host, "page.0123456789", lambda handler, _: handler.send_reply(b"", status=503))
    assert page_driver.driver.execute_async_script(update_script) == "redundant"
    go_offline(page_driver, host)
    page_driver.open_page(host.url + PAGE)
    assert "first printing" in page_driver.get_text("article")
    assert_square_works(page_driver)

    page_driver.click("h1")  # after user input, an update shows a banner and does not reload
    clear_intercept(host)
    page_driver.driver.execute_async_script(update_script)
    page_driver.wait_for_element('.cb-banner[data-state="updated"]')
    go_offline(page_driver, host)
    page_driver.click('.cb-banner [name="act"]')
    page_driver.wait_until(lambda: "second printing" in page_driver.driver.page_source)
    page_driver.wait_for_element('#square[data-status="live"]')
    assert get_cache_keys(page_driver).count("coursebook/page.") == 1


def test_update_caches_deferred_code_when_full_stdlib_is_cached(page_driver, host, updated_site):
    visit_and_cache_page(page_driver, host)
    (rest,) = host.directory.glob("assets/coursebook/rest.*")
    fetch_script = "fetch(arguments[0]).then((response) => response.blob())"
    page_driver.execute_script(fetch_script, f"{host.url}assets/coursebook/{rest.name}")
    page_driver.wait_until(lambda: "/rest." in get_cache_keys(page_driver))
    assert "/cold." not in get_cache_keys(page_driver)
    page_driver.click("h1")
    host.directory = updated_site
    page_driver.execute_script("navigator.serviceWorker.ready.then((worker) => worker.update())")
    page_driver.wait_for_element('.cb-banner[data-state="updated"]')
    assert "/cold." in get_cache_keys(page_driver)


def test_open_tab_reloads_for_page_of_another_build(page_driver, host, upgraded_site):
    page_driver.open_page(host.url + "en/")
    page_driver.execute_script("window.isOldDocument = true")
    host.directory = upgraded_site
    page_driver.click("#by-hand")
    page_driver.wait_for_element('#square[data-status="live"]')
    assert "second printing" in page_driver.get_text("article")
    assert not page_driver.execute_script("return window.isOldDocument")


def test_service_worker_ignores_other_pages_on_host(page_driver, host):
    save_entire_book(page_driver, host)
    host.intercept = lambda handler, path: handler.send_reply(f"<p>{path}".encode()) or True
    page_driver.driver.get(host.url + "neighbour/")
    assert page_driver.get_text("p") == "/a/b/neighbour/"
    assert (
        page_driver.execute_script(
            "return performance.getEntriesByType('navigation')[0].transferSize"
        )
        > 0
    )


def test_existing_service_worker_of_site_is_preserved(page_driver, host):
    def serve_site_worker(handler, path):
        return path.endswith("/own.js") and (handler.send_reply(b"", "text/javascript") or True)

    host.intercept = serve_site_worker
    page_driver.driver.get(host.url + "en/own%20page.html")
    page_driver.driver.execute_async_script(
        "navigator.serviceWorker.register('../own.js').then(() => arguments[0]())"
    )
    page_driver.driver.get(host.url + "en/#save-offline")
    page_driver.wait_for_element('.cb-banner[data-state="failed"]')
    assert "/a/b/coursebook-worker.js" not in host.requests


def test_preview_at_same_url_removes_service_worker(page_driver, host, tmp_path):
    save_entire_book(page_driver, host)
    files = {
        "mkdocs.yml": "{site_name: Preview, site_url: 'http://127.0.0.1:8000/', "
        "theme: material, plugins: [coursebook]}",
        "docs/index.md": "# Preview",
    }
    host.directory = build_book(tmp_path, files)
    assert not (host.directory / "coursebook-worker.js").exists()
    page_driver.driver.get(host.url + "?fresh")
    assert page_driver.get_text("h1").startswith("Preview")
    count_script = (
        "navigator.serviceWorker.getRegistrations().then((all) => arguments[0](all.length))"
    )
    page_driver.wait_until(lambda: page_driver.driver.execute_async_script(count_script) == 0)
    page_driver.wait_until(lambda: get_cache_keys(page_driver) == "")
