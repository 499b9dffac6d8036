"""Results, code and typed text survive imports, failed runs, rejections and reloads."""

import json

import pytest
from selenium.webdriver import Keys

from tests.browser.learning.test_models import TRIPLING_MODEL, get_sizes, run_edit
from tests.browser.learning.test_saved_work import SAMPLE_EXPORT, get_progress, import_work
from tests.support.books import build_book
from tests.support.fault_injection import add_init_script
from tests.support.figures_book import click_and_wait, make_state_link
from tests.support.learning import GROWTH
from tests.support.static_host import StaticHost

LONG_TEXT = "# Facts\n" + "- 喜歡 <b>tea</b>\n" * 8
MEMO = "#notes textarea"
NOTES_PAGE = """
# Text boxes

```python mode="widget" id="notes"
from pysim.kit import number, readout, slider, text, widget

@widget("Notes")
def notes(
    memo=text("Memo", lines=3, limit=200, presets={"sample": "A sample"}),
    count=number("Count", 0, 9, start=1),
    size=slider("Size", 1, 9),
):
    return readout("Length", f"{len(memo)} {count} {size}")
```

```widget
use: whiteboard
start: {size: "32000"}
```
"""


@pytest.fixture(scope="session")
def notes_site(cached_directory):
    files = {"docs/notes.md": NOTES_PAGE, "docs/index.md": "# Home"}
    return cached_directory("notes", lambda directory: build_book(directory, files)) / "site"


@pytest.fixture
def notes_url(learner, notes_site):
    with StaticHost(notes_site) as host:
        learner.open_page(host.url + "notes/")
        yield host.url + "notes/"


def get_value(learner, selector):
    return learner.find_element(selector).get_property("value")


def list_versions(learner, block):
    elements = learner.find_elements(f"{block} .cb-versions code")
    return [element.get_property("textContent") for element in elements]


def write_export(path, pages):
    path.write_text(json.dumps({"format": "coursebook-work", "version": 1, "pages": pages}))
    return path


def export_work(learner, directory):
    learner.set_download_directory(directory)
    learner.press_button(".cb-work", "export")
    return json.loads(learner.wait_until(lambda: next(directory.glob("*.json"), None)).read_bytes())


def test_passed_quiz_stays_passed_after_wrong_answer_and_older_import(learner, host, tmp_path):
    learner.open_page(host.url + "quizzes/")
    learner.answer_quiz("#single", "A")
    learner.press_button("#single", "reset")
    assert learner.answer_quiz("#single", "B") == "fail"
    failed = {"quizzes.md": {"single": {"kind": "quiz", "answer": "B", "result": "fail"}}}
    report = import_work(learner, write_export(tmp_path / "old.json", failed))
    assert report.startswith("Nothing was restored from old.json.")
    learner.open_page(host.url + "quizzes/")
    assert learner.get_attribute("#single", "data-result") == "pass"
    learner.wait_until(lambda: get_progress(learner) == {"Quizzes": "1/5"})


def test_two_imports_retain_every_version_and_can_be_undone_after_reload(cells, host, tmp_path):
    cells.set_code("#first", "mine = 1")
    import_work(cells, SAMPLE_EXPORT)
    other = {"cells.md": {"first": {"kind": "cell", "code": "other = 2"}}}
    import_work(cells, write_export(tmp_path / "other.json", other))
    assert list_versions(cells, "#first") == ['x = "記憶"', "mine = 1", "x = 0"]
    cells.open_page(host.url + "cells/")
    cells.press_button(".cb-work", "undo-import")
    assert cells.get_code("#first") == 'x = "記憶"'
    cells.press_button(".cb-work", "undo-import")
    assert cells.get_code("#first") == "mine = 1"
    assert cells.get_attribute("#double", "data-result") is None
    assert not cells.is_visible(".cb-work [name=undo-import]")
    cells.wait_until(lambda: not get_progress(cells))
    import_work(cells, SAMPLE_EXPORT)
    cells.click("#first .cb-versions summary")
    cells.click("#first .cb-versions > :last-child [name=restore-version]")
    assert cells.get_code("#first") == "x = 0"
    assert list_versions(cells, "#first") == ['x = "記憶"', "mine = 1"]


def test_exercise_stays_solved_after_failed_run_stop_and_reset(cells):
    def assert_solved():
        assert cells.get_text("#double .cb-basis") == "Solved"
        cells.wait_until(lambda: get_progress(cells) == {"Cells": "1/1"})

    cells.run_code("#double", "def double(n): return 2 * n")
    cells.run_code("#double", "def double(n): return 0")
    assert_solved()
    cells.set_code("#double", "while True: pass")
    cells.press_button("#double", "run")
    cells.press_button("#double", "stop")
    cells.wait_for_run("#double")
    assert_solved()
    cells.press_button("#double", "reset")
    cells.wait_until(lambda: cells.get_code("#double") == "def double(n): ...")
    assert_solved()
    assert cells.get_attribute("#double", "data-result") == "pass"


@pytest.mark.parametrize("is_granted", [False, True])
def test_export_reminder_shows_only_if_persistence_is_denied(learner, host, tmp_path, is_granted):
    add_init_script(
        learner,
        f"""window.persistCount = 0;
        navigator.storage.persist = async () => (persistCount++, {json.dumps(is_granted)})""",
    )
    learner.open_page(host.url + "quizzes/")
    assert learner.execute_script("return persistCount") == 0
    learner.answer_quiz("#single", "A")
    learner.answer_quiz("#multiple", "AC")
    assert learner.execute_script("return persistCount") == 1
    assert ("Export it" in learner.get_text(".cb-work-reminder")) != is_granted
    export_work(learner, tmp_path)
    assert learner.get_text(".cb-work-reminder") == ""


