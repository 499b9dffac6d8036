"""Presentation mode, SVG downloads of figures, and printing."""

import base64
import io
import json
import zlib
from xml.etree import ElementTree

import pypdf
import pytest
import zxingcpp
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from tests.support.books import QUIZ, SQUARE, build_book
from tests.support.browsers import INSECURE_HOST
from tests.support.fault_injection import add_init_script
from tests.support.static_host import StaticHost

LONG_LINE = " + ".join(f"term{number}" for number in range(40))
PAGE = f"""
# Squares

Opening words.

## Area
{SQUARE}

```python mode="widget"
from pysim.kit import *

@widget("Bars")
def bars(name=text("Name", start="<b>記憶</b> & more")):
    return bar_chart([Bar(name, [Segment(1), Segment(1, "orange", striped=True)])], maximum=4)
```

## Rest

```python
total = {LONG_LINE}
```

=== "First"

    Shown tab.

=== "Second"

    Unopened tab.

??? hint "Teacher's hint"

    Folded advice.

{QUIZ}

| Shape | Sides |
|---|---|
| Square | 4 |

```quiz
id: guess
question: Will it be long?
reveals: length
options:
  - {{text: Long, right: true, why: {"It goes on and on. " * 12}}}
  - {{text: Short, why: {"It does not stop. " * 12}}}
```

```python mode="widget"
from pysim.kit import *

@widget("Length")
def length():
    return el("p", el("b", "Mark", data_tip="A tip"), style="padding: 3rem 9rem")
```
"""


@pytest.fixture(scope="session")
def site(cached_directory):
    return (
        cached_directory(
            "presentation", lambda directory: build_book(directory, {"docs/index.md": PAGE})
        )
        / "site"
    )


@pytest.fixture
def page(page_driver, site):
    with StaticHost(site) as host:
        page_driver.emulate_desktop(1600, 900)
        page_driver.open_page(host.url.replace("127.0.0.1", INSECURE_HOST))
        yield page_driver


def start_presentation(page):
    page.click("[data-present]")
    page.wait_for_element(".cb-slide-bar")


def press_key(page, key):
    ActionChains(page.driver).send_keys(key).perform()


def test_presentation_steps_through_sections_with_enlarged_live_figures(page):
    get_width = "return square.getBoundingClientRect().width"
    normal_width = page.execute_script(get_width)
    start_presentation(page)
    assert page.find_element("article").text == "Squares\nOpening words."
    press_key(page, Keys.RIGHT)
    assert page.find_element("article").text.startswith("Area\nSquare")
    assert page.execute_script(get_width) > 1.5 * normal_width
    page.find_element("#square [name=n]").send_keys(Keys.RIGHT)
    page.wait_for_figures()
    assert page.get_output("square") == "Area 16"
    press_key(page, Keys.PAGE_DOWN)
    assert page.find_element("#bars").is_displayed()
    assert not page.find_element("#square").is_displayed()
    page.click("[name=leave]")
    assert page.execute_script(get_width) == normal_width
    assert not page.get_console_errors()


def test_slide_zooms_to_fit_and_overlay_opens_its_question(page):
    page.emulate_desktop(1024, 768)
    start_presentation(page)
    press_key(page, Keys.END)
    page.click("#length [name=guess]")
    get_zoom = "return Number(document.querySelector('article').style.zoom)"
    initial_zoom = page.execute_script(get_zoom)
    assert initial_zoom > 1.7
    page.click("#guess input")
    page.click("#guess [name=check]")
    page.wait_until(lambda: page.execute_script(get_zoom) < initial_zoom)
    stage = page.find_element(".md-content")
    page.wait_until(
        lambda: stage.get_property("scrollHeight") == stage.get_property("clientHeight")
    )

    press_key(page, Keys.PAGE_DOWN)
    page.click("#length [data-tip]")
    mark, tip = page.execute_script(
        "return ['[data-tip]', '.cb-tip'].map((css) =>"
        "document.querySelector(`#length ${css}`).getBoundingClientRect().toJSON())"
    )
    assert 0 < mark["top"] - tip["bottom"] < 20
    assert abs(mark["left"] + mark["right"] - tip["left"] - tip["right"]) < 6


