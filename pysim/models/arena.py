"""The arena: compare memory strategies under one token budget.

An answer counts as correct if its sentence is in the prompt. Leaves
out: a real model's misreadings and guesses, and the cost of the
conversation itself.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from pysim.models.arena_conversation import (
    Conversation,
    Phrases,
    Question,
    make,
)
from pysim.models.arena_stand_in import Rule, StandIn, importance
from pysim.models.arena_strategies import Strategy, within
from pysim.models.whiteboard import estimate_tokens

Outcome = Literal["recalled", "stale", "missed"]


class Answer(NamedTuple):
    question: Question
    prompt: list[str]
    outcome: Outcome


def judge(question: Question, prompt: list[str]) -> Outcome:
    text = "\n".join(prompt)
    if question.answer in text:
        return "recalled"
    if question.outdated and question.outdated in text:
        return "stale"
    return "missed"


def play(
    entrant: type[Strategy],
    conversation: Conversation,
    budget: int,
    rule: Rule = importance,
) -> tuple[list[Answer], int]:
    """Return the answers, and the tokens spent on upkeep."""
    model = StandIn(rule)
    strategy = entrant(budget, model)
    for message in conversation.messages:
        strategy.hear(message)
    answers = []
    for question in conversation.questions:
        prompt = within(budget, strategy.prompt(question.text))
        outcome = judge(question, prompt)
        answers.append(Answer(question, prompt, outcome))
    return answers, model.tokens_spent


def classify_question(question: Question) -> list[str]:
    """Return the result groups that `question` counts towards."""
    wording = "reworded" if question.reworded else "same"
    correction_groups = ["corrected"] if question.outdated else []
    return ["all", wording, *correction_groups]


def tournament(
    entrants: Mapping[str, type[Strategy]],
    phrases: Phrases,
    budget: int,
    seeds: Iterable[int],
    rule: Rule = importance,
) -> dict[str, Counter[str]]:
    """Total each entrant's outcomes and tokens over many seeds."""
    totals = {name: Counter[str]() for name in entrants}
    for seed in seeds:
        conversation = make(seed, phrases)
        for name, entrant in entrants.items():
            answers, upkeep = play(entrant, conversation, budget, rule)
            tally = totals[name]
            tally.update(conversations=1, upkeep=upkeep)
            for question, prompt, outcome in answers:
                tally["prompts"] += sum(map(estimate_tokens, prompt))
                for group in classify_question(question):
                    tally.update([group, f"{group} {outcome}"])
    return totals
