"""A long, seeded conversation with facts planted in small talk.

Leaves out: facts that take several messages to state, and
questions that need more than one fact.
"""

import random
from collections.abc import Mapping
from typing import Any, NamedTuple

from pysim.models.memgpt import Message
from pysim.models.whiteboard import estimate_tokens

EXCHANGE_COUNT = 150
CORRECTION_COUNT = 4

Phrases = Mapping[str, Any]  # the sentences of one language


class Question(NamedTuple):
    topic: str
    text: str
    reworded: bool  # asked in other words than the fact's
    answer: str  # the sentence that holds the answer
    outdated: str | None  # the sentence that it corrected


class Conversation(NamedTuple):
    messages: list[Message]
    questions: list[Question]


def said(kind: str, text: str) -> Message:
    return Message(kind, text, estimate_tokens(text))


def generate_small_talk(rng: random.Random, phrases: Phrases) -> list[str]:
    """Return a remark and its reply, with the blanks filled."""
    blanks = {name: rng.choice(words) for name, words in phrases["blanks"].items()}
    pair = rng.choice(phrases["small_talk"])
    return [line.format(**blanks) for line in pair]


def make(seed: int, phrases: Phrases) -> Conversation:
    """Generate the conversation and its questions for `seed`.

    Each fact is stated once, and some are corrected later. Half of
    the corrections and half of the questions are paraphrased.
    """
    rng = random.Random(seed)
    facts = phrases["facts"]
    corrected = rng.sample(list(facts), CORRECTION_COUNT)
    reworded = rng.sample(list(facts), len(facts) // 2)
    exchanges = [generate_small_talk(rng, phrases) for _ in range(EXCHANGE_COUNT)]
    turns = rng.sample(range(EXCHANGE_COUNT), len(facts) + CORRECTION_COUNT)

    questions = []
    for topic, fact in facts.items():
        first, second = rng.sample(fact["values"], 2)
        statements = [fact["statement"].format(first)]
        if topic in corrected[::2]:
            statements.append(fact["change"].format(second))
        elif topic in corrected:
            restatement = fact["statement"].format(second)
            statements.append(phrases["correction"].format(restatement))
        fact_turns = sorted(turns.pop() for _ in statements)
        for turn, sentence in zip(fact_turns, statements, strict=True):
            exchanges[turn] = [sentence, rng.choice(phrases["noted"])]
        is_reworded = topic in reworded
        text = fact["reworded" if is_reworded else "question"]
        outdated = statements[0] if topic in corrected else None
        questions.append(Question(topic, text, is_reworded, statements[-1], outdated))
    rng.shuffle(questions)

    messages = []
    for remark, reply in exchanges:
        messages += [said("message", remark), said("reply", reply)]
    return Conversation(messages, questions)
