"""Saved work persists across pages, tabs, browser sessions and changes to the book."""

import json
import random
import re
from pathlib import Path

import pytest

from tests.support.books import build_book
from tests.support.learning import BOOK, CELLS, QUIZZES
from tests.support.static_host import StaticHost

SAMPLE_EXPORT = Path(__file__).with_name("work-version-1.json")
UNNAMED_CELL = "[data-cell][id^=cell-]:has(+ #double)"
INSERTED_CELL = (
    '```python mode="run"\nprint(sorted([3, 1, 2]))\n```\n\n```python mode="run"\ngreeting'
)


@pytest.fixture(scope="session")
def corrected_site(cached_directory):
    cells = (
        CELLS.replace("x = 6", "x = 60")
        .replace('```python mode="run" id="second"\nprint(x * 7)\n```', "")
        .replace('```python mode="run"\ngreeting', INSERTED_CELL)
        .replace("upper()", "title()")
    )
    quizzes = QUIZZES.replace("text: Other", "text: Another")
    files = BOOK | {"docs/cells.md": cells, "docs/quizzes.md": quizzes}
    return cached_directory("corrected", lambda directory: build_book(directory, files)) / "site"


def get_progress(learner):
    return learner.execute_script("""return Object.fromEntries(
      [...document.querySelectorAll(".md-nav--primary a > .cb-done")].map(
        (item) => [item.parentNode.firstElementChild.textContent.trim(), item.textContent]))""")


def list_stored_work(learner):
    return learner.execute_script(
        "return Object.entries(localStorage).filter(([key]) => / work /.test(key)).sort()"
    )


def import_work(learner, file):
    learner.execute_script("document.querySelector('.cb-work-status').textContent = ''")
    learner.find_element(".cb-work input").send_keys(str(file))
    return learner.wait_until(lambda: learner.get_text(".cb-work-status"))


def test_progress_appears_in_navigation_of_every_page(learner, host):
    learner.open_page(host.url + "quizzes/")
    for quiz, letters in {"#single": "A", "#multiple": "B", "#guess": "A"}.items():
        learner.answer_quiz(quiz, letters)
    learner.wait_until(lambda: get_progress(learner) == {"Quizzes": "2/5"})
    learner.click('.md-nav--primary a[href$="/models/"]')
    learner.wait_for_element("#owner")
    learner.wait_until(lambda: get_progress(learner) == {"Quizzes": "2/5"})
    learner.open_page(host.url)
    learner.wait_until(lambda: get_progress(learner) == {"Quizzes": "2/5"})


def test_version_1_import_restores_work_and_retains_previous_code(learner, host):
    learner.open_page(host.url + "cells/")
    learner.set_code("#first", "mine = 1")
    assert import_work(learner, SAMPLE_EXPORT) == (
        "Imported work-version-1.json. Results restored: 4. Code and texts restored: 3. "
    )
    assert learner.get_code("#first") == 'x = "記憶"'
    assert learner.get_attribute("#double", "data-result") == "pass"
    learner.wait_until(lambda: get_progress(learner) == {"Cells": "1/1", "Quizzes": "2/5"})
    learner.press_button("#first", "back")
    assert learner.get_code("#first") == "mine = 1"
    learner.open_page(host.url + "quizzes/")
    results = [
        learner.get_attribute(quiz, "data-result") for quiz in ("#multiple", "#half", "#guess")
    ]
    assert results == ["pass", "fail", "fail"]


def test_export_transfers_all_work_to_another_host(learner, host, site, tmp_path):
    learner.set_download_directory(tmp_path)
    learner.open_page(host.url + "quizzes/")
    learner.answer_quiz("#single", "A")
    learner.open_page(host.url + "cells/")
    learner.set_code("#first", "x = '</script>\t𨋢'")
    learner.press_button(".cb-work", "export")
    file = learner.wait_until(lambda: next(tmp_path.glob("*.json"), None))
    assert json.loads(file.read_bytes())["version"] == 2
    with StaticHost(site, "/elsewhere/") as other_host:
        learner.open_page(other_host.url + "cells/")
        import_work(learner, file)
        assert learner.get_code("#first") == "x = '</script>\t𨋢'"
        learner.wait_until(lambda: get_progress(learner) == {"Quizzes": "1/5"})


def test_corrupt_import_is_rejected_without_changing_storage(learner, host, tmp_path):
    learner.open_page(host.url + "cells/")
    learner.set_code("#first", "mine = 1")
    expected_storage, valid_text = list_stored_work(learner), SAMPLE_EXPORT.read_text("utf-8")
    corrupt_texts = [
        valid_text[:-40],
        "",
        "null",
        "[]",
        '{"pages": {}}',
        valid_text.replace('"3"', "3"),
    ]
    corrupt_texts += [valid_text.replace('"guess", "answer"', '"gues", "answer"')]
    corrupt_texts += [valid_text.replace('"answer": "A"', '"answre": "A"')]
    file = tmp_path / "work.json"
    for text in corrupt_texts:
        file.write_text(text, "utf-8")
        assert import_work(learner, file).startswith("work.json is damaged"), text
    file.write_text(valid_text.replace('"version": 1', '"version": 3'), "utf-8")
    assert "newer version" in import_work(learner, file)
    assert list_stored_work(learner) == expected_storage
    file.write_text(valid_text, "utf-8-sig", newline="\r\n")
    assert import_work(learner, file).startswith("Imported")


