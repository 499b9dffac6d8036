"""Quizzes, and the figures that they cover."""

import pytest
from selenium.webdriver import Keys

FIGURE_OUTPUT = "#hidden [data-output]"


@pytest.fixture
def quizzes(learner, host):
    learner.open_page(host.url + "quizzes/")
    return learner


def list_explanations(learner, quiz):
    return [element.text for element in learner.find_elements(f"{quiz} form .cb-why")]


def test_selected_option_shows_its_explanation_as_text(quizzes):
    assert quizzes.get_text("#single .cb-option-text") == "<class 'int'>"
    assert quizzes.answer_quiz("#single", "") is None
    assert "Choose an answer" in quizzes.get_text("#single [role=status]")
    assert quizzes.answer_quiz("#single", "B") == "fail"
    assert list_explanations(quizzes, "#single") == ["Not this one. Reason B"]
    assert "Reason B" in quizzes.get_text("#single [role=status]")
    quizzes.find_element("#single input:checked").send_keys(Keys.UP, "n", Keys.ENTER)
    assert quizzes.get_attribute("#single", "data-result") == "pass"
    assert list_explanations(quizzes, "#single") == [
        "A right answer. Reason A",
        "Not this one. Reason B",
    ]
    quizzes.press_button("#single", "reset")
    assert not list_explanations(quizzes, "#single") and not quizzes.has_element("#single :checked")


def test_retry_button_appears_only_after_quiz_is_finished(quizzes):
    retry_button = quizzes.find_element("#single [name=reset]")
    assert not retry_button.is_displayed()
    quizzes.answer_quiz("#single", "A")
    assert retry_button.is_displayed()


def test_multiple_choice_requires_exactly_the_correct_options(quizzes):
    assert quizzes.answer_quiz("#multiple", "A") == "fail"
    assert "there is more" in quizzes.get_text("#multiple [role=status]")
    assert quizzes.answer_quiz("#multiple", "BC") == "fail"
    assert quizzes.answer_quiz("#multiple", "B") == "pass"


def test_grading_works_on_machine_translated_page(quizzes):
    quizzes.execute_script(
        "for (const el of document.querySelectorAll('.cb-option-text')) el.innerText = '?'"
    )
    assert quizzes.answer_quiz("#single", "A") == "pass"


def test_numeric_quiz_accepts_equal_values_and_rejects_blank(quizzes):
    expected = {
        "#half": dict.fromkeys([" 0.50", ".5", "1/2", "０．５", "0,5", "5e-1", "0.5 KG"], "pass")
        | dict.fromkeys(["0.51", "−0.5", "5"], "fail")
        | dict.fromkeys(["", " ", "half", "1/0", "0x10", "0.5.1", "<b>"]),
        "#near": {"1,024.4": "pass", "1024.2": "pass", "1024.41": "fail", "1,024": "fail"},
    }
    submit_answer = """const quiz = document.querySelector(arguments[0]);
      quiz.querySelector("input").value = arguments[1];
      quiz.querySelector("form").requestSubmit();
      return quiz.dataset.result"""
    for quiz, answers in expected.items():
        assert {
            answer: quizzes.execute_script(submit_answer, quiz, answer) for answer in answers
        } == answers


def test_prediction_reveals_figure_and_remains_visible(quizzes):
    assert not quizzes.is_visible(FIGURE_OUTPUT) and not quizzes.is_visible("#hidden figcaption")
    assert quizzes.answer_quiz("#guess", "A") == "fail"
    for _visit in range(2):
        assert quizzes.is_visible(FIGURE_OUTPUT)
        assert quizzes.get_text("#hidden .cb-your-guess") == "Your guessSixNot quite."
        quizzes.open_page(quizzes.driver.current_url)


@pytest.mark.parametrize("block", ["#guess", "#hidden"])
def test_skipping_prediction_reveals_figure_without_layout_shift(quizzes, block):
    get_height = "return document.getElementById('hidden').offsetHeight"
    covered_height = quizzes.execute_script(get_height)
    quizzes.press_button(block, "skip")
    assert (
        quizzes.is_visible(FIGURE_OUTPUT) and quizzes.execute_script(get_height) == covered_height
    )
    assert quizzes.execute_script("return document.activeElement.id") == "hidden"


def test_missing_learning_bundle_uncovers_figures_with_same_layout(learner, host):
    get_positions = """return [...document.querySelectorAll(".cb-figure")].map(
      (item) => [item.offsetTop, item.offsetHeight])"""
    for page in ("quizzes/", "cells/"):
        learner.open_page(host.url + page)
        mounted_positions = learner.execute_script(get_positions)
        learner.driver.execute_cdp_cmd("Network.enable", {})
        learner.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/learning.*.js"]})
        learner.driver.refresh()
        learner.wait_for_figures()
        learner.wait_until(lambda: not learner.has_element("[data-covered]"))
        assert learner.execute_script(
            get_positions
        ) == mounted_positions and not learner.has_element(".cb-work")
        assert "could not be loaded" in learner.get_text(".cb-result")
        learner.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": []})


def test_link_to_figure_removes_overlay(quizzes, host):
    quizzes.click('.md-content a[href$="#hidden"]')
    quizzes.wait_until(lambda: quizzes.is_visible(FIGURE_OUTPUT))
    quizzes.press_button("#hidden", "share")
    quizzes.wait_until(lambda: "ink" in quizzes.get_notice("hidden"))
    for link in (
        quizzes.find_element(".cb-link").get_property("value"),
        host.url + "quizzes/#hidden",
    ):
        quizzes.open_page(link)
        quizzes.wait_until(lambda: quizzes.is_visible(FIGURE_OUTPUT))


def test_print_layout_removes_overlay(quizzes):
    quizzes.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert quizzes.is_visible(FIGURE_OUTPUT) and quizzes.is_visible("#guess .cb-option")
    assert not quizzes.is_visible(".cb-cover")


def test_figure_and_answers_are_readable_without_javascript(learner, host):
    learner.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    learner.driver.get(host.url + "quizzes/")
    assert learner.is_visible(FIGURE_OUTPUT) and not learner.is_visible("#guess [name=check]")
    learner.click("#guess summary")
    assert "A right answer. It doubles." in learner.find_element("#guess").text
