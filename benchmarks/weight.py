"""A tab's peak memory, and the startup time of the largest chapter against the smallest."""

import base64
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks.browser_session import (
    build_course_site,
    iter_rounds,
    list_browser_processes,
    measure_python_ready_ms,
    open_browser,
)
from benchmarks.peers import build_plain_pyodide_site
from benchmarks.results import Result
from benchmarks.startup import CHAPTER
from benchmarks.throttled_host import ThrottledHost

ROUNDS = 3
SETTLING_SECONDS = 1.5  # time to render the other figures and cache the runtime
_PAYLOAD = re.compile(r'data-coursebook="([^"]+)"')
_HIGH_WATER_MARK = re.compile(r"VmHWM:\s*(\d+) kB")


def _measure_peak_megabytes(site: Path, page: str) -> float:
    """Return the peak resident memory of the tab's process, workers included. Linux only."""
    with ThrottledHost(site) as host, open_browser() as driver:
        measure_python_ready_ms(driver, host.url + page)
        time.sleep(SETTLING_SECONDS)
        peaks: list[int] = []
        for process in list_browser_processes(driver):
            with suppress(psutil.NoSuchProcess):
                if "--type=renderer" in " ".join(process.cmdline()):
                    status = Path(f"/proc/{process.pid}/status").read_text()
                    peaks += map(int, _HIGH_WATER_MARK.findall(status))
        return max(peaks) * 1024 / 1e6


def _sort_chapters_by_size() -> list[str]:
    """Return the chapters that have figures, in ascending order of payload size."""
    payload_sizes = {}
    for page in build_course_site().glob("en/[0-9]*/index.html"):
        html = page.read_text("utf-8")
        if "data-widget=" in html:
            payload = zlib.decompress(base64.b64decode(_PAYLOAD.findall(html)[0]))
            payload_sizes[page.parent.name] = len(payload)
    return sorted(payload_sizes, key=payload_sizes.__getitem__)


def _measure_first_visit_ms(chapter: str) -> float:
    with ThrottledHost(build_course_site()) as host, open_browser() as driver:
        return measure_python_ready_ms(driver, f"{host.url}en/{chapter}/")


def run_benchmark() -> list[Result]:
    lightest, *_, heaviest = _sort_chapters_by_size()
    times = [
        (_measure_first_visit_ms(heaviest), _measure_first_visit_ms(lightest))
        for _ in iter_rounds(ROUNDS)
    ]
    heavy, light = map(median, zip(*times, strict=True))
    coursebook_megabytes, pyodide_megabytes = (
        _measure_peak_megabytes(build_course_site(), CHAPTER),
        _measure_peak_megabytes(build_plain_pyodide_site(), ""),
    )
    return [
        Result(
            f"First visit to the heaviest chapter, {heaviest}",
            heavy,
            "ms",
            f"the lightest, {lightest}",
            light,
            "its cost",
        ),
        Result(
            "Peak memory of the tab",
            coursebook_megabytes,
            "MB",
            "stock Pyodide on a bare page",
            pyodide_megabytes,
            "its cost",
        ),
    ]