def test_pasted_text_is_restored_in_new_tab_exported_and_retained_after_reset(
    learner, notes_url, tmp_path
):
    learner.fill_control(MEMO, LONG_TEXT)
    learner.wait_for_element(".cb-work:not([hidden])")
    assert export_work(learner, tmp_path)["pages"]["notes.md"]["notes/#memo"]["code"] == LONG_TEXT
    learner.driver.get("about:blank")
    learner.driver.switch_to.new_window("tab")
    learner.open_page(notes_url + make_state_link({"v": 1, "figures": {"notes": {"size": 2}}}))
    learner.wait_until(lambda: list_versions(learner, "#notes") == [LONG_TEXT])
    assert get_value(learner, MEMO) == ""
    learner.open_page(notes_url)
    learner.wait_until(lambda: f"{len(LONG_TEXT)} 1" in learner.get_output("notes"))
    assert get_value(learner, MEMO) == LONG_TEXT
    click_and_wait(learner, "#notes [name=reset]")
    learner.open_page(notes_url)
    learner.wait_until(lambda: list_versions(learner, "#notes") == [LONG_TEXT])
    assert get_value(learner, MEMO) == ""
    learner.click("#notes .cb-versions summary")
    click_and_wait(learner, "#notes [name=restore-version]")
    assert (get_value(learner, MEMO), list_versions(learner, "#notes")) == (LONG_TEXT, [])
    import_work(learner, SAMPLE_EXPORT.with_name("work-version-2.json"))
    assert "# 記憶\n- tea" in [get_value(learner, MEMO), *list_versions(learner, "#notes")]
    assert not learner.get_console_errors()


def test_rejected_value_stays_in_input(learner, notes_url):
    for selector, value in ((MEMO, "x" * 201), ("#notes [name=count]", "12")):
        learner.fill_control(selector, value)
        reason = learner.get_notice("notes")
        learner.fill_control("#notes [name=size]", 5)
        assert learner.get_output("notes").endswith("0 1 5")
        assert reason and (get_value(learner, selector), learner.get_notice("notes")) == (
            value,
            reason,
        )
        click_and_wait(learner, "#notes [name=reset]")
        assert get_value(learner, selector) != value and learner.get_notice("notes") == ""

    draft = "#whiteboard [data-draft]"
    learner.click("#whiteboard .cb-fold > summary")
    for value, expected in (("白" * 40_000, "白" * 40_000), ("It fits.", "")):
        learner.fill_control(draft, value)
        learner.find_element(draft).send_keys(Keys.ENTER)
        learner.wait_for_figures()
        assert ("Refused" in learner.get_output("whiteboard")) == bool(expected)
        assert get_value(learner, draft) == expected


def test_model_status_and_link_notice_describe_the_code_that_ran(learner, host):
    def get_status():
        return learner.get_text("#owner .cb-model .cb-result")

    learner.open_page(host.url + "models/")
    learner.press_button("#owner", "edit")
    learner.wait_for_element("#owner .cm-content")
    run_edit(learner, TRIPLING_MODEL)
    assert get_status() == "The figure follows your code."
    learner.press_button("#owner", "share")
    learner.wait_until(lambda: "Your edit is left out" in learner.get_notice("owner"))
    run_edit(learner, "def broken(")
    learner.fill_control("#owner [name=length]", 4)
    assert get_status() == "The figure shows an earlier version of your code."
    run_edit(learner, GROWTH.replace("    return", "    while steps == 5: pass\n    return 1 +"))
    learner.find_element("#owner [name=length]").send_keys(Keys.RIGHT)
    learner.wait_until(lambda: get_status() == "Running…")


def test_saved_edit_is_shown_after_reload_and_runs_on_request(learner, host):
    learner.open_page(host.url + "models/")
    learner.press_button("#owner", "edit")
    learner.wait_for_element("#owner .cm-content")
    learner.set_code("#owner", TRIPLING_MODEL)
    learner.open_page(host.url + "models/")
    learner.wait_for_element("#owner .cb-saved-edit")
    assert learner.is_visible("#owner .cb-saved-edit") and not learner.has_element(
        "#sharer .cb-saved-edit"
    )
    learner.press_button("#owner", "run-edit")
    learner.wait_until(lambda: get_sizes(learner) == ["27", "8"])
    assert not learner.is_visible("#owner .cb-saved-edit")


@pytest.mark.parametrize("rejected_text", ["a" * 300, "b" * 300], ids=["appended", "replaced"])
def test_reset_after_reload_shows_initial_value_and_retains_rejected_text(
    learner, notes_url, rejected_text
):
    accepted_text = "a" * 120
    learner.fill_control(MEMO, accepted_text)
    learner.fill_control(MEMO, rejected_text)
    learner.open_page(notes_url)
    learner.wait_until(lambda: list_versions(learner, "#notes") == [rejected_text])
    assert get_value(learner, MEMO) == accepted_text
    click_and_wait(learner, "#notes [name=reset]")
    assert (get_value(learner, MEMO), learner.get_notice("notes")) == ("", "")
    assert list_versions(learner, "#notes") == [accepted_text, rejected_text]
    learner.open_page(notes_url)
    learner.wait_until(lambda: list_versions(learner, "#notes") == [accepted_text, rejected_text])
    assert get_value(learner, MEMO) == ""
