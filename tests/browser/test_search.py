"""Search ranking and keyboard use, on the course."""

import csv
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from tests.support.course import EDITIONS
from tests.support.static_host import StaticHost

# Model-written from the syllabus, before the search or the chapters were.
with Path(__file__).with_name("search_queries.tsv").open(encoding="utf-8") as file:
    QUERIES = list(csv.DictReader(file, delimiter="\t"))
GET_FIRST_RESULT = """
const [query, done] = arguments;
const box = document.querySelector("[data-search] input");
box.value = query;
box.dispatchEvent(new Event("input"));
setTimeout(() => done(document.querySelector("[data-search] li a")?.pathname.split("/")[2] ?? ""));
"""


@pytest.fixture
def host(course_site):
    with StaticHost(course_site) as host:
        yield host


def open_search(page_driver, host, language):
    page_driver.open_page(f"{host.url}{language}/glossary/")
    assert not [path for path in host.requests if "search" in path]
    page_driver.find_element("body").send_keys(Keys.CONTROL, "k")
    page_driver.wait_until(lambda: page_driver.get_text("[data-search] [role=status]"))


def find_missed_queries(page_driver, column):
    first_pages = {
        row[column]: page_driver.driver.execute_async_script(GET_FIRST_RESULT, row[column])
        for row in QUERIES
    }
    expected_chapters = {row[column]: row["chapters"].split(",") for row in QUERIES}
    return {
        query: page
        for query, page in first_pages.items()
        if page[:2] not in expected_chapters[query]
    }


@pytest.mark.parametrize("language", EDITIONS)
def test_expected_page_ranks_first_for_28_of_30_queries(page_driver, host, language):
    open_search(page_driver, host, language)
    assert len(QUERIES) == 30
    missed = find_missed_queries(page_driver, language)
    assert len(missed) <= 2, missed


@pytest.mark.parametrize(
    ("language", "chapters_by_query"),
    [
        ("zh-Hant", {"大海捞针": "05", "队列": "07", "什麼是自訊息量": "10", "ＲＵＬＥＲ": "05"}),
        ("zh-Hans", {"大海撈針": "05", "佇列": "07", "什么是自信息": "10", "壓實": "04"}),
    ],
)
def test_search_matches_script_and_regional_variants(
    page_driver, host, language, chapters_by_query
):
    open_search(page_driver, host, language)
    execute_async_script = page_driver.driver.execute_async_script
    assert {
        query: execute_async_script(GET_FIRST_RESULT, query)[:2] for query in chapters_by_query
    } == chapters_by_query


def test_keyboard_navigates_from_query_to_section(page_driver, host):
    open_search(page_driver, host, "en")
    search_input = page_driver.driver.switch_to.active_element
    search_input.send_keys("<img src=x> (*[")
    search_input.send_keys(Keys.BACKSPACE * 20, "Ebbinghaus")
    page_driver.wait_until(lambda: page_driver.find_elements("[data-search] mark"))
    search_input.send_keys(Keys.DOWN)
    page_driver.driver.switch_to.active_element.send_keys(Keys.ENTER)
    page_driver.wait_until(lambda: page_driver.get_text("h1").startswith("8."))
    assert not page_driver.has_element("#__search:checked")
    assert not page_driver.get_console_errors()
