"""While a slider moves in single steps, the page prefetches the render of the next step."""

import pytest

from tests.support.books import build_book
from tests.support.fault_injection import WATCH_REQUESTS, add_init_script, get_worker_requests
from tests.support.static_host import StaticHost

PAGE = """
```python mode="widget"
import os, sys
from pysim.kit import widget, slider, stepped_slider, toggle

@widget("Steps")
def steps(
    n=slider("N", 0, 20),
    part=slider("Part", 0, 1, step=0.1, start=0.5),
    size=stepped_slider("Size", [1, 10, 100]),
    loud=toggle("Loud"),
):
    if sys.platform == "emscripten" and loud and n == 12:
        raise ValueError("twelve")
    if sys.platform == "emscripten" and loud and n == 17:
        os._exit(1)
    return f"{n} {part} {size}" + "!" * loud
```
"""


def list_requested_states(page_driver):
    return [request["state"] for request in get_worker_requests(page_driver, "render")]


@pytest.fixture
def set_slider(cached_directory, page_driver):
    def set_slider(name, *values):
        for value in values:
            page_driver.fill_control(f"#steps [name={name}]", value)

    site = (
        cached_directory(
            "prefetch", lambda directory: build_book(directory, {"docs/index.md": PAGE})
        )
        / "site"
    )
    with StaticHost(site) as host:
        add_init_script(page_driver, WATCH_REQUESTS)
        page_driver.open_page(host.url)
        # A stalled machine must not make the figure count as slow.
        page_driver.execute_script("performance.now = () => 1e9")
        set_slider("n", 5, 0)
        page_driver.execute_script("requests.length = 0")
        yield set_slider


@pytest.mark.parametrize(
    ("name", "values", "expected_requests", "expected_output"),
    [
        ("n", [1, 2, 3], [1, 2, 3, 4], "3 0.5 1"),
        ("n", [9, 8, 9], [9, 8, 7, 9, 10], "9 0.5 1"),
        ("n", [19, 20, 3], [19, 20, 3], "3 0.5 1"),
        ("part", [0.4, 0.3], [0.4, 0.3, 0.2], "0 0.3 1"),
        ("size", [1, 2], [10, 100], "0 0.5 100"),
    ],
    ids=["forward", "reversal", "jumps and limits", "fractions", "stepped slider"],
)
def test_slider_requests_each_step_once_and_prefetches_next(
    page_driver, set_slider, name, values, expected_requests, expected_output
):
    set_slider(name, *values)
    assert list_requested_states(page_driver) == [{name: value} for value in expected_requests]
    assert page_driver.get_output("steps") == expected_output


def test_prefetched_render_is_discarded_after_other_control_changes(page_driver, set_slider):
    set_slider("n", 1)
    page_driver.click("#steps [name=loud]")
    set_slider("n", 2)
    assert page_driver.get_output("steps") == "2 0.5 1!"


@pytest.mark.parametrize("failing_value", [12, 17], ids=["raises", "exits"])
def test_prefetch_error_is_reported_only_when_step_is_reached(
    page_driver, set_slider, failing_value
):
    page_driver.click("#steps [name=loud]")
    set_slider("n", failing_value - 2, failing_value - 1)
    page_driver.wait_until(
        lambda: {"loud": True, "n": failing_value} in list_requested_states(page_driver)
    )
    set_slider("n", 3)
    assert (page_driver.get_output("steps"), page_driver.get_notice("steps")) == ("3 0.5 1!", "")
    set_slider("n", failing_value - 2, failing_value - 1, failing_value)
    assert page_driver.get_output("steps") == f"{failing_value - 1} 0.5 1!"
    assert "could not be drawn" in page_driver.get_notice("steps")
