"""The navigation cache must not change Material's output."""

import re
import subprocess
import sys
from urllib.parse import urljoin

import pytest

from tests.support.books import write_book

PAGES = ["index", "a", "b", "a/c", "a/d", "e/index", "e/f", "e/g", "e/h/index", "e/h/i", "j/k"]


def build_navigation_by_url(directory, settings, plugins):
    config = f"site_name: T\n{settings}\nplugins: [{plugins}]"
    write_book(directory, {"mkdocs.yml": config} | {f"docs/{n}.md": f"# Of {n}" for n in PAGES})
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=directory, check=True)
    navigation_by_url = {}
    for page in (directory / "site").rglob("*.html"):
        url = "https://example.org/book/" + page.relative_to(directory / "site").as_posix()
        html = page.read_text("utf-8").partition("md-nav--primary")[2]
        segments = re.split(r'href="([^"]*)"', html.partition("md-sidebar--secondary")[0])
        segments[1::2] = [urljoin(url, link) for link in segments[1::2]]
        navigation_by_url[url] = segments
    return navigation_by_url


@pytest.mark.parametrize(
    ("features", "has_directory_urls"),
    [
        ("navigation.sections", True),
        ("navigation.tabs, navigation.sections, navigation.indexes", True),
        ("navigation.prune", False),
    ],
)
def test_cached_navigation_equals_material_navigation(tmp_path, features, has_directory_urls):
    settings = (
        f"theme: {{name: material, features: [{features}]}}\n"
        f"use_directory_urls: {has_directory_urls}"
    )
    cached = build_navigation_by_url(tmp_path / "ours", settings, "coursebook")
    assert len(cached) == len(PAGES) + 1
    assert all("Of j/k" in "".join(menu) or "prune" in features for menu in cached.values())
    assert cached == build_navigation_by_url(tmp_path / "plain", settings, "")
