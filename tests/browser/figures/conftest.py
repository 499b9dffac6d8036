import pytest

from tests.support.books import SQUARE, build_book
from tests.support.figures_book import CONTAINERS, PAGE, WIDGETS
from tests.support.static_host import StaticHost


@pytest.fixture(scope="session")
def site(cached_directory):
    pages = {"docs/index.md": PAGE, "docs/two.md": CONTAINERS + SQUARE, "docs/plain.md": "# Plain"}
    pages["docs/own.html"] = "<!doctype html><title>Own</title><p id=own>Not a chapter"
    return (
        cached_directory(
            "figures", lambda directory: build_book(directory, pages | {"shop.py": WIDGETS})
        )
        / "site"
    )


@pytest.fixture
def host(site):
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def page(page_driver, host):
    page_driver.open_page(host.url)
    return page_driver
