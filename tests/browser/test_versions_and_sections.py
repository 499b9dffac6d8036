"""The version selector and the language switcher on a minified site deployed by mike."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.books import QUIZ, SQUARE, write_book
from tests.support.static_host import StaticHost

CONFIG = """
site_name: Test
site_url: https://example.org/book/
theme: material
extra: {version: {provider: mike}}
plugins:
  - search
  - blog
  - minify: {minify_html: true}
  - coursebook: {editions: [{folder: en}, {folder: fr}]}
"""
FILLER = "Text.\n\n" * 40
IS_AT_TOP = """const {top} = document.getElementById(arguments[0]).getBoundingClientRect();
return top >= 40 && top < 150"""


def make_chapter(*parts):
    return "".join(f"{part}\n\n{FILLER}" for part in parts)


@pytest.fixture(scope="session")
def repository(cached_directory):
    def deploy(directory):
        files = {
            "mkdocs.yml": CONFIG,
            "docs/en/long.md": make_chapter("# Long", SQUARE, "## One", QUIZ, "## Two"),
            # The translation has an additional section.
            "docs/fr/long.md": make_chapter("# Long", SQUARE, "## Un", "## Plus", QUIZ, "## Deux"),
            "docs/en/prose.md": make_chapter("# Prose", "## One", "## Two"),
            "docs/fr/prose.md": make_chapter("# Prose", "## Un", "## Été"),
        }
        for edition, title in (("en", "Hello"), ("fr", "Bonjour")):
            files[f"docs/{edition}/index.md"] = "# Home\n\n[Post](blog/posts/p.md)"
            files[f"docs/{edition}/blog/index.md"] = "# Blog"
            files[f"docs/{edition}/blog/posts/p.md"] = f"---\ndate: 2026-03-01\n---\n# {title}"
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

        def run_command(command):
            environment = os.environ | {"PATH": path}
            subprocess.run(command.split(), cwd=directory, env=environment, check=True)

        write_book(directory, files)
        run_command("git init --quiet")
        run_command("git config user.name Test")
        run_command("git config user.email test@example.org")
        run_command("git commit --quiet --allow-empty --message Initial")
        run_command("mike deploy 1.0")
        (directory / "docs/en/added.md").write_text("# Added")
        run_command("mike deploy 2.0")
        run_command("git worktree add --quiet published gh-pages")

    return cached_directory("versions", deploy)


@pytest.fixture
def host(repository):
    with StaticHost(repository / "published", prefix="/book/") as host:
        yield host


def switch_to_french(page_driver):
    page_driver.tap(".cb-editions summary")
    page_driver.wait_for_element(".cb-editions a[href*='section=']")
    page_driver.tap(".cb-editions a[lang=fr]")
    page_driver.wait_for_element("html[lang=fr]")


def test_mike_canonical_url_contains_version_and_edition(repository):
    sitemap = (repository / "published/1.0/fr/sitemap.xml").read_text("utf-8")
    assert "<loc>https://example.org/book/1.0/fr/long/</loc>" in sitemap


@pytest.mark.parametrize(("path", "expected"), [("fr/prose/", "fr/prose/"), ("fr/added/", "fr/")])
def test_version_selector_preserves_edition_and_existing_page(page_driver, host, path, expected):
    page_driver.open_page(f"{host.url}2.0/{path}")
    page_driver.wait_for_element(".md-version")
    assert page_driver.get_text(".md-version__current") == "2.0"
    assert page_driver.get_text(".md-version__list") == "2.01.0"
    assert [url for url in host.requests if "versions" in url] == ["/book/versions.json"]
    page_driver.execute_script("document.querySelector('.md-version__item:last-child a').click()")
    page_driver.wait_until(lambda: page_driver.driver.current_url == f"{host.url}1.0/{expected}")


def test_switcher_opens_translated_post_after_instant_navigation(page_driver, host):
    page_driver.open_page(f"{host.url}1.0/en/")
    page_driver.click("article p a")
    page_driver.wait_for_element("h1#hello")
    page_driver.find_element(".cb-editions summary").click()
    page_driver.wait_for_element(".cb-editions a[href*=bonjour]")
    page_driver.find_element(".cb-editions a[lang=fr]").click()
    page_driver.wait_for_element("h1#bonjour")


def test_switcher_preserves_section_with_translated_heading(page_driver, host):
    page_driver.emulate_phone()
    page_driver.open_page(f"{host.url}1.0/en/prose/")
    page_driver.execute_script("document.getElementById('two').scrollIntoView(); scrollBy(0, 300)")
    switch_to_french(page_driver)
    page_driver.wait_until(lambda: page_driver.execute_script(IS_AT_TOP, "ete"))
    assert page_driver.driver.current_url == f"{host.url}1.0/fr/prose/#ete"


def test_switcher_preserves_section_and_state_when_outlines_differ(page_driver, host):
    page_driver.emulate_phone()
    page_driver.open_page(f"{host.url}1.0/en/long/")
    page_driver.fill_control("#square [name=n]", 12)
    page_driver.execute_script("sessionStorage.clear(); Storage.prototype.setItem = () => {}")
    page_driver.execute_script("document.getElementById('two').scrollIntoView()")
    switch_to_french(page_driver)
    page_driver.wait_until(lambda: page_driver.get_output("square") == "Area 144")
    page_driver.wait_until(lambda: page_driver.execute_script(IS_AT_TOP, "deux"))
