"""The unzipped book on file://, in three browser engines, with no network."""

import socket
from urllib.parse import unquote

import pytest

from tests.support.books import run_coursebook
from tests.support.browsers import launch_browser
from tests.support.controls import change_every_output
from tests.support.course import EDITIONS, ROOT
from tests.support.fault_injection import assert_square_works
from tests.support.page_driver import PageDriver
from tests.support.two_edition_book import extract_zip


@pytest.fixture(scope="session")
def course_zip(cached_directory):
    def build_zip(directory):
        result = run_coursebook(ROOT, "offline", "-o", directory / "book.zip")
        assert result.returncode == 0, result.stdout
        extract_zip(directory / "book.zip", directory)

    return cached_directory("course-zip", build_zip) / "book.zip"


@pytest.fixture(scope="session")
def course_directory(course_zip):
    (directory,) = course_zip.parent.glob("*/*")
    return directory


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def offline_driver(request):
    with socket.socket() as closed_port:  # bound and not listening, so every connection is refused
        closed_port.bind(("127.0.0.1", 0))
        driver = launch_browser(request.param, proxy=f"127.0.0.1:{closed_port.getsockname()[1]}")
        try:
            driver.set_window_size(1280, 900)
            page_driver = PageDriver(driver)
            page_driver.engine = request.param
            yield page_driver
        finally:
            driver.quit()


def find_pages_with_figures(directory):
    return [
        page for page in sorted(directory.rglob("*.html")) if b" data-widget=" in page.read_bytes()
    ]


def enter_search_query(page_driver, query):
    page_driver.click('[data-search] [name="query"]')
    page_driver.find_element('[data-search] [name="query"]').send_keys(query)
    page_driver.wait_for_element(".md-search-result__list a")


def wait_for_page(page_driver, page):
    page_driver.wait_until(lambda: page in unquote(page_driver.driver.current_url), page)
    page_driver.wait_until(
        lambda: page_driver.execute_script("return document.readyState") == "complete"
    )


def test_course_zip_is_under_20_mb_with_one_engine(course_zip, course_directory):
    assert course_zip.stat().st_size < 20_000_000
    assert len(list(course_directory.rglob("engine.*"))) == 1


def test_every_course_figure_goes_live_and_responds_to_input(offline_driver, course_directory):
    pages = find_pages_with_figures(course_directory / "en")
    assert pages
    for edition in EDITIONS[1:]:
        pages += find_pages_with_figures(course_directory / edition)[:1]
    for page in pages:
        offline_driver.open_page(page.as_uri())
        assert "changed" in change_every_output(offline_driver).values(), page
        assert offline_driver.get_requested_hosts() == set()
        # Material's initialization wraps each table in a scrolling container.
        offline_driver.wait_until(
            lambda: not offline_driver.has_element("article > table"), f"{page}"
        )
    if offline_driver.engine == "chromium":
        assert offline_driver.get_console_errors() == []


def test_search_finds_course_chapter(offline_driver, course_directory):
    offline_driver.open_page((course_directory / "en" / "index.html").as_uri())
    enter_search_query(offline_driver, "BM25")
    links = [link.get_attribute("href") for link in offline_driver.find_elements("[data-search] a")]
    assert any("/en/06-retrieval.html" in link for link in links)


def test_root_page_leads_to_working_math_search_and_edition_switcher(offline_driver, extracted_zip):
    page_driver = offline_driver
    page_driver.driver.get((extracted_zip / "index.html").as_uri())
    wait_for_page(page_driver, "/en/index.html")
    list_fonts_script = (
        "return [...document.fonts].filter((f) => f.status == 'loaded').map((f) => f.family)"
    )
    page_driver.wait_until(
        lambda: "KaTeX_Math" in str(page_driver.execute_script(list_fonts_script)),
        "the font of the formula",
    )

    enter_search_query(page_driver, "quadrilat")
    page_driver.click(".md-search-result__list a")
    wait_for_page(page_driver, "/en/part/square.html")
    assert_square_works(page_driver)

    page_driver.click(".cb-editions summary")
    page_driver.wait_for_element('[data-edition="zh-Hant"][href*="#state="]')
    page_driver.click('[data-edition="zh-Hant"]')
    wait_for_page(page_driver, "/zh-Hant/part/square.html")
    page_driver.wait_for_figures()
    assert page_driver.get_output("square") == "Area 144"
    enter_search_query(page_driver, "四邊")
    assert "正方形" in page_driver.get_text(".md-search-result__list")


def test_cell_runs_on_file_url(offline_driver, extracted_zip):
    offline_driver.open_page((extracted_zip / "en" / "cell.html").as_uri())
    offline_driver.execute_script(
        "document.querySelector('[data-cell] [data-output]').textContent = ''"
    )

    def try_run_cell():
        offline_driver.execute_script(
            "document.querySelector('[data-cell][data-status=idle] [name=run]')?.click()"
        )
        return "42" in offline_driver.get_text("[data-cell] [data-output]")

    offline_driver.wait_until(try_run_cell, "the cell's output")
