"""Helpers for the browser benchmarks: the built course, a browser, and performance marks."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from tests.support.browsers import launch_browser

ROOT = Path(__file__).parents[1]
WORK_DIRECTORY = ROOT / ".cache" / "benchmarks"
# For developing a benchmark: BENCHMARK_ROUNDS=1 python -m benchmarks NAME
_MAX_ROUNDS = int(os.environ.get("BENCHMARK_ROUNDS", sys.maxsize))
_WAIT_FOR_MARK = """
const [type, name, done] = arguments;
new PerformanceObserver((marks) => {
  const [mark] = marks.getEntriesByName(name);
  if (mark) done(mark.startTime);
}).observe({type, buffered: true});
"""


@cache
def build_course_site() -> Path:
    site = WORK_DIRECTORY / "course"
    subprocess.run([sys.executable, "-m", "coursebook", "build", "-d", site], cwd=ROOT, check=True)
    return site


@contextmanager
def open_browser(profile: Path | None = None) -> Iterator[Any]:
    """Yield Chromium with the on-disk `profile`, or with a temporary one if it is None."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty_profile:
        driver = launch_browser(profile=profile or empty_profile, page_load_strategy="eager")
        driver.set_script_timeout(300)
        time.sleep(1.5)  # the browser's startup would compete with the page
        try:
            yield driver
        finally:
            driver.quit()


def iter_rounds(round_count: int) -> range:
    return range(min(round_count, _MAX_ROUNDS))


def list_browser_processes(driver: Any) -> list[psutil.Process]:
    """Return the descendant processes of `driver`."""
    return psutil.Process(driver.service.process.pid).children(recursive=True)


def wait_for_mark_ms(driver: Any, name: str, entry_type: str = "mark") -> float:
    """Wait for a performance mark, without polling, and return its time since navigation."""
    return float(driver.execute_async_script(_WAIT_FOR_MARK, entry_type, name))


def measure_python_ready_ms(driver: Any, url: str) -> float:
    driver.get("about:blank")
    driver.get(url)
    return wait_for_mark_ms(driver, "python-ready")