def test_clicker_keys_change_slide_without_triggering_theme_shortcuts(page):
    page.execute_script("addEventListener('keydown', ({key}) => { window.lastThemeKey = key; })")
    start_presentation(page)
    press_key(page, " ")
    assert page.get_text(".cb-slide-section") == "Area"
    press_key(page, ".")
    assert page.execute_script("return window.lastThemeKey") is None
    page.wait_until(lambda: page.execute_script("return Boolean(document.fullscreenElement)"))
    # In full screen, Escape exits without sending a key event to the page.
    page.execute_script("document.exitFullscreen()")
    page.wait_until(lambda: not page.has_element(".cb-slide-bar"))
    assert not page.has_element("article [class='']")


def test_qr_code_opens_current_figure_state(page):
    start_presentation(page)
    press_key(page, Keys.RIGHT)
    page.click("[name=qr]")
    page.wait_for_element(".cb-qr svg")
    initial_link = page.find_element(".cb-qr").get_attribute("data-link")
    page.fill_control("#square [name=n]", 12)
    page.wait_until(lambda: page.find_element(".cb-qr").get_attribute("data-link") != initial_link)
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.driver.get_screenshot_as_png())))
    page.driver.switch_to.new_window("tab")
    page.open_page(code.text)
    assert page.get_output("square") == "Area 144"


def test_qr_code_links_to_question_while_figure_is_covered(page):
    def get_link():
        return page.find_element(".cb-qr").get_attribute("data-link") or ""

    start_presentation(page)
    press_key(page, Keys.END)
    page.click("[name=qr]")
    page.wait_until(get_link)
    assert get_link().endswith("/#guess")
    page.click("#length [name=skip]")
    page.wait_until(lambda: "#state=" in get_link())


@pytest.mark.parametrize("link_kind", ["anchor", "state"])
def test_figure_opened_by_link_stays_uncovered_after_reload(page, link_kind):
    url = page.driver.current_url
    state = json.dumps({"v": 1, "figures": {"length": {}}, "at": "length"})
    packed_state = base64.urlsafe_b64encode(zlib.compress(state.encode())).decode().rstrip("=")
    page.wait_for_element("#length[data-covered] .cb-cover")
    page.open_page(url + {"anchor": "#length", "state": f"#state={packed_state}"}[link_kind])
    page.wait_for_element("#length:not([data-covered])")
    page.open_page(url)
    page.wait_for_element(".cb-work")  # mounted after the covers
    assert not page.has_element("[data-covered]")
    assert page.find_element("#guess [name=skip]").is_displayed()


def test_arrow_key_changes_slide_after_click_and_changes_option_after_tab(page):
    start_presentation(page)
    press_key(page, Keys.END)
    press_key(page, Keys.LEFT)
    page.click("#guess .cb-option")
    press_key(page, Keys.RIGHT)
    assert page.find_element("#length").is_displayed()
    assert [option.is_selected() for option in page.find_elements("#guess input")] == [True, False]

    press_key(page, Keys.LEFT)
    page.click("#guess .cb-question")
    press_key(page, Keys.TAB)
    press_key(page, Keys.RIGHT)
    assert page.find_element("#guess").is_displayed()
    assert [option.is_selected() for option in page.find_elements("#guess input")] == [False, True]


def test_qr_code_is_omitted_for_loopback_url(page):
    page.open_page(page.driver.current_url.replace(INSECURE_HOST, "127.0.0.1"))
    start_presentation(page)
    page.click("[name=qr]")
    page.wait_until(lambda: "Phones cannot reach" in page.get_text(".cb-qr"))
    assert not page.has_element(".cb-qr svg")


def test_download_is_plain_svg_of_current_state(page, tmp_path):
    page.set_download_directory(tmp_path)
    page.fill_control("#bars [name=name]", "<b>詞元</b> & more")
    page.click("#bars [data-picture]")
    page.wait_until((tmp_path / "bars.svg").exists)
    svg = ElementTree.parse(tmp_path / "bars.svg")
    texts = [text.text for text in svg.iterfind(".//{*}text")]
    assert texts.count("<b>詞元</b> & more") == 2  # in its box, and on its bar
    assert "Undo" not in texts
    shapes = [rect for rect in svg.iterfind(".//{*}rect") if rect.get("fill") != "none"]
    solid, striped = shapes[-2:]
    assert [solid.get("fill"), striped.get("fill")[:5]] == ["#2e6bd8", "url(#"]
    assert solid.get("width") == striped.get("width")
    assert svg.find(".//{*}foreignObject") is None


