"""A figure's relative URLs resolve in every render, and `pick` works inside an SVG."""

import pytest
from selenium.webdriver import Keys

from tests.support.books import build_book
from tests.support.static_host import StaticHost

CHAPTER = r"""# Towns

```python mode="widget" id="map"
from pysim.kit import el, pick, slider, widget

@widget("Map")
def town_map(n=slider("Town", 0, 3)):
    towns = [
        pick("n", str(i), el("circle", cx=50 * i, cy=25, r=20), aria_label=f"Town {i}")
        for i in (1, 2, 3)
    ]
    return [
        el("svg", towns, viewBox="0 0 200 50", role="img", aria_label="Towns"),
        el("img", src="img/a.svg", srcset="img/a.svg 1x, img/a.svg 2x", alt="", data_town=n),
        el("a", "Home", href="index.md"),
    ]
```

```python mode="run" id="colors"
for code in [*range(30, 38), *range(90, 98), 1, 2, 4, 7, *range(40, 48)]:
    print(f"\033[{code}m{code:3}\033[0m", end=" ")
```
"""
IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'


@pytest.fixture(scope="module")
def map_host(tmp_path_factory):
    files = {"docs/index.md": "# Home", "docs/map.md": CHAPTER, "docs/img/a.svg": IMAGE}
    with StaticHost(build_book(tmp_path_factory.mktemp("map"), files)) as host:
        yield host


def test_svg_pick_accepts_mouse_keyboard_and_touch_and_preserves_urls(page_driver, map_host):
    page_driver.driver.get(map_host.url + "map/")
    page_driver.wait_for_element("#map[data-status=live]")
    page_driver.find_element("#map g[value='1']").click()
    page_driver.wait_for_element("#map img[data-town='1']")
    page_driver.execute_script("document.querySelector(`#map g[value='2']`).focus()")
    page_driver.driver.switch_to.active_element.send_keys(Keys.SPACE)
    page_driver.wait_for_element("#map img[data-town='2']")
    page_driver.emulate_phone()
    page_driver.tap("#map g[value='3']")
    page_driver.wait_for_element("#map img[data-town='3']")
    page_driver.wait_until(lambda: page_driver.find_element("#map img").get_property("complete"))
    assert (
        page_driver.find_element("#map img").get_property("currentSrc")
        == map_host.url + "img/a.svg"
    )
    assert page_driver.find_element("#map [data-output] a").get_property("href") == map_host.url
