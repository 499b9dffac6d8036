import pytest

from tests.support.browsers import launch_browser
from tests.support.page_driver import PageDriver


@pytest.fixture(scope="session")
def chromium():
    driver = launch_browser()
    yield driver
    driver.quit()


@pytest.fixture
def page_driver(chromium):
    """A new tab in a shared Chromium. Each `StaticHost` is a new origin, with empty storage."""
    original_window = chromium.current_window_handle
    chromium.switch_to.new_window("tab")
    chromium.get_log("browser")
    yield PageDriver(chromium)
    for handle in set(chromium.window_handles) - {original_window}:
        chromium.switch_to.window(handle)
        chromium.close()
    chromium.switch_to.window(original_window)
