"""The page's script adopts the download or the worker that the inline script has started."""

import threading

import pytest

from tests.support.fault_injection import (
    WATCH_WORKERS,
    add_init_script,
    count_requests,
    wait_for_mark,
)

PAGE = "en/part/square/"
BOOT_CONFIG_KEYS = "Object.keys(localStorage).filter((key) => key.startsWith('coursebook-start'))"


def test_first_visit_requests_engine_once_before_page_script_loads(page_driver, host):
    engine_requested, was_engine_first = threading.Event(), []

    def delay_page_script(_handler, path):
        if "/engine." in path:
            engine_requested.set()
        if "/page." in path:
            was_engine_first.append(engine_requested.wait(30))

    host.intercept = delay_page_script
    page_driver.open_page(host.url + PAGE)
    assert was_engine_first[0]
    assert page_driver.get_status("square") == "live"
    assert count_requests(host, "engine.") == 1


def test_return_visit_adopts_prestarted_worker(page_driver, host):
    page_driver.open_page(host.url + PAGE)
    wait_for_mark(page_driver, "python-stored")
    add_init_script(page_driver, WATCH_WORKERS)
    record_worker = "window.prestarted ??= window.coursebookPrestartedWorker?.worker"
    observe = "observe(document, {childList: true, subtree: true})"
    add_init_script(page_driver, f"new MutationObserver(() => {{ {record_worker} }}).{observe}")
    page_driver.open_page(host.url + PAGE)
    assert page_driver.execute_script("return workers.has(window.prestarted)")


@pytest.mark.parametrize(
    "boot_config", ["{", '{"source": "(", "labels": []}', '{"source": "", "labels": []}']
)
def test_corrupt_or_outdated_boot_config_is_replaced(page_driver, host, boot_config):
    page_driver.open_page(host.url + PAGE)
    wait_for_mark(page_driver, "python-stored")
    (key,) = page_driver.execute_script(f"return {BOOT_CONFIG_KEYS}")
    valid_boot_config = page_driver.execute_script("return localStorage[arguments[0]]", key)
    page_driver.execute_script("localStorage[arguments[0]] = arguments[1]", key, boot_config)
    page_driver.open_page(host.url + PAGE)
    assert page_driver.get_status("square") == "live"
    assert page_driver.execute_script("return localStorage[arguments[0]]", key) == valid_boot_config
