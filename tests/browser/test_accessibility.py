"""Accessibility of the page: keyboard use, screen readers, zoom and forced colours."""

import threading

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support.books import QUIZ, SQUARE, build_book
from tests.support.static_host import StaticHost

FILLER = "A line to scroll past, with [a link](two.md).\n\n" * 25
KEYS = " ".join(f"{'i' * (n % 7)} **word**{{.key .blue}}" for n in range(40))
PAGE = f"""
# One

{QUIZ}

{FILLER}
## Zebras

{KEYS}

```python
first_line = "{"long " * 30}"
```

{FILLER}
"""
# A separate page, so that the other tests do not wait for Python.
PYTHON_PAGE = f"""{PAGE}{SQUARE}
```python mode="run"
print(6 * 7)
```

```python mode="widget" id="sum"
from pysim.kit import el, readout, text, widget

@widget("Tall")
def tall(words=text("Words", start="")):
    return el("div", readout("Letters", len(words)), style="height: 30rem")
```
"""
RECORD_ANNOUNCEMENTS = """
window.announcements = [];
new MutationObserver((changes) => {
  for (const {target, addedNodes} of changes) {
    const isLive = target.closest?.("[role=status], [role=alert], [aria-live], output");
    if (isLive && addedNodes.length && target.textContent) announcements.push(target.textContent);
  }
}).observe(document, {subtree: true, childList: true});
"""
IS_FOCUS_VISIBLE = """
const done = arguments[0];
requestAnimationFrame(() => setTimeout(() => {
  const {left, top} = document.activeElement.getBoundingClientRect();
  const header = document.querySelector(".md-header");
  const isInHeader = header.contains(document.activeElement);
  done(left >= 0 && (isInHeader || top >= header.getBoundingClientRect().bottom));
}));
"""


@pytest.fixture(scope="session")
def site(cached_directory):
    files = {"docs/index.md": PAGE, "docs/two.md": "# Two", "docs/use.md": PYTHON_PAGE}
    return (
        cached_directory("accessibility", lambda directory: build_book(directory, files)) / "site"
    )


@pytest.fixture(scope="module")
def host(site):
    with StaticHost(site) as host:
        yield host


def open_page(page_driver, host, width, height, page="", *, is_phone=False, **preferences):
    (page_driver.emulate_phone if is_phone else page_driver.emulate_desktop)(width, height)
    media_features = [
        {"name": name.replace("_", "-"), "value": value} for name, value in preferences.items()
    ]
    page_driver.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": media_features})
    page_driver.driver.get(host.url + page)
    page_driver.wait_for_element(".md-code__nav")


def press_keys(page_driver, *keys):
    ActionChains(page_driver.driver).send_keys(*keys).perform()


def has_focus(page_driver, selector):
    return page_driver.execute_script(
        "return document.activeElement.matches(arguments[0])", selector
    )


def test_keyboard_operates_drawer_and_focuses_new_page_at_200_percent_zoom(page_driver, host):
    open_page(page_driver, host, 640, 400)
    press_keys(page_driver, Keys.TAB, Keys.TAB, Keys.ENTER)
    assert has_focus(page_driver, ".md-sidebar--primary .md-nav__link--active")
    press_keys(page_driver, Keys.ESCAPE)
    assert has_focus(page_driver, "[for=__drawer][aria-expanded=false]")
    page_driver.wait_until(
        lambda: not page_driver.find_element(".md-sidebar--primary").is_displayed()
    )
    press_keys(page_driver, *[Keys.TAB] * 3)
    assert has_focus(page_driver, "article *")

    page_driver.find_element(".md-header [for=__drawer]").send_keys(Keys.SPACE)
    press_keys(page_driver, Keys.TAB, Keys.ENTER)
    page_driver.wait_until(lambda: has_focus(page_driver, "h1#two"))


def test_header_does_not_obscure_focused_element(page_driver, host):
    open_page(page_driver, host, 1280, 400)
    page_driver.execute_script("[...document.querySelectorAll('article p a')].at(-1).focus()")
    for _ in range(14):
        ActionChains(page_driver.driver).key_down(Keys.SHIFT).send_keys(Keys.TAB).perform()
        assert page_driver.driver.execute_async_script(IS_FOCUS_VISIBLE)
    ActionChains(page_driver.driver).key_up(Keys.SHIFT).perform()


def test_single_key_shortcuts_are_disabled_unless_site_enables_them(page_driver, host):
    open_page(page_driver, host, 1280, 800)
    page_driver.execute_script(
        "window.shortcutKeys = []; keyboard$.subscribe(({type}) => shortcutKeys.push(type))"
    )
    press_keys(page_driver, "npsf,./x")
    assert page_driver.execute_script("return shortcutKeys") == ["x"]
    assert has_focus(page_driver, "body")
    page_driver.execute_script("document.body.style.setProperty('--cb-single-keys', 'on')")
    press_keys(page_driver, "n")
    page_driver.wait_for_element("h1#two")


