"""Invariants of every figure in the course, in any state."""

import gettext
import re

import pytest

from coursebook.i18n.extraction import has_words
from pysim.kit.controls.actions import Entry
from pysim.kit.controls.base import ControlValueError
from pysim.kit.controls.texts import Text
from pysim.kit.i18n import use_language
from tests.support.course import CATALOGS, EDITIONS, ROOT, list_figures, load_figures
from tests.support.states import MARKUP, TEXTS, generate_random_states, list_fields, make_state

SYLLABUS = """compaction-cost whiteboard-cost
three-memories whiteboard overflow long-input compaction source-check kv-cache
effective-length lost-in-the-middle bm25 dense-retrieval memgpt memory-stream forgetting-curve
loftus summary-drift telegraph gist-mask kv-eviction optical memory-transfer shared-memory spectrum
arena"""
LONG_TEXT_LENGTH = 100_000
LONG_TEXTS = [
    "x" * LONG_TEXT_LENGTH,
    " " * LONG_TEXT_LENGTH,
    "1, " * (LONG_TEXT_LENGTH // 3),
    "- a\n" * (LONG_TEXT_LENGTH // 4),
    "".join(chr(0x4E00 + n * 7919 % 20000) for n in range(LONG_TEXT_LENGTH)),
    "".join(f"Word{n} is number {n}. " for n in range(LONG_TEXT_LENGTH))[:LONG_TEXT_LENGTH],
]
FIGURES_BY_WIDGET = {placed.figure.widget.name: placed for placed in list_figures("en")}


@pytest.fixture(params=EDITIONS)
def language(request):
    return request.param


@pytest.fixture(params=FIGURES_BY_WIDGET)
def placed(request, language):
    english = FIGURES_BY_WIDGET[request.param]
    return load_figures(language, english.chapter)[english.figure.id]


def test_every_syllabus_widget_appears_in_a_chapter():
    assert set(SYLLABUS.split()) <= set(FIGURES_BY_WIDGET)


def test_published_or_measured_figure_has_source(placed):
    widget = placed.figure.widget
    assert widget.source or widget.basis in ("computed", "illustrative")


def test_render_is_deterministic_and_escapes_text(placed):
    states = generate_random_states(placed, 40)
    rendered = [placed.render_html(state) for state in states]
    assert not any(MARKUP in html for html in rendered)
    assert [placed.render_html(state) for state in states[:10]] == rendered[:10]


def test_text_input_accepts_any_text_or_reports_its_limit(placed):
    with placed.use_language():
        text_fields = [
            entry for entry in list_fields(placed.figure) if isinstance(entry[2], Text | Entry)
        ]
    unique_fields = {id(field): (key, action, field) for key, action, field in text_fields}
    for key, action, field in unique_fields.values():
        for text in [*TEXTS, *(LONG_TEXTS if placed.language != "zh-Hans" else [])]:
            try:
                assert (
                    len(placed.render_html(make_state(key, action, text))) < 10 * LONG_TEXT_LENGTH
                )
            except ControlValueError as error:
                assert len(text) > field.limit
                assert f"{field.limit:,}" in str(error)


class MissingMessageRecorder(gettext.NullTranslations):
    def __init__(self, catalog):
        super().__init__()
        self.catalog, self.messages = catalog, set()

    def gettext(self, message):
        self.messages.update({message} - self.catalog.messages.keys())
        return self.catalog.translations.gettext(message)

    def ngettext(self, singular, plural, count):
        self.gettext(singular)
        return self.catalog.translations.ngettext(singular, plural, count)


@pytest.mark.parametrize("language", EDITIONS[1:])
def test_every_rendered_message_is_translated(placed):
    recorder = MissingMessageRecorder(CATALOGS.get_catalog(placed.language))
    for state in generate_random_states(placed, 15):
        with use_language(placed.language, recorder):
            placed.figure.render(state)
    # Text from an edition's own data files needs no catalog.
    data = "".join(file.read_text("utf-8") for file in (ROOT / "pysim/data").glob("*.json"))
    english = {
        message for message in recorder.messages if not re.search("[\u4e00-\u9fff]", message)
    }
    assert not {message for message in english if has_words(message) and f'"{message}"' not in data}
