import pytest

from tests.support.books import build_book
from tests.support.fault_injection import clear_saved_work
from tests.support.learning import BOOK, LearningPageDriver
from tests.support.static_host import StaticHost


@pytest.fixture(scope="session")
def site(cached_directory):
    return cached_directory("learning", lambda directory: build_book(directory, BOOK)) / "site"


@pytest.fixture(scope="session")
def shared_host(site):
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def host(shared_host, page_driver):
    """One origin for all tests, so that the runtime is cached once. Saved work starts empty."""
    clear_saved_work(page_driver, shared_host)
    return shared_host


@pytest.fixture
def learner(page_driver):
    return LearningPageDriver(page_driver.driver)


@pytest.fixture
def cells(learner, host):
    learner.open_page(host.url + "cells/")
    return learner