def test_malformed_import_values_are_rejected_or_shown_as_text(learner, host, tmp_path):
    markup = json.dumps("<img id=injected src=x>")
    malformed_values = [
        markup,
        markup,
        '"__proto__"',
        '"#contents"',
        '""',
        "null",
        "[]",
        "{}",
        "1e999",
    ]
    rng, valid_text, outcomes = random.Random(0), SAMPLE_EXPORT.read_text("utf-8"), set()
    strings = list(re.finditer(r'"(?:[^"\\]|\\.)*"', valid_text))
    file = tmp_path / "work.json"
    for page in ("cells/", "quizzes/"):
        learner.open_page(host.url + page)
        learner.wait_for_element(".cb-work")
        for match in rng.sample(strings, 25):
            text = (
                valid_text[: match.start()]
                + rng.choice(malformed_values)
                + valid_text[match.end() :]
            )
            file.write_text(text, "utf-8")
            outcomes.add(import_work(learner, file).split()[0])
            assert not learner.has_element("#injected"), text
    assert outcomes == {"Imported", "Nothing", "work.json"}
    assert not learner.get_console_errors()


def test_author_change_is_announced_and_retains_work(learner, site, corrected_site):
    with StaticHost(site, max_age=0) as host:
        learner.open_page(host.url + "quizzes/")
        learner.answer_quiz("#single", "A")
        learner.answer_quiz("#multiple", "AC")
        learner.open_page(host.url + "cells/")
        for block in ("#first", "#second", UNNAMED_CELL):
            learner.set_code(block, f"# my {block[:7]}")
        host.directory = corrected_site
        learner.open_page(host.url + "cells/")

        codes = [
            element.get_property("textContent")
            for element in learner.find_elements("[data-source] pre")
        ]
        assert codes[:3] == ["# my #first\n", "print(sorted([3, 1, 2]))\n", "# my [data-c\n"]
        assert "# my #second" in learner.get_text(".cb-work")
        for block in ("#first", UNNAMED_CELL):
            assert "author has changed" in learner.get_text(f"{block} .cb-draft-notice")
        learner.press_button(UNNAMED_CELL, "keep")
        learner.press_button("#first", "take")
        learner.wait_until(lambda: learner.get_code("#first").startswith("x = 60"))
        learner.open_page(host.url + "cells/")
        assert (
            not learner.has_element("[name=take]")
            and learner.get_code(UNNAMED_CELL) == "# my [data-c"
        )
        learner.press_button("#first", "back")
        assert learner.get_code("#first") == "# my #first"

        learner.open_page(host.url + "quizzes/")
        assert learner.get_attribute("#single", "data-result") is None
        assert learner.get_attribute("#multiple", "data-result") == "pass"


def test_two_tabs_synchronize_without_overwriting(learner, host):
    learner.open_page(host.url + "cells/")
    first_tab = learner.driver.current_window_handle
    learner.driver.switch_to.new_window("tab")
    learner.open_page(host.url + "cells/")
    learner.set_code("#first", "from_two = 2")
    learner.driver.switch_to.window(first_tab)
    learner.set_code("#second", "from_one = 1")
    learner.wait_until(lambda: learner.get_code("#first") == "from_two = 2")
    learner.open_page(host.url + "cells/")
    assert [learner.get_code("#first"), learner.get_code("#second")] == [
        "from_two = 2",
        "from_one = 1",
    ]


def test_concurrent_change_from_other_tab_is_retained(learner, host):
    learner.open_page(host.url + "cells/")
    learner.set_code("#first", "ours")
    key, value = next(item for item in list_stored_work(learner) if '"first"]' in item[0])
    learner.execute_script(
        "localStorage.setItem(...arguments)", key, value.replace("ours", "theirs")
    )
    learner.send_keys("!")
    assert learner.get_code("#first") == "ours!"
    learner.press_button("#first", "back")
    assert learner.get_code("#first") == "theirs"


def test_books_on_one_host_have_separate_work(learner, site):
    with StaticHost(site, "/a/") as host:
        learner.open_page(host.url + "quizzes/")
        learner.answer_quiz("#single", "A")
        host.prefix = "/b/"
        learner.open_page(host.url.replace("/a/", "/b/") + "quizzes/")
        assert learner.get_attribute("#single", "data-result") is None and not get_progress(learner)


@pytest.mark.parametrize(
    "init_script",
    [
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
    ],
    ids=["full", "blocked"],
)
def test_cell_runs_and_warns_when_storage_is_unavailable(learner, host, init_script):
    learner.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": init_script})
    learner.open_page(host.url + "cells/")
    assert learner.run_code("#first", "print(5)") == "5\n"
    assert "not saving your work" in learner.get_text("#first [role=alert]")


def test_corrupt_storage_entries_are_ignored(learner, host):
    learner.open_page(host.url + "quizzes/")
    learner.answer_quiz("#single", "A")
    for (key, _value), corrupt_value in zip(
        list_stored_work(learner), ["{", '{"version":1,"entry":7}'], strict=True
    ):
        learner.execute_script("localStorage.setItem(...arguments)", key, corrupt_value)
        learner.execute_script("localStorage.setItem(...arguments)", key + "junk", corrupt_value)
    learner.open_page(host.url + "quizzes/")
    assert learner.answer_quiz("#single", "B") == "fail" and not learner.get_console_errors()


def test_only_earlier_version_can_be_previewed_and_deleted(cells):
    cells.set_code("#first", "mine = 1")
    cells.press_button("#first", "reset")
    summary = "#first .cb-versions > summary"
    assert cells.find_element(summary).accessible_name == "Your other versions: 1"
    assert cells.find_element(summary).rect["y"] == cells.find_element("[name=back]").rect["y"]
    cells.click(summary)
    assert cells.find_element("#first .cb-versions code").text == "mine = 1"
    cells.press_button("#first", "delete-version")
    assert not cells.has_element("#first .cb-draft-notice > *")
