import pytest

from pysim.kit import _

CHAPTER = "01-three-memories"
TALLY = "{right} right, {unanswered} unanswered and {wrong} wrong."
ANSWERED_BY = {
    "mountain": "weights",
    "plural": "weights",
    "cat": "context",
    "pool": "external",
    "meeting": "external",
}


@pytest.mark.parametrize(("topic", "store"), ANSWERED_BY.items())
def test_only_answering_store_is_correct_guess(figure, topic, store):
    stores = figure(CHAPTER, "three-stores")
    for guess in ("weights", "context", "external"):
        text = stores.render_text({"log": [["question", topic], ["guess", guess]]})
        with stores.use_language():
            assert (_("You have it.") in text) == (guess == store)
            assert _("Weakness") in text


def test_answer_is_hidden_until_its_question_has_a_guess(figure):
    stores = figure(CHAPTER, "three-stores")
    log = [["guess", "weights"], ["question", "cat"]]
    assert "stores-answering" not in stores.render_html({"log": log})
    assert "stores-answering" in stores.render_html({"log": [*log, ["question", "mountain"]]})


def test_disabling_context_and_search_loses_two_answers_and_makes_one_stale(figure):
    placed = figure(CHAPTER, "take-away")
    before, after = placed.render_text(), placed.render_text({"new_chat": True, "no_search": True})
    with placed.use_language():
        assert _(TALLY, right=4, unanswered=0, wrong=0) in before
        assert _(TALLY, right=1, unanswered=2, wrong=1) in after
        assert _("At 9 pm.") in after
        assert _("At 9 pm.") not in before
