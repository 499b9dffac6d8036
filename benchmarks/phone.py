"""Startup on an emulated phone: a quarter of the CPU speed, and a 2 Mbit/s connection.

Chromium's CPU throttling does not apply to workers. So the whole browser is suspended for three
quarters of every 20 ms, and a loop in a worker measures the actual slowdown.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.browser_session import (
    build_course_site,
    list_browser_processes,
    measure_python_ready_ms,
    open_browser,
)
from benchmarks.peers import build_plain_pyodide_site
from benchmarks.results import Result
from benchmarks.startup import CHAPTER, READING_SECONDS
from benchmarks.throttled_host import ThrottledHost
from tests.support.page_driver import PageDriver

SLOWDOWN, MEGABITS, PERIOD_SECONDS = 4, 2, 0.02
_TIME_WORKER_LOOP = """
const loop = `const start = performance.now();
  let x = 1;
  for (let i = 0; i < 1e8; i++) x = Math.imul(x, 31) + i | 0;
  postMessage([performance.now() - start, x])`;
new Worker("data:text/javascript," + encodeURIComponent(loop)).onmessage =
  ({data}) => arguments[0](data[0]);
"""


@contextmanager
def throttle_cpu(driver: Any) -> Iterator[None]:
    stop_event = threading.Event()

    def run_duty_cycle() -> None:
        while not stop_event.is_set():
            suspend_time = time.monotonic()
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            processes[:] = {
                *processes,
                *list_browser_processes(driver),
            }  # a navigation may start one
            time.sleep(
                max(0, suspend_time + PERIOD_SECONDS * (1 - 1 / SLOWDOWN) - time.monotonic())
            )
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()
            time.sleep(PERIOD_SECONDS / SLOWDOWN)

    processes = list_browser_processes(driver)
    thread = threading.Thread(target=run_duty_cycle)
    thread.start()
    try:
        yield
    finally:
        stop_event.set()
        thread.join()


def _measure_visits_ms(site: Path, page: str) -> tuple[float, float]:
    """Return the first and return visits' times. Bandwidth dominates, so one round is enough."""
    with ThrottledHost(site, MEGABITS) as host, open_browser() as driver, throttle_cpu(driver):
        PageDriver(driver).emulate_phone()
        first = measure_python_ready_ms(driver, host.url + page)
        time.sleep(READING_SECONDS)
        return first, measure_python_ready_ms(driver, host.url + page)


def _measure_slowdown() -> float:
    with open_browser() as driver:
        driver.get("about:blank")
        unthrottled_ms = driver.execute_async_script(_TIME_WORKER_LOOP)
        with throttle_cpu(driver):
            return float(driver.execute_async_script(_TIME_WORKER_LOOP) / unthrottled_ms)


def run_benchmark() -> list[Result]:
    coursebook_ms, pyodide_ms = (
        _measure_visits_ms(build_course_site(), CHAPTER),
        _measure_visits_ms(build_plain_pyodide_site(), ""),
    )
    return [
        Result("First visit on a phone", coursebook_ms[0], "ms", "stock Pyodide", pyodide_ms[0]),
        Result("Return visit on a phone", coursebook_ms[1], "ms", "stock Pyodide", pyodide_ms[1]),
        Result("The phone's slowdown, measured in a worker", _measure_slowdown(), "times"),
    ]
