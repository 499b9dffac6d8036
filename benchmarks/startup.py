"""Time from navigation to the first Python result: a real chapter against minimal peer pages."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.browser_session import (
    build_course_site,
    iter_rounds,
    measure_python_ready_ms,
    open_browser,
)
from benchmarks.peers import (
    JUPYTERLITE_PAGE,
    build_jupyterlite_site,
    build_marimo_site,
    build_plain_pyodide_site,
    build_pyscript_site,
)
from benchmarks.results import Result
from benchmarks.throttled_host import ThrottledHost

CHAPTER = "en/06-retrieval/"
ROUNDS = 5
# A peer within this ratio of the fastest, on any type of visit, runs in the next round.
MAX_CONTENDER_RATIO = 1.15
READING_SECONDS = 3  # time for a site to fill its caches


class VisitTimes(NamedTuple):
    first_ms: float
    return_ms: float
    restart_ms: float
    runtime_bytes: float


def measure_visits(site: Path, page: str = "", runtime_path: str = "/") -> VisitTimes:
    with ThrottledHost(site) as host, tempfile.TemporaryDirectory() as profile:
        url = host.url + page
        with open_browser(Path(profile)) as driver:
            first_ms = measure_python_ready_ms(driver, url)
            runtime_bytes = sum(
                size for path, size in host.sent_bytes.items() if runtime_path in path
            )
            time.sleep(READING_SECONDS)
            return_ms = measure_python_ready_ms(driver, url)
            time.sleep(1)
        with open_browser(Path(profile)) as driver:
            return VisitTimes(
                first_ms, return_ms, measure_python_ready_ms(driver, url), runtime_bytes
            )


def _compute_medians(visits: list[VisitTimes]) -> VisitTimes:
    return VisitTimes(*map(median, zip(*visits, strict=True)))


def _select_contenders(peers: dict[str, list[VisitTimes]]) -> list[str]:
    times = {name: _compute_medians(visits)[:3] for name, visits in peers.items()}
    fastest = [min(column) for column in zip(*times.values(), strict=True)]
    return [
        name
        for name, peer_times in times.items()
        if any(
            ms <= best * MAX_CONTENDER_RATIO for ms, best in zip(peer_times, fastest, strict=True)
        )
    ]


def _build_results(coursebook_times: VisitTimes, peers: dict[str, VisitTimes]) -> Iterator[Result]:
    for column, (label, required, goal) in enumerate(
        [
            ("First visit", 2.3, 3),
            ("Return visit", 3.5, 5),
            ("Return after a browser restart", None, None),
        ]
    ):
        (best, fastest), *others = sorted(
            (peer_times[column], name) for name, peer_times in peers.items()
        )
        yield Result(
            label,
            coursebook_times[column],
            "ms",
            f"{fastest} (fastest)",
            best,
            required=required,
            goal=goal,
        )
        for ms, name in others:
            yield Result(label, coursebook_times[column], "ms", name, ms)
    megabytes = coursebook_times.runtime_bytes / 1e6
    yield Result("Runtime on the wire", megabytes, "MB", required=3.2, goal=2.5)
    for name, peer_times in peers.items():
        yield Result(
            "Runtime on the wire", megabytes, "MB", name, peer_times.runtime_bytes / 1e6, "its cost"
        )


def run_benchmark() -> list[Result]:
    sites = {
        "stock Pyodide": (build_plain_pyodide_site(), ""),
        "PyScript": (build_pyscript_site(), ""),
        "marimo": (build_marimo_site(), ""),
        "JupyterLite": (build_jupyterlite_site(), JUPYTERLITE_PAGE),
    }
    coursebook_times: list[VisitTimes] = []
    peers: dict[str, list[VisitTimes]] = {name: [] for name in sites}
    # Interleave the sites, so that drift in the machine's speed affects them equally.
    for round_index in iter_rounds(ROUNDS):
        coursebook_times.append(measure_visits(build_course_site(), CHAPTER, "/assets/coursebook/"))
        for name in _select_contenders(peers) if round_index else sites:
            peers[name].append(measure_visits(*sites[name]))
    return list(
        _build_results(
            _compute_medians(coursebook_times),
            {name: _compute_medians(samples) for name, samples in peers.items()},
        )
    )
