"""Invalid links, an author's own `data-coursebook` attribute, and images in user code's output."""

import pytest

from tests.support.books import build_book
from tests.support.figures_book import click_and_wait, make_state_link
from tests.support.learning import LearningPageDriver
from tests.support.static_host import StaticHost

LONG_TEXT = "A long note. " * 10
PAGE = """
# Home

<div data-coursebook="mine">An author's element</div>

```python mode="widget" id="notes"
from pysim.kit import el, slider, text, widget

@widget("Notes")
def notes(memo=text("Memo", lines=3, limit=200), size=slider("Size", 1, 9)):
    return el("p", f"{len(memo)} {size}", el("img", src="dot.svg", alt=""))
```

```python mode="run" id="pictures"
print(1)
```
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>'


@pytest.fixture(scope="session")
def site(cached_directory):
    files = {"docs/index.md": PAGE, "docs/dot.svg": SVG}
    return cached_directory("robustness", lambda directory: build_book(directory, files)) / "site"


@pytest.fixture
def page(page_driver, site):
    with StaticHost(site, "/book/") as host:
        page = LearningPageDriver(page_driver.driver)
        page.open_page(host.url)
        yield page


def wait_for_images(page, selector, expected_count):
    """Wait until `selector` contains `expected_count` images, and all of them have loaded."""
    script = "return [...document.querySelectorAll(arguments[0])].map((img) => img.naturalWidth)"
    page.wait_until(lambda: page.execute_script(script, f"{selector} img") == [4] * expected_count)


def test_page_mounts_when_author_element_has_payload_attribute(page):
    assert page.get_status("notes") == "live"
    assert page.has_element("#pictures ~ .cb-work")
    assert not page.get_console_errors()


def test_undo_restores_state_and_text_stays_saved_after_invalid_link(page):
    page.fill_control("#notes textarea", LONG_TEXT)
    page.fill_control("#notes [name=size]", 5)
    read_storage = "return Object.values(localStorage).join()"
    page.wait_until(lambda: LONG_TEXT in page.execute_script(read_storage))
    invalid_states = [{"gone": {}}, {"notes": {"colour": 1}}, {"notes": {"size": "large"}}]
    links = [make_state_link({"v": 1, "figures": figures}) for figures in invalid_states]
    for link in ["#state=AAAA", *links]:
        page.execute_script("location.hash = arguments[0]", link)
        page.wait_until(lambda: "starting state" in page.get_notice("notes"), link)
        page.wait_until(lambda: page.get_output("notes") == "0 1", link)
        assert LONG_TEXT in page.execute_script(read_storage)
        click_and_wait(page, "#notes [name=undo]")
        assert page.get_output("notes") == f"{len(LONG_TEXT)} 5"
        assert LONG_TEXT in page.execute_script(read_storage)


def test_cell_output_loads_only_book_images(page, site):
    with StaticHost(site) as other_host:
        external_url = other_host.url + "dot.svg"
        markup = (
            f"<img src=dot.svg name=body><img src='data:image/svg+xml,{SVG}'>"
            f"<img src={external_url}><img src=../dot.svg><input type=image src={external_url}>"
            f"<svg><image href='{external_url}'/></svg><p style=background:url({external_url})>a"
        )
        code = f"from pysim.kit import Html\nHtml(dangerously_trusted={markup!r})"
        page.run_code("#pictures", code)
        wait_for_images(page, "#pictures .cb-said", 2)
        assert not page.has_element("#pictures .cb-said :is(image, [name], [style], input[src])")
        assert not other_host.requests


def test_edited_figure_loads_book_image(page):
    page.press_button("#notes", "edit")
    page.wait_for_element("#notes .cm-content")
    page.set_code("#notes", page.get_code("#notes").replace("{size}", "edited"))
    page.press_button("#notes", "run")
    page.wait_until(lambda: page.get_output("notes") == "0 edited")
    wait_for_images(page, "#notes [data-output]", 1)