def test_download_includes_pseudo_element_arrowhead(page, tmp_path):
    page.set_download_directory(tmp_path)
    rule = """#bars .cb-title::after {content: ""; position: absolute; width: 8px; height: 10px;
        background: #123456; clip-path: polygon(0 0, 100% 50%, 0 100%)}"""
    page.execute_script(
        "document.head.appendChild(document.createElement('style')).append(arguments[0])", rule
    )
    page.click("#bars [data-picture]")
    page.wait_until((tmp_path / "bars.svg").exists)
    arrowhead = ElementTree.parse(tmp_path / "bars.svg").find(".//{*}polygon[@fill='#123456']")
    x, y, *others = map(float, arrowhead.get("points").split())
    assert others == pytest.approx([x + 8, y + 5, x, y + 10])


def test_download_includes_pseudo_element_text_and_clip_path(page, tmp_path):
    page.set_download_directory(tmp_path)
    rules = """#bars .cb-title::after {content: "!" / ""; position: absolute}
        #bars .cb-title {flex: none; width: 100px; height: 20px;
        clip-path: polygon(0 0, calc(100% - 7px) 0, 100% calc(100% + 2px))}"""
    page.execute_script(
        "document.head.appendChild(document.createElement('style')).append(arguments[0])", rules
    )
    page.click("#bars [data-picture]")
    page.wait_until((tmp_path / "bars.svg").exists)
    svg = ElementTree.parse(tmp_path / "bars.svg")
    assert "!" in [text.text for text in svg.iterfind(".//{*}text")]
    x, y, *others = map(float, svg.find(".//{*}clipPath/{*}polygon").get("points").split())
    assert others == pytest.approx([x + 93, y, x + 100, y + 22])


def test_download_preserves_stroke_width_and_limit_line_order(page_driver, course_site, tmp_path):
    page_driver.set_download_directory(tmp_path)
    with StaticHost(course_site) as host:
        for name in ("ruler", "novel"):
            page_driver.open_page(f"{host.url}en/05-long-window/#{name}")
            page_driver.wait_for_element(f"#{name}:not([data-covered])")
            page_driver.execute_script(f"document.querySelector('#{name} [data-picture]').click()")
            page_driver.wait_until((tmp_path / f"{name}.svg").exists)
    chart = ElementTree.parse(tmp_path / "ruler.svg").find(".//{*}svg[@overflow='visible']")
    line_frame = chart.find(".//{*}svg[@preserveAspectRatio='none']")
    assert float(line_frame.get("viewBox").split()[3]) == pytest.approx(
        1.02 * float(chart.get("height")), abs=1
    )
    boxes = list(ElementTree.parse(tmp_path / "novel.svg").iterfind(".//{*}rect"))
    cache = [box for box in boxes if box.get("fill") == "#2e6bd8"][-1]
    assert any(box.get("stroke-width") == "3.5" for box in boxes[boxes.index(cache) :])


def get_printed_text(page):
    document = pypdf.PdfReader(io.BytesIO(base64.b64decode(page.driver.print_page())))
    return "".join("".join(sheet.extract_text().split()) for sheet in document.pages)


def test_print_includes_code_tabs_and_current_output_but_not_folded_answers(page):
    page.fill_control("#bars [name=name]", "Changed")
    printed = get_printed_text(page)
    for expected_text in ("Changed Changed", LONG_LINE, "Unopened tab", "How many sides?"):
        assert expected_text.replace(" ", "") in printed
    for hidden_text in ("Undo", "advice", "pentagon"):
        assert hidden_text not in printed


def test_print_preserves_fold_state_when_theme_listener_runs_first(page):
    # Simulates the theme's listener running first, as when the page script loads after it.
    open_all = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
    add_init_script(page, f"addEventListener('beforeprint', () => {open_all}, true)")
    page.open_page(page.driver.current_url)
    page.click("details.hint summary")
    text = get_printed_text(page)
    assert ("advice" in text, "pentagon" in text) == (True, False)


def test_print_uses_white_margins_in_dark_mode(page):
    # The browser paints the margins in `Canvas`, which follows the root's colour scheme.
    get_canvas_color = """const {style} = document.documentElement;
        style.outlineColor = "Canvas";
        return getComputedStyle(document.documentElement).outlineColor"""
    page.click("[data-md-component=palette] label:not([hidden])")
    page.wait_until(lambda: page.execute_script(get_canvas_color) != "rgb(255, 255, 255)")
    page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert page.execute_script(get_canvas_color) == "rgb(255, 255, 255)"
