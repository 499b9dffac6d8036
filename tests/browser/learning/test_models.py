"""Editing the model behind a figure."""

import pytest

from tests.support.course import ROOT
from tests.support.learning import GROWTH, VIEWS

TRIPLING_MODEL = GROWTH.replace("2", "3")


@pytest.fixture
def models(learner, host):
    learner.open_page(host.url + "models/")
    learner.press_button("#owner", "edit")
    learner.wait_for_element("#owner .cm-content")
    return learner


def run_edit(learner, code):
    learner.set_code("#owner", code)
    learner.press_button("#owner .cb-model", "run")
    learner.wait_until(lambda: "Starting" not in learner.get_text("#owner .cb-model .cb-result"))
    learner.wait_for_figures()


def get_sizes(learner):
    return [learner.get_output(name).removeprefix("Size").strip() for name in ("owner", "sharer")]


def test_edited_model_affects_only_its_figure_until_reset(models):
    assert models.get_code("#owner") == GROWTH
    run_edit(models, TRIPLING_MODEL)
    assert get_sizes(models) == ["27", "8"] and models.is_visible("#owner .cb-edited")
    models.fill_control("#owner [name=length]", 4)
    assert get_sizes(models) == ["81", "16"]
    models.press_button("#owner .cb-model", "reset")
    models.wait_until(lambda: get_sizes(models) == ["16", "16"])
    assert models.get_code("#owner") == GROWTH and not models.is_visible("#owner .cb-edited")
    models.press_button("#owner", "back")
    assert models.get_code("#owner") == TRIPLING_MODEL
    assert not models.get_console_errors()


def test_sanitizer_load_failure_is_reported_and_next_run_succeeds(models):
    models.driver.execute_cdp_cmd("Network.enable", {})
    models.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/sanitize.*.js"]})
    run_edit(models, TRIPLING_MODEL)
    models.wait_until(lambda: "could not be loaded" in models.get_text("#owner .cb-said"))
    assert get_sizes(models) == ["8", "8"]
    models.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})
    models.press_button("#owner .cb-model", "run")
    models.wait_until(lambda: get_sizes(models) == ["27", "8"])


def test_figure_reset_restores_original_model_and_retains_draft(models):
    run_edit(models, TRIPLING_MODEL)
    models.fill_control("#owner [name=length]", 4)
    models.press_button("#owner .cb-foot", "reset")
    models.wait_until(lambda: get_sizes(models) == ["8", "8"])
    assert models.get_code("#owner") == TRIPLING_MODEL


def test_model_error_shows_user_line_and_figure_still_works(models):
    run_edit(models, "print('hello')\n" + GROWTH.replace("RATE**steps", "steps / 0"))
    output = models.get_cell_output("#owner")
    assert output.startswith("hello") and 'growth.py", line 6' in output and "pysim" not in output
    assert output.endswith("division by zero")
    models.fill_control("#owner [name=length]", 4)
    assert get_sizes(models) == ["16", "16"] and not models.is_visible("#owner .cb-edited")
    run_edit(models, GROWTH.replace("=", "＝"))
    assert "FULLWIDTH EQUALS SIGN" in models.get_cell_output("#owner")


def save_edit(learner, host, code, base):
    """Store `code` as an edit that was made when the author's file contained `base`."""
    learner.set_code("#owner", code)
    learner.execute_script(
        """const key = Object.keys(localStorage).find((item) => item.includes("growth.py"));
        const saved = JSON.parse(localStorage[key]);
        saved.entry.bases.en = arguments[0];
        localStorage[key] = JSON.stringify(saved);""",
        base,
    )
    learner.open_page(host.url + "models/")
    learner.press_button("#owner", "edit")
    learner.wait_for_element("#owner .cm-content")


def test_edit_of_older_file_runs_if_compatible(models, host):
    save_edit(models, host, TRIPLING_MODEL, "# older\n" + GROWTH)
    models.press_button("#owner .cb-model", "run")
    models.wait_until(lambda: get_sizes(models) == ["27", "8"])
    assert models.get_cell_output("#owner") == ""


def test_incompatible_edit_is_reported_with_recovery_options(models, host):
    edited_code = TRIPLING_MODEL.replace("grown", "size")
    save_edit(models, host, edited_code, GROWTH.replace("grown", "size"))
    models.press_button("#owner .cb-model", "run")
    models.wait_until(
        lambda: "The author has changed growth.py" in models.get_cell_output("#owner")
    )
    assert "cannot import name 'grown'" in models.get_cell_output("#owner")
    assert models.is_visible("#owner [name=take]")
    models.press_button("#owner", "keep")
    models.press_button("#owner .cb-model", "run")
    models.wait_until(
        lambda: "your version of growth.py may not fit" in models.get_cell_output("#owner")
    )
    models.press_button("#owner .cb-model", "reset")
    models.find_element("#owner .cb-files option:first-child").click()
    models.press_button("#owner", "back")
    assert models.get_code("#owner") == edited_code


def test_infinite_loop_in_model_does_not_block_other_figures(models):
    run_edit(models, GROWTH.replace("    return", "    while steps == 5: pass\n    return 1 +"))
    models.execute_script(
        """const slider = document.querySelector("#owner [name=length]");
        slider.value = 5;
        slider.dispatchEvent(new Event("input", {bubbles: true}));"""
    )
    models.wait_until(lambda: get_sizes(models) == ["9", "32"])
    models.press_button("#owner", "stop")
    models.wait_until(lambda: "out of date" in models.get_notice("owner"))
    models.fill_control("#owner [name=length]", 6)
    assert (get_sizes(models), models.get_notice("owner")) == (["65", "64"], "")


def test_widget_file_edit_can_add_control(models):
    models.find_element("#owner .cb-files option:last-child").click()
    models.wait_until(lambda: len(models.find_elements("#owner .cm-content")) == 2)
    edited = VIEWS.replace("start=3)", "start=3), more=slider('More', 0, 9)")
    run_edit(models, edited.replace("grown(length)", "grown(length) + more"))
    models.fill_control("#owner [name=more]", 2)
    assert get_sizes(models) == ["10", "8"]
    models.press_button("#owner .cb-model", "reset")
    models.wait_until(lambda: not models.has_element("#owner [name=more]"))
    models.press_button("#owner", "share")
    models.wait_until(lambda: "ink" in models.get_notice("owner"))
    models.open_page(models.find_element("#owner .cb-link").get_property("value"))
    assert models.get_notice("owner") == ""


def test_saved_edit_does_not_run_on_link_or_reload(models):
    run_edit(models, TRIPLING_MODEL)
    models.fill_control("#owner [name=length]", 4)
    models.press_button("#owner", "share")
    models.wait_until(lambda: "ink" in models.get_notice("owner"))
    models.open_page(models.find_element("#owner .cb-link").get_property("value"))
    assert get_sizes(models) == ["16", "16"]
    models.press_button("#owner", "edit")
    models.wait_for_element("#owner .cm-content")
    assert models.get_code("#owner") == TRIPLING_MODEL and get_sizes(models) == ["16", "16"]


def test_open_editor_with_error_has_no_axe_violations(models):
    run_edit(models, TRIPLING_MODEL)
    run_edit(models, "1 / 0")
    models.execute_script((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    models.driver.set_script_timeout(120)
    violations = models.driver.execute_async_script(
        "axe.run('#owner').then(({violations}) => arguments[0](violations.map(({id}) => id)))"
    )
    assert not violations
