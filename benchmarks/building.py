"""Build time, the development server's latency after a save, and a package's import time."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple
from unittest import mock

from benchmarks.browser_session import ROOT, WORK_DIRECTORY, measure_python_ready_ms, open_browser
from benchmarks.results import Result
from tests.support.books import SQUARE, write_book
from tests.support.build_helpers import make_config, make_widget_module
from tests.support.dev_server import DevServerProcess
from tests.support.page_driver import PageDriver
from tests.support.static_host import StaticHost

MATERIAL = """\
site_name: Generated
theme: {name: material}
markdown_extensions: [admonition, pymdownx.superfences]
"""
SECTION = """
## Section {number}

Some *prose* with `code` and [a link](../0/0.md), of about the length of a sentence. {prose}

- A list
    - with another inside
- of two items

!!! note
    A note.

| a | b |
|---|---|
| 1 | 2 |

```python
def square(n):
    return n * n
```
"""
PACKAGE = "markdown-it-py==4.0.0"
TIMED_IMPORT = (
    "import time; T = time.perf_counter(); import markdown_it; T = time.perf_counter() - T"
)
# Runs the build from a small intermediate process, because a child's peak RSS starts at its
# parent's RSS.
_REPORT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_WAIT_FOR_PREVIEW = """
const done = arguments[0];
(function poll() {
  const isUpdated = performance.getEntriesByName("preview-updated").length;
  if (isUpdated && !document.querySelector("[data-widget][data-status=static]")) done(Date.now());
  else setTimeout(poll, 5);
})();
"""


class BuildCost(NamedTuple):
    seconds: float
    peak_mb: float  # of the larger of the build's two processes


def _measure_build(book: Path, tool: str = "coursebook") -> BuildCost:
    start_time = time.perf_counter()
    command = [sys.executable, "-Sc", _REPORT_PEAK, sys.executable, "-m", tool, "build"]
    peak = int(subprocess.check_output(command, cwd=book))
    peak_bytes = peak * (1 if sys.platform == "darwin" else 1024)
    return BuildCost(time.perf_counter() - start_time, peak_bytes / 1e6)


def _measure_many_pages(temporary_directory: Path) -> list[Result]:
    text = "".join(SECTION.format(number=n, prose="More words follow. " * 20) for n in range(4))
    pages = {f"docs/{n // 20}/{n % 20}.md": f"# Page {n}\n{text}" for n in range(500)}
    costs = []
    for plugins in ("search, coursebook", "search"):
        settings = {"mkdocs.yml": f"{MATERIAL}plugins: [{plugins}]"}
        costs.append(
            _measure_build(write_book(temporary_directory / plugins, pages | settings), "mkdocs")
        )
    with_plugin, plain = costs
    return [
        Result(
            "500 pages", with_plugin.seconds, "s", "Material", plain.seconds, "its cost", 1.3, 1.1
        ),
        Result(
            "Their peak memory", with_plugin.peak_mb, "MB", "Material", plain.peak_mb, "its cost"
        ),
    ]


def _measure_many_widgets(temporary_directory: Path) -> list[Result]:
    def measure_build_seconds(count: int) -> float:
        blocks = [SQUARE.replace("n * n", f"n * n + {number}") for number in range(count)]
        pages = {f"docs/{n}.md": "".join(blocks[n : n + 10]) for n in range(0, count, 10)}
        return _measure_build(write_book(temporary_directory / str(count), pages)).seconds

    few, many = measure_build_seconds(50), measure_build_seconds(500)
    return [Result("500 widgets, nothing cached", many, "s", "50", few, "its cost", required=10)]


def _measure_save_latency(book: Path) -> list[Result]:
    chapter = next(book.glob("docs/en/*whiteboard.md"))
    saves = {
        "chapter": (chapter, "\nMore.\n"),
        "model": (book / "pysim/models/whiteboard.py", "# More.\n"),
        "widget": (book / "pysim/widgets/whiteboard.py", "# More.\n"),
    }
    results = []
    with DevServerProcess(book) as preview, open_browser() as driver:
        measure_python_ready_ms(driver, f"{preview.url}en/{chapter.stem}/")
        for name, (file, appended_text) in saves.items():
            durations = []
            # The delays vary, so that some saves interrupt the full build that runs when idle.
            for delay in (0.5, 1.3, 2, 3, 0.5):
                time.sleep(delay)
                driver.execute_script("performance.clearMarks('preview-updated')")
                start_time = time.time()
                preview.save_file(file, file.read_text("utf-8") + appended_text)
                durations.append(driver.execute_async_script(_WAIT_FOR_PREVIEW) / 1000 - start_time)
            label = f"Saving a {name}, until its figures are live again"
            results.append(Result(label, median(durations), "s", required=1, goal=0.3))
    return results


def _measure_course_build(temporary_directory: Path) -> list[Result]:
    """Measure a copy of the course and of pysim, so that the saves do not modify the checkout."""
    book = temporary_directory / "course"
    for name in ("docs", "pysim"):
        shutil.copytree(ROOT / name, book / name)
    shutil.copy(ROOT / "mkdocs.yml", book)
    path = os.pathsep.join(filter(None, [str(book), os.environ.get("PYTHONPATH")]))
    with mock.patch.dict(os.environ, PYTHONPATH=path):
        uncached, cached = _measure_build(book), _measure_build(book)
        return [
            Result("This book, nothing cached", uncached.seconds, "s"),
            Result("This book, cached", cached.seconds, "s"),
            Result("Its peak memory", uncached.peak_mb, "MB"),
            *_measure_save_latency(book),
        ]


def _measure_import_ms(book: Path) -> float:
    widget = make_widget_module("timed", "f'{T * 1000:.1f}'", TIMED_IMPORT)
    page = f'```python mode="widget"\n{widget}```'
    write_book(book, {"mkdocs.yml": make_config(packages=[PACKAGE]), "docs/index.md": page})
    _measure_build(book)
    durations = []
    with StaticHost(book / "site") as host, open_browser() as driver:
        for _visit in range(5):
            measure_python_ready_ms(driver, host.url)
            # Until a control moves, the figure shows what the build's Python measured.
            page_driver = PageDriver(driver)
            page_driver.execute_script("document.querySelector('[type=range]').stepUp()")
            page_driver.fill_control(
                "[type=range]", page_driver.find_element("[type=range]").get_property("value")
            )
            output = page_driver.execute_script(
                "return document.querySelector('[data-output]').innerText"
            )
            durations.append(float(output.split()[-1]))
    return median(durations)


def _measure_precompiling(temporary_directory: Path) -> list[Result]:
    if not (python := shutil.which("python3.14")):
        print("Precompiling is not measured: it needs python3.14 on the PATH.", file=sys.stderr)
        return []
    tool_directory = WORK_DIRECTORY / "pyodide-build" / "bin"
    subprocess.run([python, "-m", "venv", tool_directory.parent], check=True)
    subprocess.run([tool_directory / "pip", "install", "-q", "pyodide-build"], check=True)
    with mock.patch.dict(os.environ, PATH=f"{tool_directory}{os.pathsep}{os.environ['PATH']}"):
        durations = [_measure_import_ms(temporary_directory / "precompiled")]
    durations.append(_measure_import_ms(temporary_directory / "source"))
    return [
        Result(f"Importing {PACKAGE}, precompiled", durations[0], "ms", "as source", durations[1])
    ]


def run_benchmark() -> list[Result]:
    with tempfile.TemporaryDirectory() as temporary_directory:
        _measure_build(
            write_book(Path(temporary_directory, "warm"), {"docs/index.md": SQUARE})
        )  # packs the runtime
        measurements = (
            _measure_many_pages,
            _measure_many_widgets,
            _measure_course_build,
            _measure_precompiling,
        )
        return [
            result
            for measurement in measurements
            for result in measurement(Path(temporary_directory))
        ]
