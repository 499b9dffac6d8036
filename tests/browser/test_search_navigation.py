"""Where a tapped search result scrolls to, under mobile emulation."""

import pytest

from tests.support.books import build_book
from tests.support.static_host import StaticHost

FILLER = "A paragraph that makes the page long enough to scroll.\n\n" * 40
CHAPTER = f"""
# Animals

{FILLER}
## Zebras

{FILLER}
The last one was a *plains* quagga.

{FILLER}
"""
GET_MATCH = """
const [range] = CSS.highlights.get("cb-search-match") ?? [];
return range && {text: `${range}`, top: range.getBoundingClientRect().top};
"""
IS_SEARCH_IDLE = """
return !document.querySelector(".md-search").getAnimations({subtree: true}).length;
"""


@pytest.fixture(scope="module")
def host(cached_directory):
    files = {"docs/index.md": "# Home", "docs/animals.md": CHAPTER}
    with StaticHost(
        cached_directory("search-navigation", lambda directory: build_book(directory, files))
        / "site"
    ) as host:
        yield host


def open_search_results(page_driver, url, query):
    page_driver.emulate_phone()
    page_driver.open_page(url)
    page_driver.tap(".md-header__button[for=__search][role=button]")
    page_driver.wait_for_element("body[data-md-scrolllock]")
    page_driver.find_element("[name=query]").send_keys(query)
    page_driver.wait_for_element(".md-search-result__link")
    page_driver.wait_until(lambda: page_driver.execute_script(IS_SEARCH_IDLE))


def tap_first_result(page_driver):
    page_driver.tap(".md-search-result__link")
    match = page_driver.wait_until(
        lambda: page_driver.execute_script(GET_MATCH), "no match was highlighted"
    )
    page_driver.wait_until(lambda: page_driver.execute_script(IS_SEARCH_IDLE))
    assert page_driver.execute_script(GET_MATCH) == match
    return match


@pytest.mark.parametrize("start_path", ["", "animals/"])
def test_tapped_result_scrolls_to_matching_heading(page_driver, host, start_path):
    open_search_results(page_driver, host.url + start_path, "zebras")
    assert page_driver.execute_script("return innerWidth") == 390
    match = tap_first_result(page_driver)
    assert match["text"] == "Zebras"
    assert 48 < match["top"] < 120


@pytest.mark.parametrize(
    ("start_path", "link_target"),
    [("", ""), ("animals/", ""), ("", "_self")],
    ids=["instant navigation", "same page", "new document"],
)
def test_tapped_result_scrolls_to_match_in_long_section(page_driver, host, start_path, link_target):
    open_search_results(page_driver, host.url + start_path, "plains quagga")
    page_driver.execute_script(
        "arguments[0].target = arguments[1]", page_driver.find_element(".md-search a"), link_target
    )
    match = tap_first_result(page_driver)
    assert match["text"] == "plains quagga"
    assert 200 < match["top"] < 400
