"""The input latency of the course's figures, before and after Python has started."""

import base64
import json
import random
import re
import sys
import time
import zlib
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.browser_session import (
    ROOT,
    build_course_site,
    measure_python_ready_ms,
    open_browser,
)
from benchmarks.results import Result
from benchmarks.throttled_host import ThrottledHost

CHAPTERS = [path.stem for path in sorted((ROOT / "docs" / "en").glob("[0-9]*.md"))]
INPUTS_PER_FIGURE = 40


def run_in_page(driver: Any, method_name: str, *arguments: object) -> Any:
    script = Path(__file__).with_name("in_page.js").read_text("utf-8")
    return driver.execute_script(
        f"{script}; return timings.{method_name}(...arguments)", *arguments
    )


def compute_p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _summarize_figures(
    label: str,
    by_figure: dict[str, float],
    required: float | None = None,
    goal: float | None = None,
) -> list[Result]:
    ranked = sorted(by_figure, key=lambda name: -by_figure[name])
    print(label, {name: round(by_figure[name]) for name in ranked[:8]}, file=sys.stderr)
    slowest = f"{label}, slowest of {len(ranked)} figures ({ranked[0].partition('#')[0]})"
    return [
        Result(slowest, by_figure[ranked[0]], "ms", required=required, goal=goal),
        Result(f"{label}, median figure", median(by_figure.values()), "ms"),
    ]


def measure_first_clicks() -> list[Result]:
    times: dict[str, float] = {}
    with open_browser() as driver:
        for chapter in CHAPTERS:
            # a new origin, with empty caches
            with ThrottledHost(build_course_site(), megabits=2) as host:
                driver.get(f"{host.url}en/{chapter}/")
                samples_by_figure = run_in_page(driver, "measureFirstClicks")
                times |= {
                    f"{name} {chapter}": samples[0]
                    for name, samples in samples_by_figure.items()
                    if samples
                }
    return _summarize_figures("First click at 2 Mbit/s", times, required=100, goal=50)


def measure_inputs(driver: Any, url: str) -> list[Result]:
    times: dict[str, float] = {}
    for chapter in CHAPTERS:
        measure_python_ready_ms(driver, f"{url}en/{chapter}/")
        samples_by_figure = run_in_page(driver, "measureInputs", INPUTS_PER_FIGURE)
        times |= {
            f"{name} {chapter}": compute_p95(samples)
            for name, samples in samples_by_figure.items()
            if samples
        }
    return _summarize_figures("Input to paint, p95", times, required=33, goal=16)


def measure_next_chapters(driver: Any, url: str) -> Result:
    measure_python_ready_ms(driver, f"{url}en/")
    times = []
    for _chapter in CHAPTERS:
        time.sleep(3)  # less than a reader spends on a page
        times.append(run_in_page(driver, "measureNextChapter"))
    print("Next chapter", list(map(round, times)), file=sys.stderr)
    return Result(
        "Next chapter's figures all live, slowest chapter", max(times), "ms", required=100
    )


def measure_long_history(driver: Any, url: str) -> Result:
    def measure_click_ms(action_count: int) -> float:
        log = [["size", "1000000"], *[["add", "message"], ["add", "reply"]] * (action_count // 2)]
        state = json.dumps({"v": 1, "figures": {"board": {"log": log}}}).encode()
        link = base64.urlsafe_b64encode(zlib.compress(state)).decode()
        measure_python_ready_ms(driver, f"{url}en/02-whiteboard/#state={link}")
        times = run_in_page(driver, "measureClicks", "#board [name=add][value=message]", 30)
        if notice := driver.find_element("css selector", "#board .cb-notice").text:
            raise RuntimeError(notice)
        return float(median(times))

    label = "The whiteboard after 2,000 actions"
    return Result(
        label,
        measure_click_ms(2000),
        "ms",
        "after 20",
        measure_click_ms(20),
        "its cost",
        required=3,
        goal=1.5,
    )


def measure_typing(driver: Any, url: str) -> Result:
    book = "\n".join(path.read_text("utf-8") for path in sorted(ROOT.glob("docs/en/[0-9]*.md")))
    paragraphs = re.findall(r"(?m)^[A-Z].{150,}$", book)
    library = "\n\n".join(random.Random(0).choices(paragraphs, k=600))[:100_000]
    measure_python_ready_ms(driver, f"{url}en/06-retrieval/")
    query = "what does the model lose when the window is full"
    times = run_in_page(driver, "measureTyping", "sandbox", library, query)
    label = "Typing a query over a 100,000-character library, p95"
    return Result(label, compute_p95(times), "ms", required=50, goal=16)


def run_benchmark() -> list[Result]:
    results = measure_first_clicks()
    with ThrottledHost(build_course_site()) as host, open_browser() as driver:
        results.append(measure_next_chapters(driver, host.url))
        results += measure_inputs(driver, host.url)
        results += [measure_long_history(driver, host.url), measure_typing(driver, host.url)]
    return results
