"""Performance from file:// URLs, on a congested classroom network, and after many navigations."""

import http.client
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote, urlsplit

from benchmarks.browser_session import (
    ROOT,
    WORK_DIRECTORY,
    build_course_site,
    list_browser_processes,
    measure_python_ready_ms,
    open_browser,
    wait_for_mark_ms,
)
from benchmarks.peers import build_plain_pyodide_site
from benchmarks.results import Result
from benchmarks.startup import CHAPTER, READING_SECONDS, ROUNDS
from benchmarks.throttled_host import ThrottledHost
from tests.support.page_driver import PageDriver
from tests.support.static_host import StaticHost

MEMORY_RELEASE_SECONDS = 20  # time for the browser to return freed memory to the system
CLIENT_COUNT = 40
MEGABITS = 10
# Clicks the figures' buttons and options repeatedly, and marks the first change of output.
_MARK_FIRST_INTERACTION = """
let [attempt, before] = [0, undefined];
const interval = setInterval(() => {
  if (!document.querySelector("[data-coursebook]")) return;
  const getOutputs = () => [...document.querySelectorAll("[data-widget] [data-output]")]
    .map((output) => output.innerHTML).join();
  before ??= getOutputs();
  const controls = document.querySelectorAll(".cb-body :is(button, [type=radio])[name]");
  if (getOutputs() === before) controls[attempt++ % controls.length].click();
  if (getOutputs() === before) return;
  performance.mark("first-move");
  clearInterval(interval);
}, 100);
"""


@cache
def build_extracted_course() -> tuple[Path, int]:
    file = WORK_DIRECTORY / "book.zip"
    subprocess.run(
        [sys.executable, "-m", "coursebook", "offline", "-o", file], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(file) as archive:
        archive.extractall(WORK_DIRECTORY / "unzipped")
        return WORK_DIRECTORY / "unzipped" / archive.namelist()[0].split("/")[
            0
        ], file.stat().st_size


def _measure_first_and_return_ms(url: str) -> tuple[float, float]:
    with open_browser() as driver:
        first = measure_python_ready_ms(driver, url)
        time.sleep(READING_SECONDS)
        return first, measure_python_ready_ms(driver, url)


def measure_file_urls() -> list[Result]:
    directory, zip_bytes = build_extracted_course()
    page = (directory / f"{CHAPTER.rstrip('/')}.html").as_uri()
    samples = []
    for _ in range(ROUNDS):
        with ThrottledHost(build_plain_pyodide_site()) as host:
            samples.append(
                (*_measure_first_and_return_ms(page), _measure_first_and_return_ms(host.url)[1])
            )
    first, later, plain_pyodide = map(median, zip(*samples, strict=True))
    peer = "stock Pyodide's return visit"
    return [
        Result("From a folder, first page", first, "ms", peer, plain_pyodide, required=1),
        Result("From a folder, later pages", later, "ms", peer, plain_pyodide, required=1),
        Result("The zip", zip_bytes / 1e6, "MB", required=20),
    ]


def _simulate_client(url: str, paths: list[str]) -> None:
    """Fetch `paths` in a browser's order: the page, its resources in parallel, the runtime."""

    def fetch_path(path: str) -> None:
        with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
            connection.request("GET", quote(path))
            connection.getresponse().read()

    runtime = [path for path in paths if ".bin" in path or "-worker." in path]
    with ThreadPoolExecutor(6) as connections:
        for stage in (paths[:1], [path for path in paths[1:] if path not in runtime], runtime):
            list(connections.map(fetch_path, stage))


def measure_classroom() -> list[Result]:
    """Time one real browser while simulated clients load the same page simultaneously."""
    directory, page = build_extracted_course()[0], f"{CHAPTER.rstrip('/')}.html"
    with StaticHost(directory) as unthrottled_host, open_browser() as driver:
        measure_python_ready_ms(driver, unthrottled_host.url + page)
        paths = list(dict.fromkeys(unthrottled_host.requests))
    with (
        ThrottledHost(directory, MEGABITS, latency_ms=5) as host,
        open_browser() as driver,
        ThreadPoolExecutor(CLIENT_COUNT - 1) as executor,
    ):
        driver.execute_cdp_cmd(
            "Page.addScriptToEvaluateOnNewDocument", {"source": _MARK_FIRST_INTERACTION}
        )
        futures = [
            executor.submit(_simulate_client, host.url, paths) for _ in range(CLIENT_COUNT - 1)
        ]
        driver.get(host.url + page)
        python_seconds, interaction_seconds = (
            wait_for_mark_ms(driver, name) / 1000 for name in ("python-ready", "first-move")
        )
        get_paint_time = (
            "return performance.getEntriesByName('first-contentful-paint')[0].startTime"
        )
        paint_seconds = driver.execute_script(get_paint_time) / 1000
        for future in futures:
            future.result()
    scenario = f"{CLIENT_COUNT} clients on {MEGABITS} Mbit/s"
    return [
        Result(f"{scenario}: text", paint_seconds, "s", "Python", python_seconds, required=2),
        Result(
            f"{scenario}: first move answered",
            interaction_seconds,
            "s",
            "Python",
            python_seconds,
            required=2,
        ),
    ]


def _measure_tab_megabytes(driver: Any) -> float:
    """Return the memory of the largest renderer process: the book's tab, including its workers."""
    time.sleep(MEMORY_RELEASE_SECONDS)
    for _ in range(2):
        driver.execute_cdp_cmd("HeapProfiler.collectGarbage", {})
        time.sleep(1)
    renderers = [
        process
        for process in list_browser_processes(driver)
        if "--type=renderer" in " ".join(process.cmdline())
    ]
    return max(float(process.memory_full_info().uss) for process in renderers) / 1e6


def measure_navigation_memory() -> list[Result]:
    chapters = sorted(path.name for path in (build_course_site() / "en").glob("[0-9][0-9]-*"))
    megabytes = {}
    with StaticHost(build_course_site()) as host, open_browser() as driver:
        page_driver = PageDriver(driver)
        page_driver.open_page(f"{host.url}en/{chapters[0]}/")
        page_driver.execute_script("window.isSameDocument = true")
        for navigation_count in range(1, 51):
            link = f'.md-nav a[href$="{chapters[navigation_count % len(chapters)]}/"]'
            page_driver.execute_script("document.querySelector('article').classList.add('left')")
            page_driver.execute_script("document.querySelector(arguments[0]).click()", link)
            page_driver.wait_for_element("article:not(.left)")
            page_driver.wait_for_figures()
            if navigation_count in (5, 50):
                megabytes[navigation_count] = _measure_tab_megabytes(driver)
        if not page_driver.execute_script("return window.isSameDocument"):
            raise RuntimeError("a change of page reloaded the document, which frees everything")
    label = "The tab's memory after 50 page changes"
    return [Result(label, megabytes[50], "MB", "after 5", megabytes[5], "its cost", required=1.2)]


def run_benchmark() -> list[Result]:
    return [*measure_file_urls(), *measure_classroom(), *measure_navigation_memory()]
