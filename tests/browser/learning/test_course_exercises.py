"""The course's exercises and figures, in the browser."""

import re

import pytest

from tests.support.course import DOCS, list_chapters, list_figures
from tests.support.static_host import StaticHost

CHAPTERS_WITH_EXERCISES = [
    name
    for name in list_chapters()
    if 'mode="exercise"' in (DOCS / f"en/{name}.md").read_text("utf-8")
]
LIST_CHANGED_BY_SANITIZER = """
const [figures, sanitizer, done] = arguments;
const script = Object.assign(document.createElement("script"), {src: sanitizer});
const parseHtml = (innerHTML) => Object.assign(document.createElement("div"), {innerHTML});
script.onload = () => done(Object.keys(figures).filter(
  (name) => !parseHtml(script.sanitizeHtml(figures[name])).isEqualNode(parseHtml(figures[name]))));
document.head.append(script);
"""


@pytest.fixture(scope="module")
def course_host(course_site):
    with StaticHost(course_site) as host:
        yield host


@pytest.mark.parametrize("chapter", CHAPTERS_WITH_EXERCISES)
def test_exercise_solutions_pass_in_browser(learner, course_host, chapter):
    learner.open_page(f"{course_host.url}en/{chapter}/")
    exercises = learner.find_elements("[data-exercise]")
    assert exercises
    for exercise in exercises:
        block = f"#{exercise.get_attribute('id')}"
        output = learner.run_code(block, learner.get_text(f"{block} .cb-solution code"))
        assert exercise.get_attribute("data-result") == "pass", output


def test_sanitizer_preserves_html_of_course_figures(learner, course_host, course_site):
    learner.open_page(course_host.url + "en/glossary/")
    sanitizer = next(course_site.glob("assets/coursebook/sanitize.*")).relative_to(course_site)
    figures = {
        # The sanitizer trims attribute values, which has no effect on rendering.
        f"{placed_figure.chapter} {placed_figure.figure.id}": re.sub(
            ' +"', '"', placed_figure.render_html()
        )
        for placed_figure in list_figures("en")
    }
    sanitizer_url = course_host.url + sanitizer.as_posix()
    assert not learner.driver.execute_async_script(
        LIST_CHANGED_BY_SANITIZER, figures, sanitizer_url
    )
