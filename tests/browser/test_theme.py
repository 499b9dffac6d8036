"""The page script's corrections to Material's navigation, colour scheme and storage use."""

import pytest

from tests.support.books import SQUARE, build_book
from tests.support.fault_injection import add_init_script
from tests.support.static_host import StaticHost

CONFIG = """
site_name: Test
site_url: %s
theme: {name: material}
plugins: [search, {coursebook: {editions: [{folder: en}, {folder: fr}]}}]
"""
SECTIONS = "".join(f"\n## Part {n}\n\n" + "Words.\n\n" * 40 for n in range(3))
CELL = '\n```python mode="run"\nprint(1)\n```\n'
PAGES = {
    "docs/en/index.md": "# Home\n\n[On](figure.md#part-1)\n\n| a |\n|---|\n| b |\n" + SECTIONS,
    "docs/en/figure.md": "# Figure\n" + SQUARE + SECTIONS,
    "docs/en/cell.md": "# Cell\n" + CELL + SECTIONS,
    "docs/fr/index.md": "# Accueil",
}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Serves the book at its `site_url`, so that Material finds its pages in the sitemap."""
    directory = tmp_path_factory.mktemp("theme")
    with StaticHost(directory / "site", "/book/") as static_host:
        build_book(directory, PAGES | {"mkdocs.yml": CONFIG % static_host.url})
        yield static_host


def is_scrolled_to(page_driver, anchor):
    script = f"return document.querySelector('{anchor}').getBoundingClientRect().y"
    return 0 <= page_driver.execute_script(script) < 150


@pytest.mark.parametrize("page", ["", "figure/", "cell/"])
def test_navigation_within_first_page_does_not_refetch_it(page_driver, host, page):
    def list_theme_requests():
        return page_driver.execute_script(
            """return performance.getEntriesByType("resource")
              .filter((entry) => entry.initiatorType === "xmlhttprequest").map(({name}) => name)"""
        )

    page_driver.open_page(f"{host.url}en/{page}")
    page_driver.wait_until(list_theme_requests, "the sitemap")
    page_driver.execute_script("window.first = document.querySelector('article')")
    for anchor in ("#part-1", "#part-2"):
        page_driver.click(f'.md-sidebar--secondary a[href$="{anchor}"]')
        page_driver.wait_until(lambda anchor=anchor: is_scrolled_to(page_driver, anchor))
    page_driver.driver.back()
    page_driver.wait_until(lambda: is_scrolled_to(page_driver, "#part-1"))
    page_driver.execute_script(
        "document.querySelector('a.md-nav__link--active:not([href*=\"#\"])').click()"
    )
    page_driver.wait_until(lambda: page_driver.execute_script("return scrollY") == 0)
    assert page_driver.execute_script("return first.isConnected")
    assert list_theme_requests() == [f"{host.url}en/sitemap.xml"]

    page_driver.click(".md-footer__link")
    page_driver.wait_until(lambda: page_driver.execute_script("return !first.isConnected"))
    page_driver.driver.back()
    page_driver.wait_until(
        lambda: page_driver.get_text("h1").startswith(page[:-1].title() or "Home")
    )
    assert page_driver.execute_script("return Boolean(window.first)")


def test_color_scheme_follows_system_until_reader_overrides_it(page_driver, host):
    def set_system_color_scheme(mode):
        """Wait until the page receives the change event, which can take more than one frame."""
        page_driver.execute_script(
            """window.query = matchMedia(`(prefers-color-scheme: ${arguments[0]})`);
            window.hasChanged = query.matches;
            query.onchange = () => (hasChanged = true);""",
            mode,
        )
        features = [{"name": "prefers-color-scheme", "value": mode}]
        page_driver.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        page_driver.wait_until(lambda: page_driver.execute_script("return hasChanged"))

    def is_dark():
        return page_driver.has_element("body[data-md-color-scheme=slate]")

    def toggle_color_scheme():
        page_driver.click("[data-md-component=palette] label:not([hidden])")

    set_system_color_scheme("light")
    page_driver.open_page(host.url + "en/")
    set_system_color_scheme("dark")
    assert is_dark()
    page_driver.driver.get("about:blank")
    set_system_color_scheme("light")
    page_driver.open_page(host.url + "en/")
    page_driver.wait_until(lambda: not is_dark())

    toggle_color_scheme()
    page_driver.open_page(host.url + "fr/")
    for mode in ("dark", "light"):
        set_system_color_scheme(mode)
        assert is_dark()
    toggle_color_scheme()
    set_system_color_scheme("dark")
    assert is_dark()


def test_link_to_section_of_another_page_scrolls_to_it(page_driver, host):
    page_driver.open_page(host.url + "en/")
    page_driver.click('article a[href$="figure/#part-1"]')
    page_driver.wait_until(
        lambda: page_driver.has_element("#square") and is_scrolled_to(page_driver, "#part-1")
    )
    assert page_driver.driver.current_url.endswith("figure/#part-1")


def test_link_to_section_of_missing_page_shows_host_error_page(page_driver, host, monkeypatch):
    def reject_figure_page(handler, path):
        return "figure" in path and (handler.send_reply(b"<title>Gone</title>", status=404) or True)

    monkeypatch.setattr(host, "intercept", reject_figure_page)
    page_driver.open_page(host.url + "en/")
    page_driver.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
    page_driver.click('article a[href$="figure/#part-1"]')
    page_driver.wait_until(lambda: page_driver.driver.title == "Gone")


def test_theme_works_when_storage_is_blocked(page_driver, host):
    blocked = "{get() { throw new DOMException('blocked', 'SecurityError'); }}"
    add_init_script(page_driver, f"Object.defineProperty(window, 'localStorage', {blocked})")
    page_driver.open_page(host.url + "en/")
    assert page_driver.has_element(".md-typeset__scrollwrap table")
    page_driver.click("[data-md-component=palette] label:not([hidden])")
    page_driver.wait_for_element("body[data-md-color-scheme=slate]")
