import re

import pytest

from pysim.kit import _
from pysim.models.arena_conversation import make
from pysim.models.arena_stand_in import importance
from pysim.models.arena_strategies import STRATEGIES
from pysim.models.whiteboard import total
from pysim.widgets.arena import BUDGETS, MAX_CHART_TOKENS, NAMES
from pysim.widgets.arena_run import OUTCOMES, PHRASES
from pysim.widgets.spectrum import MECHANISMS


@pytest.fixture
def chapter(figure):
    with figure("12-arena", "standings").use_language():
        yield lambda figure_id: figure("12-arena", figure_id)


def find_values_by_strategy(placed, state, pattern):
    text = placed.render_text(state)
    return {
        name: re.search(f"{re.escape(_(NAMES[name]))} ({pattern})", text)[1] for name in STRATEGIES
    }


def get_percentages(placed, **state):
    """Return the figure's recalled and stale percentages, as two dicts keyed by strategy."""
    values = find_values_by_strategy(placed, state, r"<?\d+% / <?\d+%")
    return [
        {
            name: int(re.findall(r"\d+", pair.replace("<1", "0"))[part])
            for name, pair in values.items()
        }
        for part in (0, 1)
    ]


def get_token_costs(placed, **state):
    values = find_values_by_strategy(placed, state, r"\d+,\d+")
    return {name: int(cost.replace(",", "")) for name, cost in values.items()}


def is_quoted(placed, *percentages):
    """Return whether one paragraph of the chapter has `percentages` in this order."""
    pattern = ".*".join(rf"(?<!\d){percentage}%" for percentage in percentages)
    return bool(re.search(pattern, placed.prose))


@pytest.mark.parametrize(
    ("question", "topic", "reworded", "outcomes"),
    [
        (1, "job", False, "missed missed recalled recalled recalled"),
        (6, "essay", True, "missed recalled missed recalled recalled"),
        (12, "locker", False, "missed missed stale stale stale"),
    ],
)
def test_example_questions_have_expected_outcomes(chapter, question, topic, reworded, outcomes):
    placed = chapter("one-conversation")
    selected_question = make(placed.parse_arguments()["seed"], PHRASES.json()).questions[
        question - 1
    ]
    assert (selected_question.topic, selected_question.reworded) == (topic, reworded)
    words = "|".join(_(word) for word, _hue in OUTCOMES.values())
    actual = find_values_by_strategy(placed, {"question": question}, words)
    assert list(actual.values()) == [_(OUTCOMES[outcome][0]) for outcome in outcomes.split()]


def test_conversation_length_and_top_rated_messages_match_chapter(chapter):
    conversations = [make(seed, PHRASES.json()) for seed in range(1, 21)]
    tokens = sum(total(conversation.messages) for conversation in conversations) / len(
        conversations
    )
    assert f"{round(tokens / 500) * 500:,} " in chapter("standings").prose
    planted = [
        any(
            message.text in (question.answer, question.outdated)
            for question in conversation.questions
        )
        for conversation in conversations
        for message in conversation.messages
        if importance(message.text) == 10
    ]
    assert 0.4 < sum(planted) / len(planted) < 0.6


def test_strategy_ranking_at_400_tokens_matches_chapter(chapter):
    placed = chapter("standings")
    recalled, stale = get_percentages(placed)
    order = sorted(recalled, key=recalled.get, reverse=True)
    assert order == ["stream", "paging", "retrieval", "compaction", "truncation"]
    assert is_quoted(placed, *(recalled[name] for name in order))
    assert stale["retrieval"] > stale["truncation"]


def test_paging_costs_several_times_more_than_retrieval(chapter):
    expected_ratio = 3 if chapter("standings").language == "en" else 8
    for spent in (
        get_token_costs(chapter("standings")),
        get_token_costs(chapter("sandbox"), random=True),
    ):
        assert spent["paging"] // spent["retrieval"] == expected_ratio


def test_quadrupled_budget_improves_truncation_but_barely_retrieval(chapter):
    placed = chapter("standings")
    small, large = get_percentages(placed)[0], get_percentages(placed, budget=1600)[0]
    assert is_quoted(placed, small["truncation"], large["truncation"], large["retrieval"])
    assert large["retrieval"] - small["retrieval"] < 10
    assert max(get_token_costs(placed, budget=1600).values()) <= MAX_CHART_TOKENS


def test_results_by_question_group_match_chapter(chapter):
    placed = chapter("by-question")
    same, reworded = (get_percentages(placed, questions=kind)[0] for kind in ("same", "reworded"))
    stale = get_percentages(placed, questions="corrected")[1]
    assert is_quoted(placed, same["retrieval"], reworded["retrieval"], stale["retrieval"])
    assert reworded["retrieval"] < reworded["truncation"]
    assert stale["paging"] >= stale["retrieval"]


def test_only_truncation_is_never_stale(chapter):
    sandbox = chapter("sandbox")
    runs = [get_percentages(sandbox, budget=budget, questions="corrected")[1] for budget in BUDGETS]
    assert [name for name in STRATEGIES if not any(run[name] for run in runs)] == ["truncation"]


def test_random_ratings_remove_lead_of_stream_and_paging(chapter):
    placed = chapter("sandbox")
    rule_rated, random_rated = get_percentages(placed)[0], get_percentages(placed, random=True)[0]
    assert is_quoted(placed, rule_rated["stream"], random_rated["stream"], random_rated["paging"])
    assert random_rated["stream"] < random_rated["retrieval"] == rule_rated["retrieval"]
    assert 0 <= random_rated["paging"] - random_rated["retrieval"] <= 5


def test_every_mechanism_shows_similarity_and_difference(chapter):
    for name, mechanism in MECHANISMS.items():
        text = chapter("fetched-or-rebuilt").render_text({"mechanism": name})
        assert _(mechanism.like) in text
        assert _(mechanism.unlike) in text


def test_every_fetched_word_occurs_in_original_message(chapter):
    message, *others = (_(mechanism.example) for mechanism in MECHANISMS.values())
    fetched = re.sub(r"\[.*?\]", " ", " ".join(others))
    assert {word in message for word in re.findall(r"[\w:]+", fetched)} == {True}
