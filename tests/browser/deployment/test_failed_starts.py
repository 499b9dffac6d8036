"""When Python cannot start, the page shows the cause, stays readable and offers a retry."""

import shutil
import threading

import pytest

from tests.support.fault_injection import (
    WATCH_WORKERS,
    add_init_script,
    assert_square_works,
    clear_intercept,
    count_requests,
    install_fake_clock,
    intercept_asset,
    send_partial_response,
    wait_for_mark,
)

PAGE = "en/part/square/"
CACHE_HEADERS = {"Cache_Control": "max-age=600"}


def send_not_found(handler, content):
    handler.send_reply(b"Not found", status=404, **CACHE_HEADERS)


def send_truncated_content(handler, content):
    handler.send_reply(content[: len(content) // 2], **CACHE_HEADERS)


def drop_connection_midway(handler, content):
    send_partial_response(handler, content)
    handler.wfile.write(content[: len(content) // 2])


def send_corrupt_content(handler, content):
    middle = len(content) // 2
    handler.send_reply(content[:middle] + bytes(64) + content[middle + 64 :], **CACHE_HEADERS)


def send_login_page(handler, content):
    handler.send_reply(b"<h1>Sign in to the school's Wi-Fi</h1>", **CACHE_HEADERS)


def send_invalid_gzip(handler, content):
    handler.send_reply(content, Content_Encoding="gzip")


def assert_error_notice(page_driver, *expected_texts):
    page_driver.wait_for_element('#square[data-status="error"]')
    notice = page_driver.get_notice("square")
    assert all(text in notice for text in expected_texts), notice
    assert page_driver.get_output("square") == "Area 9"
    assert not page_driver.has_element("[aria-busy=true]")


def get_progress(page_driver):
    return page_driver.execute_script("return document.querySelector('progress').value")


def assert_retry_succeeds(page_driver):
    page_driver.click('#square [name="retry"]')
    page_driver.wait_for_element('#square[data-status="live"]')
    assert_square_works(page_driver)


@pytest.mark.parametrize(
    ("asset_prefix", "send_response", "expected_message"),
    [
        ("engine.", send_truncated_content, "damaged"),
        ("core.", send_not_found, "missing"),
        ("core.", drop_connection_midway, "did not arrive"),
        ("core.", send_corrupt_content, "damaged"),
        ("core.", send_invalid_gzip, "did not arrive"),
        ("unpack-worker.", send_login_page, "login page"),
    ],
)
def test_failed_download_names_file_and_retry_succeeds(
    page_driver, host, asset_prefix, send_response, expected_message
):
    intercept_asset(host, asset_prefix, send_response)
    page_driver.open_page(host.url + PAGE)
    assert_error_notice(page_driver, asset_prefix, expected_message)
    clear_intercept(host)
    assert_retry_succeeds(page_driver)
    if asset_prefix == "core.":
        assert count_requests(host, "engine.") == 1  # a valid download is not repeated


def test_retry_downloads_unpack_worker_again_after_syntax_error(page_driver, host):
    intercept_asset(
        host,
        "unpack-worker.",
        lambda handler, content: handler.send_reply(b"(" * len(content), **CACHE_HEADERS),
    )
    page_driver.open_page(host.url + PAGE)
    assert_error_notice(page_driver, "stopped unexpectedly")
    clear_intercept(host)
    assert_retry_succeeds(page_driver)


def test_retry_downloads_full_stdlib_while_worker_is_running(page_driver, host):
    intercept_asset(host, "rest.", send_login_page)
    page_driver.open_page(host.url + "en/colours/")
    assert "rest." in page_driver.get_notice("hue")
    clear_intercept(host)
    page_driver.click('#hue [name="retry"]')
    page_driver.wait_for_element('#hue[data-status="live"]')


def test_stalled_download_times_out_and_retry_succeeds(page_driver, host):
    advance_clock, released = install_fake_clock(page_driver), threading.Event()

    def stall_download(handler, content):
        send_partial_response(handler, content)
        handler.wfile.write(content[:1_000_000])
        released.wait()

    intercept_asset(host, "engine.", stall_download)
    try:
        page_driver.driver.get(host.url + PAGE)
        page_driver.wait_until(lambda: get_progress(page_driver) > 0.45)
        page_driver.wait_until(
            lambda: advance_clock(21) or page_driver.get_status("square") == "error"
        )
        assert_error_notice(page_driver, "stalled")
        clear_intercept(host)
        assert_retry_succeeds(page_driver)
    finally:
        released.set()


def test_slow_download_does_not_time_out(page_driver, host):
    advance_clock, chunk_permits = install_fake_clock(page_driver), threading.Semaphore(0)

    def send_in_chunks(handler, content):
        send_partial_response(handler, content)
        chunk_size = len(content) // 12
        for start in range(0, len(content), chunk_size):
            chunk_permits.acquire()
            handler.wfile.write(content[start : start + chunk_size])

    intercept_asset(host, "engine.", send_in_chunks)
    page_driver.driver.get(host.url + PAGE)
    try:
        page_driver.wait_until(lambda: get_progress(page_driver) > 0.1)
        for _ in range(10):
            previous = get_progress(page_driver)
            chunk_permits.release()
            page_driver.wait_until(
                lambda previous=previous: get_progress(page_driver) > previous + 0.05
            )
            advance_clock(9.9)  # two advances with no data between them stay under 20 s
    finally:
        chunk_permits.release(100)
    assert_square_works(page_driver)
    assert count_requests(host, "engine.") == 1


@pytest.mark.parametrize("send_response", [send_not_found, send_truncated_content])
def test_failed_page_script_is_reported_and_retry_succeeds(page_driver, host, send_response):
    intercept_asset(host, "page.", send_response)
    page_driver.open_page(host.url + PAGE)
    assert_error_notice(page_driver, "script did not arrive")
    clear_intercept(host)
    assert_retry_succeeds(page_driver)


def test_terminated_worker_is_reported_and_retry_succeeds(page_driver, host):
    # Disable the warm-up, which would replace the terminated worker without reporting an error.
    add_init_script(page_driver, "IntersectionObserver.prototype.observe = () => {}")
    advance_clock = install_fake_clock(page_driver)
    add_init_script(page_driver, WATCH_WORKERS)
    page_driver.open_page(host.url + PAGE)
    page_driver.execute_script("for (const worker of workers) worker.terminate()")
    page_driver.find_element('#square [name="n"]').send_keys("\ue014")  # the right arrow
    page_driver.wait_until(lambda: advance_clock(16) or page_driver.get_status("square") == "error")
    assert_error_notice(page_driver, "Python")
    page_driver.click('#square [name="retry"]')
    page_driver.wait_until(
        lambda: page_driver.get_output("square") == "Area 16", "the render of the pending input"
    )
    assert_square_works(page_driver)


@pytest.mark.parametrize(
    ("missing_global", "expected_message"),
    [("WebAssembly", "WebAssembly"), ("DecompressionStream", "too old")],
)
def test_missing_browser_feature_is_reported(page_driver, host, missing_global, expected_message):
    add_init_script(page_driver, f"delete window.{missing_global}")
    page_driver.open_page(host.url + PAGE)
    assert_error_notice(page_driver, expected_message)
    assert "first printing" in page_driver.get_text("article")


def test_figure_shows_initial_state_and_notice_without_javascript(page_driver, host):
    page_driver.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    page_driver.driver.get(host.url + PAGE)
    assert page_driver.find_element("#square [data-output]").text.split() == ["Area", "9"]
    assert page_driver.find_element("#square noscript").rect["height"] > 0
    assert "JavaScript" in page_driver.get_text("#square noscript")


def test_truncated_file_in_extracted_zip_is_named(page_driver, extracted_zip, tmp_path):
    copy = shutil.copytree(extracted_zip, tmp_path / "copy", copy_function=shutil.copyfile)
    (core,) = copy.glob("assets/coursebook/core.*")
    original_content = core.read_bytes()
    core.write_bytes(original_content[:5000])
    add_init_script(page_driver, "delete window.indexedDB")  # all file:// pages share one database
    page_driver.open_page((copy / "en/part/square.html").as_uri())
    assert_error_notice(page_driver, core.name, "damaged")
    core.write_bytes(original_content)
    assert_retry_succeeds(page_driver)


def test_hosted_build_on_file_url_recommends_offline_zip(page_driver, hosted_site):
    page_driver.open_page((hosted_site / PAGE / "index.html").as_uri())
    assert_error_notice(page_driver, "offline zip")


CORRUPT_CACHED_ASSET = """
const [assetKey, done] = arguments;
indexedDB.open("coursebook-runtime").onsuccess = ({target: {result: database}}) => {
  const openStore = () => database.transaction("files", "readwrite").objectStore("files");
  openStore().get(`/a/b/ ${assetKey}`).onsuccess = async ({target: {result: asset}}) => {
    const bytes = new Uint8Array(await asset.bytes.arrayBuffer());
    const corruptBytes = new Blob([bytes.fill(0x55, bytes.length >> 3)]);
    const request = openStore().put({...asset, bytes: corruptBytes}, `/a/b/ ${assetKey}`);
    request.transaction.oncomplete = () => done();
  };
};
"""


def test_corrupt_cached_asset_is_replaced_automatically(page_driver, host):
    page_driver.open_page(host.url + "en/colours/")
    for asset_key in ("snapshot of engine.bin", "engine.bin", "rest.bin"):
        wait_for_mark(page_driver, "python-stored")
        page_driver.driver.execute_async_script(CORRUPT_CACHED_ASSET, asset_key)
        page_driver.open_page(host.url + "en/colours/")
        assert (asset_key, page_driver.get_status("hue"), page_driver.get_notice("hue")) == (
            asset_key,
            "live",
            "",
        )
    assert count_requests(host, "core.") == 1


BLOCK_STORAGE = """
for (const name of ["indexedDB", "caches", "sessionStorage", "localStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}
Object.defineProperty(navigator, "serviceWorker", {get: () => indexedDB});
"""


@pytest.mark.parametrize(
    "script", [BLOCK_STORAGE, "indexedDB.open = () => ({})"], ids=["off", "hung"]
)
def test_python_starts_when_storage_is_unavailable(page_driver, host, script):
    add_init_script(page_driver, script)
    page_driver.open_page(host.url + PAGE)
    assert_square_works(page_driver)
