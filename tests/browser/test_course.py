"""Every page of the course: mouse and keyboard operation, layout and accessibility.

Starting Python and axe-core is most of the cost, so each page is visited once for every check.
"""

import pytest
from selenium.webdriver import Keys

from tests.support.course import EDITIONS, ROOT, list_chapters, load_figures
from tests.support.fault_injection import clear_saved_work
from tests.support.page_driver import TIMEOUT_SECONDS, PageDriver
from tests.support.states import generate_extreme_states, render_transitions
from tests.support.static_host import StaticHost
from tests.support.variable_height_controls import get_variable_height_controls

DESKTOP, ZOOMED_TO_200_PERCENT, PHONE = 1280, 640, 360
PAGES = [(edition, name) for edition in (*EDITIONS, "manual") for name in list_chapters(edition)]
AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
LAYOUT_SCRIPT = (ROOT / "tests/support/layout.js").read_text("utf-8")
OFFSCREEN_RESULTS_SCRIPT = (ROOT / "tests/support/offscreen_results.js").read_text("utf-8")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
GET_AXE_VIOLATIONS = """
const [runOnly, done] = arguments;
axe.run({runOnly, resultTypes: ["violations"], preload: false}).then(({violations}) => done(
  violations.flatMap(({id, nodes}) => nodes.slice(0, 3).map(
    (node) => `${id} ${node.html.slice(0, 120)} ${node.any[0]?.message ?? ""}`))));
"""
# The axe rules whose result depends on the colour scheme or the viewport width.
VISUAL_RULES = [
    "color-contrast",
    "link-in-text-block",
    "target-size",
    "scrollable-region-focusable",
]
# Polls inside the page, which is much cheaper than polling through WebDriver.
WAIT_FOR_FIGURES = """
const done = arguments[0];
const waiting = "[data-widget][data-status=static], [data-widget][aria-busy=true]";
(function poll() {
  if (document.querySelector(waiting)) return setTimeout(poll, 20);
  for (const animation of document.getAnimations()) animation.finish();
  requestAnimationFrame(() => setTimeout(done));
})();
"""
FITS_VIEWPORT = """
const {scrollWidth, clientWidth} = document.documentElement;
const {left, right} = document.querySelector("article").getBoundingClientRect();
return scrollWidth <= clientWidth && left >= 8 && right <= clientWidth - 8;
"""
LIST_VISIBLE_FIGURES = """
return [...document.querySelectorAll("[data-widget]:has(.cb-body [name])")]
  .filter((figure) => figure.checkVisibility());
"""
# Waits for the figure's render, and returns its output and its nth operable control.
GET_NEXT_CONTROL = """
const [figure, position, done] = arguments;
const kinds = "button, [type=range], [type=radio], [type=checkbox], select";
const idle = ":disabled, [type=radio]:checked, [data-submit], [aria-pressed=true]";
(function poll() {
  if (figure.ariaBusy) return setTimeout(poll, 4);
  const controls = [...figure.querySelectorAll(`.cb-body :is(${kinds}):not(${idle})`)]
    .filter((element) => element.checkVisibility());
  const control = controls[position % controls.length];
  control.scrollIntoView({block: "center"});
  const {min, max, value, selectedIndex} = control;
  const isHigh = max ? value - min > max - value : selectedIndex > 0;
  const output = figure.querySelector("[data-output]").innerHTML;
  const {left, top, width, height} = control.getBoundingClientRect();
  const along = control.type !== "range" ? 0.5 : isHigh ? 0.05 : 0.95;
  const point = {x: left + width * along, y: top + height / 2};
  done({output, control, point, isHigh, type: control.type});
})();
"""


@pytest.fixture(scope="session")
def host(course_site):
    with StaticHost(course_site) as host:
        yield host


@pytest.fixture(scope="module")
def page_driver(chromium):
    """One tab for all pages, which avoids starting a process and compiling Python for each."""
    original_window = chromium.current_window_handle
    chromium.switch_to.new_window("tab")
    chromium.set_script_timeout(TIMEOUT_SECONDS)
    yield PageDriver(chromium)
    chromium.close()
    chromium.switch_to.window(original_window)


def open_page(page_driver, host, page):
    """Open `page` in a desktop viewport, with no saved work."""
    page_driver.get_console_errors()
    clear_saved_work(page_driver, host)
    set_viewport_width(page_driver, DESKTOP)
    page_driver.driver.get(f"{host.url}{page}/".replace("/index/", "/"))
    page_driver.driver.execute_async_script(WAIT_FOR_FIGURES)


def click_all(page_driver, selector):
    page_driver.execute_script(
        "for (const match of document.querySelectorAll(arguments[0])) match.click()", selector
    )


def set_viewport_width(page_driver, width):
    # No test reads pixels, and a low scale factor paints faster.
    emulate_device = page_driver.emulate_phone if width == PHONE else page_driver.emulate_desktop
    emulate_device(width, 800, scale_factor=0.25)


def enable_dark_theme(page_driver):
    click_all(page_driver, "[data-md-component=palette] label:not([hidden])")
    page_driver.wait_for_element("body[data-md-color-scheme=slate]")


