"""Figure state: undo, persistence across reloads, and share links."""

import json
import random

from selenium.webdriver import ActionChains

from tests.support.figures_book import click_and_wait, follow_link, make_state_link


def test_undo_reverts_drag_and_reset_as_single_steps(page):
    click_and_wait(page, "#basket [value=apple]")
    slider = page.find_element("#basket [name=size]")
    drag = ActionChains(page.driver, duration=0).move_to_element(slider).click_and_hold()
    drag.move_by_offset(30, 0).move_by_offset(slider.size["width"] // 2 - 32, 0).release().perform()
    page.wait_for_figures()
    assert page.get_output("basket") == "1 apple 9 kg"
    click_and_wait(page, "#till [name=undo]")
    assert page.get_output("basket") == "1 apple kg"
    assert slider.get_property("value") == "1"
    click_and_wait(page, "#basket [name=reset]")
    assert page.get_output("basket") == "1 kg"
    click_and_wait(page, "#basket [name=undo]")
    assert page.get_output("basket") == "1 apple kg"


def test_state_is_restored_and_undoable_after_reload(page):
    click_and_wait(page, "#basket [value=pear]")
    click_and_wait(page, "#basket [value=lb]")
    page.driver.refresh()
    page.wait_until(lambda: page.get_output("basket") == "1 pear lb")
    assert page.find_element("#basket [value=lb]").is_selected()
    page.wait_for_figures()
    click_and_wait(page, "#basket [name=undo]")
    assert page.get_output("basket") == "1 lb"


def test_share_link_restores_only_its_figure_group(page, host):
    page.fill_control("#echo [type=text]", "private")
    click_and_wait(page, "#basket [value=pear]")
    page.click("#till [name=share]")
    page.wait_until(lambda: page.get_notice("till"))
    link = page.find_element("#till .cb-link").get_property("value")
    page.driver.switch_to.new_window("tab")
    page.open_page(link)
    page.execute_script("scrollBy(0, 200)")
    assert (page.get_output("basket"), page.get_output("echo")[:4]) == ("1 pear kg", "hi 0")
    assert page.driver.current_url == host.url


def test_state_link_opens_after_landing_on_section_without_figures(page_driver, host):
    page_driver.open_page(host.url + "plain/#plain")
    follow_link(
        page_driver, host.url + make_state_link({"v": 1, "figures": {"basket": {"unit": "lb"}}})
    )
    page_driver.wait_for_element("#basket[data-status=live]")
    page_driver.wait_for_figures()
    assert page_driver.get_output("basket") == "1 lb"


def test_version_1_state_link_opens(page_driver, host):
    """Released links must remain valid, so never change this link."""
    link = (
        "#state=eJwdjEsKwyAURfdyxlJooRTeVkIGJr5aqWgwSTsI7j2a0b2c-zn4IXfDO_i96IocTHb96t"
        "ZdzB4ZBqxzGBa1hXE07Cm0mDh1WMKsyOP2rAadP7nv_rm462ppl3p1c_K0RkJetantcAsxUk9upija"
    )
    page_driver.open_page(host.url + link)
    assert (page_driver.get_output("basket"), page_driver.get_output("till")) == (
        "1 pear lb",
        "Total 2.5",
    )
    assert page_driver.get_output("echo").startswith("A long one 7")


def test_corrupt_state_link_shows_initial_state_with_notice(page, host):
    valid_link = make_state_link({"v": 1, "figures": {"basket": {"unit": "lb"}}})
    rng = random.Random(0)
    random_fragments = [
        "".join(rng.choices("abcXYZ019-_%!", k=rng.randrange(40))) for _ in range(10)
    ]
    for link in [
        valid_link[:-6],
        valid_link[:20] + "AAAA" + valid_link[24:],
        *("#state=" + text for text in random_fragments),
        *map(
            make_state_link, [None, [], {"v": 2, "figures": {}}, {"v": 1, "figures": {"basket": 3}}]
        ),
        make_state_link({"v": 1, "figures": {"gone": {}}}),
        make_state_link({"v": 1, "figures": {"basket": {"unit": "<b>"}}}),
        make_state_link({"v": 1, "figures": {"basket": {"log": 5}}}),
        make_state_link({"v": 1, "figures": {"basket": {"colour": 5}}}),
    ]:
        click_and_wait(page, "#basket [value=pear]")
        page.execute_script("location.hash = arguments[0]", link)
        page.wait_until(lambda: "starting state" in page.get_notice("basket"), link)
        page.wait_until(lambda: page.get_output("basket") == "1 kg", link)
    assert not page.get_console_errors()


def test_figure_works_with_malformed_session_storage(page):
    click_and_wait(page, "#basket [value=pear]")
    find_key = "return Object.keys(sessionStorage).find((key) => key.includes(' state '))"
    page.wait_until(lambda: page.execute_script(find_key))
    key, rng = page.execute_script(find_key), random.Random(0)
    values = [None, 5, "<img id=injected>", [], [5], [[]], [[None, {}]], {"preset": []}]
    states = [
        {name: rng.choice(values) for name in rng.sample(["log", "unit", "__proto__"], 2)}
        for _ in range(5)
    ]
    serialized_states = [json.dumps({"v": 1, "figures": {"basket": state}}) for state in states]
    for stored_value in ["{", "null", '{"v": 1, "figures": {"basket": []}}', *serialized_states]:
        # Disable setItem, or the page would overwrite the value when it unloads.
        overwrite_storage = (
            "sessionStorage.setItem(...arguments); Storage.prototype.setItem = () => {}"
        )
        page.execute_script(overwrite_storage, key, stored_value)
        page.driver.refresh()
        page.wait_for_element("#basket[data-status=live]")
        page.wait_for_figures()
        click_and_wait(page, "#basket [value=pear]")
        assert (page.get_output("basket"), page.has_element("#injected")) == ("1 pear kg", False), (
            stored_value
        )
    assert not page.get_console_errors()
