"""Input to a figure's controls, and recovery from errors."""

import pytest
from selenium.webdriver import Keys

from tests.support.figures_book import click_and_wait


def test_figure_retains_output_and_recovers_after_exception(page):
    page.fill_control("#echo [type=text]", "good")
    page.fill_control("#echo [type=text]", "boom")
    assert page.get_status("echo") == "error"
    assert "ValueError: <b>no</b>" in page.get_notice("echo")
    assert page.get_output("echo").startswith("good 0")
    page.fill_control("#echo [type=text]", "better")
    assert (page.get_status("echo"), page.get_notice("echo")) == ("live", "")
    assert page.get_output("echo").startswith("better 0")


def test_python_restarts_after_widget_exits_interpreter(page):
    page.fill_control("#echo [type=text]", "die")
    assert page.get_status("echo") == "error"
    page.fill_control("#echo [type=text]", "alive")
    assert page.get_output("echo").startswith("alive")


@pytest.mark.parametrize("text", ["<img src=x onerror=alert(1)>&amp;", "👩‍👩‍👧𨋢ＡＩ２０２６"])
def test_typed_text_is_not_parsed_as_html(page, text):
    page.fill_control("#echo [type=text]", text)
    assert page.get_output("echo").startswith(text + " 0")
    assert not page.has_element("#echo img")


def test_lone_surrogate_input_renders(page):
    page.execute_script("""const box = document.querySelector("#echo [type=text]");
        box.value = "a\\ud800b"; box.dispatchEvent(new Event("input", {bubbles: true}))""")
    page.wait_for_figures()
    assert page.execute_script(
        "return /^a.b 0/u.test(echo.querySelector('[data-output]').textContent)"
    )


def test_rejected_entry_stays_in_input_with_message(page):
    draft = page.find_element("#basket [data-draft]")
    draft.send_keys("much too long", Keys.ENTER)
    page.wait_until(lambda: "up to 10 characters" in page.get_notice("basket"))
    assert draft.get_property("value") == "much too long"
    draft.send_keys(Keys.BACKSPACE * 9, Keys.ENTER)
    page.wait_until(lambda: page.get_output("basket") == "1 much kg")
    assert draft.get_property("value") == ""


def test_slow_render_preserves_focus_and_pending_input(page):
    page.click("#echo summary")
    page.fill_control("#echo [type=text]", "slow")
    slider = page.find_element("#echo [name=n]")
    slider.send_keys(Keys.RIGHT * 40)
    page.wait_for_figures()
    assert page.get_output("echo").startswith("slow 40")
    assert page.driver.switch_to.active_element == slider
    assert page.has_element("#echo details[open]")
    price = page.find_element("#till [name=price]")
    price.send_keys(Keys.END, Keys.BACKSPACE)
    for key in "2.05":
        price.send_keys(key)
        page.wait_for_figures()
    assert price.get_property("value") == "2.05"


def test_ime_composition_does_not_render_until_committed(page):
    page.click("#basket [data-draft]")
    composition = {"text": "ㄐㄧˋ", "selectionStart": 3, "selectionEnd": 3}
    page.driver.execute_cdp_cmd("Input.imeSetComposition", composition)
    page.execute_script("""document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {key: "Enter", isComposing: true, bubbles: true}))""")
    page.click("#echo [type=text]")
    page.driver.execute_cdp_cmd("Input.imeSetComposition", composition)
    page.wait_for_figures()
    assert (page.get_output("basket"), page.get_output("echo")[:4]) == ("1 kg", "hi 0")
    page.driver.execute_cdp_cmd("Input.insertText", {"text": "記"})
    page.wait_until(lambda: page.get_output("echo").startswith("hi記 0"))


def test_keys_in_figure_do_not_trigger_theme_shortcuts(page, host):
    # Enable Material's single-key shortcuts, as a site with a custom palette does.
    page.execute_script("document.body.style.setProperty('--cb-single-keys', 'on')")
    page.find_element("#basket [value=pear]").send_keys("n./sfp,")
    click_and_wait(page, "#basket [value=pear]")
    assert page.driver.current_url == host.url
    assert not page.has_element("#__search:checked")


def test_tooltip_opens_with_keyboard_and_pointer(page):
    click_and_wait(page, "#basket [value=pear]")
    click_and_wait(page, "#basket [value=apple]")
    page.find_element("#basket .cb-strip").send_keys(Keys.END)
    assert page.find_element("#basket .cb-tip").text == "Item apple"
    page.click("#basket .cb-strip > i")
    assert page.find_element("#basket .cb-tip").text == "Item pear"


def test_result_is_announced_after_input_stops(page):
    assert page.get_text("#basket .cb-announcer") == ""
    page.click("#basket [value=lb]")
    page.wait_until(lambda: page.get_text("#basket .cb-announcer") == "1 lb")


def test_figures_work_in_tabs_and_details_on_narrow_screen(page_driver, host):
    page_driver.emulate_phone(320, 700)
    page_driver.open_page(host.url + "two/")
    page_driver.tap(".tabbed-labels > :last-child")
    page_driver.tap("details.note > summary")
    click_and_wait(page_driver, "#folded [value=lb]")
    assert (page_driver.get_output("basket"), page_driver.get_output("folded")) == ("1 kg", "1 lb")
    assert page_driver.find_element("#basket [value=kg]").is_selected()
    assert min(strip.size["width"] for strip in page_driver.find_elements(".cb-strip")) > 200
    assert page_driver.execute_script("return document.documentElement.scrollWidth") == 320
