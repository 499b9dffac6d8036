"""Warm-up: Python renders a figure's nearby states in idle time, with no visible effect."""

import pytest

from tests.support.books import build_book
from tests.support.fault_injection import WATCH_REQUESTS, add_init_script, get_worker_requests
from tests.support.static_host import StaticHost

PAGE = """
```python mode="widget"
import sys
from pysim.kit import widget, slider, text

drawn = set()

@widget("Near")
def near(n=slider("N", 0, 6), ask=text("Ask")):
    if sys.platform == "emscripten" and n == 6:
        raise ValueError("unasked for")
    drawn.add(n)
    return sorted(drawn) if ask else n
```

<div style="height: 500vh"></div>

```python mode="widget"
import sys, time
from pysim.kit import widget, slider

@widget("Far")
def far(n=slider("N", 0, 9)):
    time.sleep(0.3 if sys.platform == "emscripten" and n else 0)
    return n
```
"""


@pytest.fixture
def host(cached_directory):
    site = (
        cached_directory("warmup", lambda directory: build_book(directory, {"docs/index.md": PAGE}))
        / "site"
    )
    with StaticHost(site) as host:
        yield host


def test_warmup_skips_distant_figure_and_stops_after_slow_render(page_driver, host):
    def list_warmup_results(figure):
        return [
            request["response"]["is_rendered"]
            for request in get_worker_requests(page_driver, "warm_up")
            if request["figure"]["id"] == figure and "response" in request
        ]

    add_init_script(page_driver, WATCH_REQUESTS)
    page_driver.open_page(host.url)
    page_driver.wait_until(lambda: list_warmup_results("near"))
    assert not list_warmup_results("far")
    page_driver.execute_script("document.querySelector('#far').scrollIntoView()")
    page_driver.wait_until(lambda: list_warmup_results("far"))  # queued after the near figure
    assert (page_driver.get_output("near"), page_driver.get_notice("near")) == ("0", "")
    page_driver.fill_control("#near [name=ask]", "which?")
    assert page_driver.get_output("near").startswith("01")
    assert list_warmup_results("far") == [True]