def test_phone_search_restores_focus_and_scrolls_to_result_on_same_page(page_driver, host):
    open_page(page_driver, host, 360, 800, is_phone=True)
    page_driver.find_element("article p a").send_keys(Keys.CONTROL, "k")
    assert has_focus(page_driver, "[name=query]")
    press_keys(page_driver, Keys.ESCAPE)
    assert has_focus(page_driver, "article p a")

    page_driver.find_element("article p a").send_keys(Keys.CONTROL, "k")
    press_keys(page_driver, "zebras")
    page_driver.wait_for_element("body[data-md-scrolllock] .md-search-result__link")
    press_keys(page_driver, Keys.ENTER)
    page_driver.wait_until(
        lambda: page_driver.execute_script(
            "return location.hash == '#zebras' && !document.body.style.top"
        )
    )
    assert 0 < page_driver.execute_script("return zebras.getBoundingClientRect().top") < 200


def test_screen_reader_gets_names_and_one_announcement_per_drag(page_driver, host):
    page_driver.driver.execute_cdp_cmd(
        "Page.addScriptToEvaluateOnNewDocument", {"source": RECORD_ANNOUNCEMENTS}
    )
    open_page(page_driver, host, 640, 800, "use/")
    page_driver.wait_for_figures()
    tree = page_driver.driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    roles_and_names = {
        (node["role"]["value"], node["name"]["value"]) for node in tree if "name" in node
    }
    assert roles_and_names >= {
        ("heading", "Zebras"),
        ("figure", "Square"),
        ("slider", "Side"),
        ("group", "How many sides?"),
        ("radio", "A Four"),
        ("button", "Run"),
        ("button", "Navigation"),
        ("button", "Search"),
    }
    assert page_driver.execute_script("return announcements") == []
    page_driver.execute_script(
        """const slider = document.querySelector("#square [name=n]");
        for (slider.value = 4; slider.value < 9; slider.stepUp()) {
          slider.dispatchEvent(new Event("input", {bubbles: true}));
        }"""
    )
    page_driver.wait_until(lambda: page_driver.execute_script("return announcements"))
    assert page_driver.execute_script("return announcements") == ["Area 64"]


def test_slow_network_shows_loading_indicator_and_announces_only_new_result(page_driver, site):
    download_gate = threading.Event()
    page_driver.driver.execute_cdp_cmd(
        "Page.addScriptToEvaluateOnNewDocument", {"source": RECORD_ANNOUNCEMENTS}
    )
    with StaticHost(site) as slow_host:
        slow_host.intercept = lambda _handler, path: ".bin" in path and not download_gate.wait(90)
        open_page(page_driver, slow_host, 360, 400, "use/", is_phone=True)
        page_driver.wait_for_element("#sum .cb-tip")
        page_driver.find_element("#sum [name=words]").send_keys("abc")
        page_driver.execute_script("document.querySelector('#sum').scrollIntoView()")
        indicator_bottom = page_driver.execute_script(
            "return sum.querySelector('.cb-waiting').getBoundingClientRect().bottom"
        )
        assert page_driver.find_element("#sum .cb-waiting").is_displayed()
        assert indicator_bottom < 400
        # Timers fire in order, so the figure's announcement timer fires before this one.
        page_driver.driver.execute_async_script("setTimeout(arguments[0], 700)")
        download_gate.set()
        page_driver.wait_until(lambda: page_driver.execute_script("return announcements"))
    assert page_driver.execute_script("return announcements") == ["Letters 3"]


def test_page_is_usable_at_320_px_with_forced_colors_and_reduced_motion(page_driver, host):
    preferences = {"forced_colors": "active", "prefers_reduced_motion": "reduce"}
    open_page(page_driver, host, 320, 640, is_phone=True, **preferences)
    assert (
        page_driver.execute_script(
            "const root = document.documentElement; return root.scrollWidth - root.clientWidth"
        )
        == 0
    )
    get_button_style = page_driver.find_element("#sides [name=check]").value_of_css_property
    assert get_button_style("color") == page_driver.find_element(
        "#sides .cb-question"
    ).value_of_css_property("color")
    page_driver.click("#sides input")
    assert (
        page_driver.find_element("#sides :checked + *").value_of_css_property("outline-style")
        == "solid"
    )
    page_driver.click(".md-header [for=__drawer]")
    assert page_driver.execute_script("return document.getAnimations().length") == 0
    # A line break between a swatch and its word would produce two rectangles.
    count_key_rects = """return [...document.querySelectorAll('.key')]
        .map((key) => key.getClientRects().length)"""
    assert set(page_driver.execute_script(count_key_rects)) == {1}
    copy_button_rect, code_rect = (
        page_driver.find_element(".md-code__nav").rect,
        page_driver.find_element(".md-code__nav ~ code span").rect,
    )
    assert copy_button_rect["y"] + copy_button_rect["height"] <= code_rect["y"] + 1
