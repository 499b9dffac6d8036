"""Saved work follows a renamed chapter or site, and the home page imports it."""

import zipfile

import pytest

from tests.browser.learning.test_saved_work import SAMPLE_EXPORT, get_progress, import_work
from tests.support.books import CONFIG, QUIZ, build_book, run_coursebook, write_book
from tests.support.learning import BOOK
from tests.support.static_host import StaticHost


@pytest.fixture(scope="session")
def renamed_site(cached_directory):
    files = {path.replace("quizzes.md", "questions.md"): text for path, text in BOOK.items()}
    return cached_directory("renamed", lambda directory: build_book(directory, files)) / "site"


def test_stored_and_imported_work_follow_renamed_chapter(learner, site, renamed_site):
    with StaticHost(site, max_age=0) as host:
        learner.open_page(host.url + "quizzes/")
        learner.answer_quiz("#single", "A")
        host.directory = renamed_site
        learner.open_page(host.url)
        learner.wait_until(lambda: get_progress(learner) == {"Quizzes": "1/5"})
        assert learner.is_visible(".cb-work [name=import]")
        assert "Results restored: 4. Code and texts restored: 3." in import_work(
            learner, SAMPLE_EXPORT
        )
        learner.wait_until(lambda: get_progress(learner) == {"Cells": "1/1", "Quizzes": "3/5"})
        learner.open_page(host.url + "questions/")
        results = [learner.get_attribute(quiz, "data-result") for quiz in ("#single", "#multiple")]
        assert results == ["pass", "pass"]


def test_work_from_another_path_is_copied_on_request(learner, site):
    with StaticHost(site, "/old/") as host:
        learner.open_page(host.url + "quizzes/")
        learner.answer_quiz("#single", "A")
        host.prefix = "/new/"
        learner.open_page(host.url.replace("/old/", "/new/") + "quizzes/")
        assert "saved under “/old/”" in learner.get_text(".cb-work-offer")
        learner.press_button(".cb-work", "accept")
        assert learner.get_attribute("#single", "data-result") == "pass"
        learner.open_page(learner.driver.current_url)
        assert learner.get_text(".cb-work-offer") == ""


def test_zip_retains_work_after_site_rename_but_not_for_different_book(learner, tmp_path):
    def open_zip(site_name, quiz):
        files = {"mkdocs.yml": CONFIG.replace("Test", site_name), "docs/index.md": quiz}
        directory = write_book(tmp_path / site_name, files)
        process = run_coursebook(directory, "offline", "-o", "book.zip")
        assert process.returncode == 0, process.stdout
        with zipfile.ZipFile(directory / "book.zip") as archive:
            archive.extractall(directory / "unzipped")
        learner.open_page(next(directory.glob("unzipped/*/index.html")).as_uri())

    open_zip("Before", QUIZ)
    learner.answer_quiz("#sides", "A")
    open_zip("After", QUIZ)
    assert learner.get_attribute("#sides", "data-result") == "pass"
    open_zip("Different", QUIZ.replace("Four", "Three"))
    assert learner.get_attribute("#sides", "data-result") is None
    assert learner.get_text(".cb-work-offer") == ""
    learner.execute_script("localStorage.clear()")  # file:// is one origin for all tests
