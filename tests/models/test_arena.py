import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysim.models.arena import judge, play, tournament
from pysim.models.arena_conversation import Question, make
from pysim.models.arena_stand_in import StandIn
from pysim.models.arena_strategies import STRATEGIES, Strategy
from pysim.models.bm25 import units
from pysim.models.whiteboard import estimate_tokens
from pysim.widgets.arena import BUDGETS
from scripts.measure.arena import compute_sample
from tests.support.course import EDITIONS, ROOT

languages = st.sampled_from(EDITIONS)
seeds = st.integers(0, 10_000)
few_examples = settings(max_examples=10)


@cache
def read_arena_data(name, language):
    return json.loads((ROOT / f"pysim/data/arena_{name}.{language}.json").read_text("utf-8"))


def generate_conversation(seed=1, language="en"):
    return make(seed, read_arena_data("phrases", language))


@pytest.mark.parametrize("language", EDITIONS)
def test_committed_results_are_current(language):
    hint = "run: python -m scripts.measure arena"
    assert read_arena_data("results", language)["sample"] == compute_sample(
        read_arena_data("phrases", language)
    ), hint


@given(seeds, languages)
def test_conversation_states_each_fact_once_and_before_its_correction(seed, language):
    messages, questions = generate_conversation(seed, language)
    texts = [message.text for message in messages]
    assert (len(texts), len(questions)) == (300, 12)
    assert sum(question.reworded for question in questions) == 6
    corrected = [question for question in questions if question.outdated]
    assert len(corrected) == 4
    assert all(
        texts.index(question.outdated) < texts.index(question.answer) for question in corrected
    )
    for sentence in [question.answer for question in questions] + [
        question.outdated for question in corrected
    ]:
        assert "\n".join(texts).count(sentence) == 1


def test_conversation_is_determined_by_seed():
    assert generate_conversation(1) == generate_conversation(1) != generate_conversation(2)


@pytest.mark.parametrize("language", EDITIONS)
def test_reworded_question_shares_fewer_units_with_fact(language):
    for fact in read_arena_data("phrases", language)["facts"].values():
        statement_units = set(units(fact["statement"]))
        assert len(statement_units & set(units(fact["reworded"]))) < len(
            statement_units & set(units(fact["question"]))
        )


def test_judge_prefers_correction_regardless_of_order():
    question = Question("seat", "Which seat?", False, "Now it is 9.", "My seat is 4.")
    assert judge(question, ["Now it is 9.", "My seat is 4."]) == "recalled"
    assert judge(question, ["My seat is 4."]) == "stale"
    assert judge(question, ["9", "Which seat?"]) == "missed"


@few_examples
@given(seeds, languages, st.sampled_from(BUDGETS))
def test_builtin_strategies_respect_budget_and_use_only_received_messages(seed, language, budget):
    messages, questions = generate_conversation(seed, language)
    for entrant in STRATEGIES.values():
        strategy = entrant(budget, StandIn())
        for message in messages:
            strategy.hear(message)
        for question in questions:
            prompt = strategy.prompt(question.text)
            assert sum(map(estimate_tokens, prompt)) <= budget
            assert set(prompt) <= {message.text for message in messages}


def test_tournament_truncates_prompt_over_budget():
    class Everything(Strategy):
        def prompt(self, question):
            return [message.text for message in reversed(self.messages)]

    entrants = {"everything": Everything, "truncation": STRATEGIES["truncation"]}
    totals = tournament(entrants, read_arena_data("phrases", "en"), 400, range(5))
    assert totals["everything"] == totals["truncation"]


def test_strategy_receives_only_messages_then_questions():
    received = []

    class Spy(Strategy):
        def hear(self, message):
            received.append(tuple(message))

        def prompt(self, question):
            received.append(question)
            return []

    messages, questions = conversation = generate_conversation()
    play(Spy, conversation, 400)
    expected_messages = [
        (("message", "reply")[index % 2], message.text, estimate_tokens(message.text))
        for index, message in enumerate(messages)
    ]
    assert received == expected_messages + [question.text for question in questions]


@pytest.mark.parametrize("name", STRATEGIES)
def test_prompts_are_independent_of_expected_answers(name):
    conversation = generate_conversation()
    altered_questions = [
        question._replace(answer="?", outdated=None, topic="")
        for question in conversation.questions
    ]
    original, altered = (
        [answer.prompt for answer in play(STRATEGIES[name], variant, 400)[0]]
        for variant in (conversation, conversation._replace(questions=altered_questions))
    )
    assert original == altered
    assert any(original)


@few_examples
@given(seeds, st.sampled_from(BUDGETS))
def test_truncation_is_never_stale(seed, budget):
    answers, upkeep = play(STRATEGIES["truncation"], generate_conversation(seed), budget)
    assert upkeep == 0
    assert "stale" not in [answer.outcome for answer in answers]


def test_only_retrieval_misses_with_unlimited_budget():
    totals = tournament(STRATEGIES, read_arena_data("phrases", "zh-Hant"), 50_000, [1])
    perfect = {name for name, tally in totals.items() if tally["all recalled"] == 12}
    assert perfect == set(STRATEGIES) - {"retrieval"}


def test_stand_in_counts_input_and_output_tokens():
    model = StandIn()
    assert model.summarise(["I am 20.", "Is it raining?"], room=3) == ["I am 20."]
    assert model.tokens_spent == 2 + 4 + 2
    model.rate("I am 20.")
    assert model.tokens_spent == 8 + 2 + 1
