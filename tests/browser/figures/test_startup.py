"""Figures before Python has started, and during the transition to live rendering."""

import threading

import pytest

from tests.support.books import CONFIG, build_book
from tests.support.browsers import launch_browser
from tests.support.figures_book import WIDGETS
from tests.support.page_driver import PageDriver
from tests.support.static_host import StaticHost


@pytest.fixture
def python_gate(host):
    """An event that blocks the runtime's downloads until it is set."""
    gate = threading.Event()
    host.intercept = lambda _handler, path: ".bin" in path and not gate.wait()
    yield gate
    gate.set()


def test_figure_shows_initial_state_without_javascript(page_driver, host):
    page_driver.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    page_driver.driver.get(host.url + "two/")
    assert page_driver.find_element("#square [data-output]").text.split() == ["Area", "9"]
    assert page_driver.get_status("square") == "static"


def test_prerendered_states_show_before_python_and_others_wait(page_driver, host, python_gate):
    page_driver.driver.get(host.url)
    page_driver.wait_for_element("#basket .cb-tip")
    page_driver.click("#basket [value=pear]")
    assert (page_driver.get_output("basket"), page_driver.get_output("till")) == (
        "1 pear kg",
        "Total 1",
    )
    assert not page_driver.has_element("[aria-busy]")
    page_driver.click("#basket [value=apple]")
    assert page_driver.has_element("#basket[data-status=static][aria-busy=true]")
    assert not page_driver.execute_script(
        "return performance.getEntriesByName('python-ready').length"
    )
    page_driver.wait_for_element("#basket[data-slow]")
    python_gate.set()
    page_driver.wait_for_figures()
    assert not page_driver.has_element("[data-slow]")
    assert (page_driver.get_output("basket"), page_driver.get_output("till")) == (
        "1 pear apple kg",
        "Total 2",
    )
    assert (
        page_driver.execute_script("return performance.getEntriesByName('python-ready').length")
        == 1
    )


def test_click_during_page_load_is_applied(site):
    rest_of_page = threading.Event()

    class PartialPageHost(StaticHost):
        def serve_file(self, handler, path):
            if path != "/":
                return super().serve_file(handler, path)
            return handler.send_reply(self.resolve_file(path).read_bytes())

        def write_body(self, handler, content):
            before, marker, after = content.partition(b"<div data-coursebook")
            handler.wfile.write(before)
            if marker:
                rest_of_page.wait()
                handler.wfile.write(marker + after)

    with PartialPageHost(site) as host, launch_browser(page_load_strategy="none") as driver:
        page_driver = PageDriver(driver)
        driver.get(host.url)
        page_driver.wait_until(
            lambda: (
                any("engine." in path for path in host.requests)
                and page_driver.has_element("#echo")
            )
        )
        page_driver.execute_script("document.querySelector('#basket [value=pear]').click()")
        rest_of_page.set()
        page_driver.wait_for_element("#basket[data-status=live]:not([aria-busy])")
        assert page_driver.get_output("basket") == "1 pear kg"


def test_layout_does_not_shift_when_figures_go_live(page_driver, host, python_gate):
    get_rects = """return [...document.querySelectorAll("figure, [data-output], figure [name]")]
        .map((element) => JSON.stringify(element.getBoundingClientRect()))"""
    page_driver.driver.get(host.url)
    initial_rects = page_driver.execute_script(get_rects)
    python_gate.set()
    page_driver.wait_for_figures()
    assert page_driver.execute_script(get_rects) == initial_rects


def test_lazy_import_downloads_remaining_stdlib(page, host):
    assert not [path for path in host.requests if "/rest." in path]
    page.fill_control("#echo [type=text]", "lazy")
    assert page.get_output("echo").startswith("a4a4")


@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
def test_deferred_code_is_downloaded_on_first_call(host, engine):
    driver = launch_browser(engine)
    try:
        page_driver = PageDriver(driver)
        page_driver.open_page(host.url)
        assert not [path for path in host.requests if "/cold." in path]
        page_driver.fill_control("#echo [type=text]", "deferred")
        assert page_driver.get_output("echo").startswith("2j")
        assert not page_driver.get_notice("echo")
    finally:
        driver.quit()


def test_return_visit_reuses_imports_until_source_changes(page_driver, tmp_path):
    def has_import_snapshot():
        return page_driver.execute_script(
            "return Object.keys(localStorage).join().includes('imported')"
        )

    source = WIDGETS.replace("import time", "import time\nIMPORTED = time.time()\nWORD = 'old'")
    source = source.replace('verdict(words, " ", n)', 'verdict(WORD, " ", IMPORTED)')
    files = {"mkdocs.yml": CONFIG.replace("coursebook]", "coursebook: {save_offline: false}]")}
    files["docs/index.md"] = "```widget\nuse: echo\n```"

    def load_and_get_verdict():
        page_driver.open_page(host.url)
        page_driver.fill_control("#echo [type=text]", str(len(host.requests)))
        return page_driver.get_text("#echo .cb-verdict")

    with StaticHost(build_book(tmp_path, files | {"shop.py": source}), max_age=0) as host:
        first_verdict = load_and_get_verdict()
        page_driver.wait_until(has_import_snapshot)
        assert first_verdict != load_and_get_verdict() == load_and_get_verdict()
        build_book(tmp_path, files | {"shop.py": source.replace("'old'", "'new'")})
        assert load_and_get_verdict().startswith("new ")


def test_page_without_python_does_not_download_runtime(page_driver, host):
    page_driver.open_page(host.url + "plain/")
    assert not [path for path in host.requests if ".bin" in path or "worker" in path]