def find_page_errors(page_driver, figures, rules):
    """Return the page's axe violations, and the layout errors of `figures` in extreme states."""
    page_driver.driver.execute_async_script(WAIT_FOR_FIGURES)
    violations = page_driver.driver.execute_async_script(GET_AXE_VIOLATIONS, rules)
    assert page_driver.execute_script(FITS_VIEWPORT)
    check_figure = "([id, ...rest]) => findLayoutErrors(document.getElementById(id), ...rest)"
    return violations + page_driver.execute_script(
        f"{LAYOUT_SCRIPT} return arguments[0].flatMap({check_figure})", figures
    )


def find_offscreen_results(page_driver, transitions):
    """Report each control that does not fit in one viewport with the output that it changes."""
    check_figure = "([id, starts]) => findOffscreenResults(document.getElementById(id), starts)"
    return page_driver.execute_script(
        f"{OFFSCREEN_RESULTS_SCRIPT} return arguments[0].flatMap({check_figure})", transitions
    )


def operate_with_mouse(page_driver, target):
    for event_type in ("mousePressed", "mouseReleased"):
        click = {"type": event_type, "button": "left", "clickCount": 1} | target["point"]
        page_driver.driver.execute_cdp_cmd("Input.dispatchMouseEvent", click)
    if target["type"] == "select-one":  # CDP mouse events cannot reach a native menu
        target["control"].send_keys(Keys.HOME if target["isHigh"] else Keys.END, Keys.ENTER)


def operate_with_keyboard(_reader, target):
    end = Keys.HOME if target["isHigh"] else Keys.END
    target["control"].send_keys(end if target["type"] in ("range", "select-one") else Keys.SPACE)


def is_figure_responsive(page_driver, figure, operate_control):
    """Return whether operating up to eight controls in turn changes the figure's output."""
    target = page_driver.driver.execute_async_script(GET_NEXT_CONTROL, figure, 0)
    initial_output = target["output"]
    for index in range(1, 9):
        operate_control(page_driver, target)
        target = page_driver.driver.execute_async_script(GET_NEXT_CONTROL, figure, index)
        if target["output"] != initial_output:
            return True
    return False


@pytest.mark.parametrize(("edition", "name"), PAGES)
def test_page_is_operable_fits_viewport_and_is_accessible(page_driver, host, edition, name):
    placed_figures = {} if edition == "manual" else load_figures(edition, name)
    figures = [
        (
            figure_id,
            [
                (*names, placed_figure.render_html(state))
                for *names, state in generate_extreme_states(placed_figure)
            ],
            get_variable_height_controls(placed_figure.figure.widget.name),
        )
        for figure_id, placed_figure in placed_figures.items()
    ]
    transitions = [
        (figure_id, render_transitions(placed_figure))
        for figure_id, placed_figure in placed_figures.items()
    ]
    open_page(page_driver, host, f"{edition}/{name}")
    click_all(page_driver, "button[name=skip]")

    for figure in page_driver.execute_script(LIST_VISIBLE_FIGURES):
        for operate_control in (operate_with_mouse, operate_with_keyboard):
            assert is_figure_responsive(page_driver, figure, operate_control), (
                figure.get_attribute("id"),
                operate_control.__name__,
            )
        page_driver.execute_script("arguments[0].querySelector('[name=reset]').click()", figure)
    page_driver.driver.execute_async_script(WAIT_FOR_FIGURES)
    assert not page_driver.has_element(
        "[data-widget]:not([data-status=live]), [data-widget] .cb-notice:not(:empty)"
    )

    page_driver.execute_script(AXE)
    assert page_driver.has_element("body[data-md-color-scheme=default]")
    errors = find_page_errors(page_driver, figures, WCAG_22_AA) + find_offscreen_results(
        page_driver, transitions
    )
    set_viewport_width(page_driver, ZOOMED_TO_200_PERCENT)
    assert page_driver.execute_script(FITS_VIEWPORT)
    enable_dark_theme(page_driver)
    set_viewport_width(page_driver, PHONE)
    phone_errors = find_page_errors(page_driver, figures, VISUAL_RULES) + find_offscreen_results(
        page_driver, transitions
    )
    errors += [f"phone: {error}" for error in phone_errors]
    assert not errors, "\n".join(errors)
    assert page_driver.get_requested_hosts() == {host.url.split("/")[2]}
    assert not page_driver.get_console_errors()


def test_expanded_components_are_accessible(page_driver, host):
    """Checks overlays, graded quizzes, a failed exercise, editors, folds, switcher and search."""
    open_page(page_driver, host, "en/06-retrieval")
    question = "[data-quiz]:not([data-reveals])"
    click_all(page_driver, f"{question} .cb-option:first-child input")
    click_all(page_driver, f"{question} [name=check], [data-exercise] [name=run]")
    click_all(page_driver, "#first-search [name=edit], article summary, .cb-editions summary")
    for selector in ("[data-covered]", "[data-exercise][data-result]", "#first-search .cm-editor"):
        page_driver.wait_for_element(selector)
    page_driver.execute_script(AXE)
    errors = find_page_errors(page_driver, [], WCAG_22_AA)
    enable_dark_theme(page_driver)
    errors += find_page_errors(page_driver, [], VISUAL_RULES)
    page_driver.click(".md-search__input")
    page_driver.find_element(".md-search__input").send_keys("cache")
    page_driver.wait_for_element(".md-search-result__list li")
    errors += find_page_errors(page_driver, [], WCAG_22_AA)
    assert not errors, "\n".join(errors)
