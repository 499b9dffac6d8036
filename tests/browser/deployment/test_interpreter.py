"""The browser's Python gives the same results as the build's, and figures share one worker."""

import random

from tests.support.fault_injection import (
    WATCH_WORKERS,
    add_init_script,
    count_requests,
    wait_for_mark,
)


def test_unusual_values_are_formatted_or_reported_by_type(page_driver, host):
    page_driver.open_page(host.url + "en/values/")
    expected_texts = ["NaN", "∞", "1,180,591,620,717,411,303,424", "None"]
    for input_value, text in enumerate(expected_texts, 1002):
        page_driver.fill_control('#odd [name="n"]', input_value)
        assert page_driver.get_output("odd") == f"Value {text}"
    for input_value, expected_message in ((1006, "cannot show a dict"), (999_999, "OverflowError")):
        page_driver.fill_control('#odd [name="n"]', input_value)
        assert expected_message in page_driver.get_notice("odd")
        assert page_driver.get_output("odd") == "Value None"


def test_seeded_random_matches_cpython_on_first_visit_and_from_snapshot(page_driver, host):
    for seed in (123_457, 765_431):
        page_driver.open_page(host.url + "en/values/")
        page_driver.fill_control('#seeded [name="seed"]', seed)
        rng = random.Random(str(seed))
        assert (
            page_driver.get_output("seeded") == f"Draw {rng.random()} {rng.sample(range(10**6), 3)}"
        )
        if seed == 123_457:
            wait_for_mark(page_driver, "python-stored")
    assert not page_driver.execute_script(
        "return performance.getEntriesByName('python-stored').length"
    )


def test_twenty_figures_share_one_lazily_started_worker(page_driver, host):
    add_init_script(page_driver, WATCH_WORKERS)
    page_driver.open_page(host.url + "en/")
    page_driver.wait_until(
        lambda: page_driver.execute_script("return Boolean(navigator.serviceWorker.controller)")
    )
    assert (count_requests(host, "engine."), page_driver.execute_script("return workers.size")) == (
        0,
        0,
    )
    page_driver.click('.md-nav a[href$="many/"]')
    page_driver.wait_until(
        lambda: len(page_driver.find_elements('[data-widget][data-status="live"]')) == 20
    )
    # The snapshot preload briefly runs a second worker.
    page_driver.wait_until(
        lambda: page_driver.execute_script(
            "return Object.keys(localStorage).join().includes('imported')"
        )
    )
    assert (count_requests(host, "engine."), page_driver.execute_script("return workers.size")) == (
        1,
        1,
    )


def test_figures_are_garbage_collected_after_navigation(page_driver, host):
    page_driver.open_page(host.url + "en/many/")
    page_driver.execute_script("window.figureRefs = []")
    for page, figure in [("square", "square"), ("many", "square-19")] * 3:
        page_driver.execute_script("figureRefs.push(new WeakRef(document.querySelector('figure')))")
        page_driver.execute_script(
            f"document.querySelector('.md-nav a[href$=\"{page}/\"]').click()"
        )
        page_driver.wait_for_element(f'#{figure}[data-status="live"]')

    def count_retained_figures():
        page_driver.driver.execute_cdp_cmd("HeapProfiler.collectGarbage", {})
        return page_driver.execute_script("return figureRefs.filter((ref) => ref.deref()).length")

    page_driver.wait_until(lambda: count_retained_figures() <= 1)
    assert page_driver.get_console_errors() == []
