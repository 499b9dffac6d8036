"""Pyodide renders the same HTML as CPython, using only the files in each page's payload."""

import pytest

from tests.support.course import (
    EDITIONS,
    get_page_path,
    list_chapters_with_figures,
    load_figures,
    read_payload,
)
from tests.support.in_pyodide import run_requests_in_pyodide
from tests.support.states import generate_random_states

STATES_PER_FIGURE = 20


@pytest.mark.parametrize("language", EDITIONS)
@pytest.mark.parametrize("chapter", list_chapters_with_figures())
def test_pyodide_render_matches_cpython_render(course_site, tmp_path, language, chapter):
    payload = read_payload(get_page_path(course_site, language, chapter))
    prerendered = read_payload(get_page_path(course_site, language, chapter), "moves")
    requests, expected = [payload["dependencies"]["install"]], [{"status": "ok"}]
    for spec in (figure for group in payload["groups"] for figure in group["figures"]):
        course_figure = load_figures(language, chapter)[spec["figure"]["id"]]
        render = {"op": "render", "figure": spec["figure"], "language": language}
        random_renders = [
            (state, course_figure.render_html(state))
            for state in generate_random_states(course_figure, STATES_PER_FIGURE)
        ]
        for state, html in [*prerendered[spec["figure"]["id"]][:3], *random_renders]:
            requests.append(render | {"state": state})
            expected.append({"status": "ok", "html": html})
    assert len(requests) > STATES_PER_FIGURE
    responses = run_requests_in_pyodide(requests, tmp_path)
    for request, response, expected_response in zip(requests, responses, expected, strict=True):
        assert response == expected_response, (request.get("figure"), request.get("state"))
