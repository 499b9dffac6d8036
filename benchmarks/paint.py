"""First paint of a chapter with figures, compared with the same Markdown in plain Material."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.browser_session import (
    ROOT,
    WORK_DIRECTORY,
    build_course_site,
    iter_rounds,
    open_browser,
    wait_for_mark_ms,
)
from benchmarks.results import Result
from benchmarks.startup import CHAPTER
from benchmarks.throttled_host import ThrottledHost

ROUNDS = 15
# With no web font, which would come from another host.
_MATERIAL = """\
site_name: Memory in Language Models
docs_dir: {docs}
theme: {{name: material, font: false}}
markdown_extensions: [admonition, attr_list, footnotes, pymdownx.details, pymdownx.superfences]
"""


def _build_plain_site() -> Path:
    """Build the English edition without the plugin. Each figure appears as a code block."""
    config_file = WORK_DIRECTORY / "material" / "mkdocs.yml"
    config_file.parent.mkdir(parents=True, exist_ok=True)
    config_file.write_text(_MATERIAL.format(docs=ROOT / "docs" / "en"), "utf-8")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q", "-f", config_file], check=True)
    return config_file.with_name("site")


def _measure_first_paint_ms(driver: Any, site: Path, page: str) -> float:
    with ThrottledHost(site) as host:  # a new origin, with empty caches
        driver.get(host.url + page)
        paint_ms = wait_for_mark_ms(driver, "first-contentful-paint", "paint")
        driver.get("about:blank")
        return paint_ms


def run_benchmark() -> list[Result]:
    pages = [(build_course_site(), CHAPTER), (_build_plain_site(), CHAPTER.removeprefix("en/"))]
    with open_browser() as driver:
        for page in pages:  # warm up: a browser's first page is always slow
            _measure_first_paint_ms(driver, *page)
        times = [
            [_measure_first_paint_ms(driver, *page) for page in pages] for _ in iter_rounds(ROUNDS)
        ]
    coursebook_ms, plain_ms = map(median, zip(*times, strict=True))
    label = "First paint of a chapter with its figures"
    return [
        Result(
            label,
            coursebook_ms,
            "ms",
            "plain Material",
            plain_ms,
            "its cost",
            required=1.2,
            goal=1.05,
        )
    ]
