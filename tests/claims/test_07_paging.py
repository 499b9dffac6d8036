import pytest

from pysim.kit import _
from pysim.models import memgpt
from pysim.models import memgpt_dinner as dinner
from pysim.widgets.memgpt import DINNER, EVENT_MESSAGES


@pytest.fixture
def dinner_figure(figure):
    placed = figure("07-paging", "dinner")
    with placed.use_language():
        yield placed


@pytest.fixture
def play_figure(figure):
    placed = figure("07-paging", "your-turn")
    with placed.use_language():
        yield placed


def run_script(step, saved=dinner.SAVED):
    return dinner.run(dinner.SCRIPT[:step], DINNER.json()["texts"], saved)


def get_text(name):
    return DINNER.json()["texts"][name]


def has_answer_count(play_figure, count, **saved):
    expected = _("Questions answered: {right} of {asked}.", right=count, asked=4)
    return expected in play_figure.render_text({"later": True, **saved})


def find_answer_sources(saved):
    memory, _events = run_script(9, saved)
    return {
        topic: dinner.look_up(memory, DINNER.json()["texts"], topic)[0] for topic in dinner.ASKED
    }


def test_figure_starts_after_five_exchanges(dinner_figure):
    assert "600 / 1,000" in dinner_figure.render_text()
    assert len(run_script(dinner_figure.parse_arguments()["step"])[0].queue) == 10


@pytest.mark.parametrize(
    ("step", "event"),
    [(6, "warning"), (7, "save"), (9, "flush"), (11, "replace"), (13, "search"), (15, "flush")],
)
def test_each_step_announces_its_event(dinner_figure, step, event):
    assert f"data-announce>{_(EVENT_MESSAGES[event])}<" in dinner_figure.render_html({"step": step})


def test_first_flush_evicts_560_of_1070_tokens_and_leaves_570(dinner_figure):
    before, flushed = run_script(8)[0], run_script(9)[0]
    assert before.used() + sum(dinner.SCRIPT[8][2:]) == 1070
    assert sum(message.tokens for message in before.queue if message not in flushed.queue) == 560
    assert flushed.summary.tokens == 60
    assert "570 / 1,000" in dinner_figure.render_text({"step": 9})
    assert all(number in dinner_figure.prose for number in ("1,070", "560", "570"))


def test_date_is_outside_window_until_search(dinner_figure):
    assert not any("14" in message.text for message in run_script(12)[0].window())
    assert run_script(13)[0].queue[-1][:2] == ("result", get_text("date.note"))


def test_invitation_is_largest_message(dinner_figure):
    largest = max(run_script(15)[0].recall, key=lambda message: message.tokens)
    assert run_script(15)[0].queue == [largest] == [("reply", get_text("invitation.reply"), 280)]
    assert "280" in dinner_figure.prose


def test_strip_aria_label_lists_contents(dinner_figure):
    sizes = {"Instructions": 150, "User": 200, "Reply": 250}
    expected = [
        _("{kind}, {size} tokens. {text}", kind=_(kind), size=size, text="")
        for kind, size in sizes.items()
    ]
    assert f'aria-label="{"".join(expected).strip()}"' in dinner_figure.render_html()


def test_recall_storage_outlines_queued_messages(dinner_figure):
    assert _(
        "{all} messages, {held} still in the window", all=24, held=3
    ) in dinner_figure.render_text({"step": 16})
    row = dinner_figure.render_html({"step": 16}).partition("memgpt-recall")[2].partition("</p>")[0]
    assert [part.count("cb-swatch") for part in row.split("<span>")] == [21, 3]


def test_second_summary_replaces_first(dinner_figure):
    assert get_text("summary.1") in dinner_figure.render_text({"step": 14})
    assert get_text("summary.1") not in dinner_figure.render_text({"step": 15})
    assert get_text("summary.2") in dinner_figure.render_text({"step": 15})


def test_working_context_retains_allergy_and_corrected_guest_count(dinner_figure):
    notes = [message.text for message in run_script(16)[0].working]
    assert notes == [get_text("allergy.note"), get_text("fewer.note")]
    assert get_text("guests.note") in dinner_figure.render_text({"step": 10})


def test_flush_has_no_warning_when_warn_percent_is_95(dinner_figure, monkeypatch):
    monkeypatch.setattr(memgpt, "WARN_PERCENT", 95)
    assert run_script(9)[1] == [None] * 8 + ["flush"]


def test_only_venue_is_found_when_nothing_is_saved(play_figure):
    assert has_answer_count(play_figure, 1)
    assert find_answer_sources({}) == {
        "venue": "recall",
        "date": None,
        "guests": None,
        "allergy": None,
    }
    assert get_text("date.user").rstrip(".。") in play_figure.prose


def test_archive_answers_every_question_except_allergy(play_figure):
    everything = dict.fromkeys(dinner.FACTS, "archive")
    assert has_answer_count(play_figure, 3, **everything)
    assert find_answer_sources(everything)["allergy"] is None
    assert get_text("allergy.question") in play_figure.prose
    assert has_answer_count(play_figure, 4, **everything | {"allergy": "working"})


def test_queue_contains_no_facts_after_flush(play_figure):
    queued = [message.text for message in run_script(9, {})[0].queue]
    assert not any(get_text(f"{topic}.user") in queued for topic in dinner.FACTS)


def test_working_context_holds_two_notes(play_figure):
    two = {"date": "working", "venue": "working"}
    assert _("No room") not in play_figure.render_text(two)
    assert f"{_('No room')} {get_text('gift.note')}" in play_figure.render_text(
        two | {"gift": "working"}
    )
