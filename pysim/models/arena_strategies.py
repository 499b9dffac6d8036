"""Five memory strategies, each built on an earlier chapter's model.

A strategy receives the messages one by one, and only then the
questions. It is never told which messages contain the answers.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pysim.models import compaction, memgpt, memory_stream
from pysim.models.arena_stand_in import StandIn
from pysim.models.bm25 import Index, top
from pysim.models.memgpt import Message
from pysim.models.overflow import truncate
from pysim.models.whiteboard import estimate_tokens, total

PAGE_SIZE = 5  # results of one MemGPT search
WORKING_FRACTION = 0.25  # of the budget, for MemGPT's notes
MIN_NOTE_RATING = 10


class Strategy:
    """Stores every message. A subclass selects the prompt's lines."""

    def __init__(self, budget: int, model: StandIn) -> None:
        self.budget = budget
        self.model = model
        self.messages: list[Message] = []

    def hear(self, message: Message) -> None:
        self.messages.append(message)

    def prompt(self, question: str) -> list[str]:
        """Return the lines to answer from, highest priority first."""
        raise NotImplementedError

    def relevance(self, question: str) -> list[float]:
        """Give each message its BM25 score for a question."""
        return build_index(tuple(self.messages)).scores(question)


class Truncation(Strategy):
    def prompt(self, question: str) -> list[str]:
        return split_lines(truncate(self.messages, self.budget))


class Compaction(Strategy):
    def hear(self, message: Message) -> None:
        self.messages.append(message)
        if compaction.is_due(total(self.messages), self.budget):
            plan = compaction.plan(self.messages, self.budget)
            old_lines = split_lines(plan.merged)
            summary_lines = self.model.summarise(old_lines, plan.summary_tokens)
            self.messages = [join_lines("summary", summary_lines), *plan.kept]

    def prompt(self, question: str) -> list[str]:
        return split_lines(self.messages)


class Retrieval(Strategy):
    def prompt(self, question: str) -> list[str]:
        scores = self.relevance(question)
        matches = top(scores, len(scores))
        texts = [self.messages[position].text for position in matches]
        return within(self.budget, texts)


class Paging(Strategy):
    """MemGPT without an archive.

    Its notes are verbatim, so recall storage already has them.
    """

    def __init__(self, budget: int, model: StandIn) -> None:
        super().__init__(budget, model)
        self.memory = memgpt.Memory(
            budget,
            self.summarise,
            working_limit=int(WORKING_FRACTION * budget),
        )
        self.messages = self.memory.recall

    def summarise(self, previous: Message, evicted: list[Message]) -> Message:
        notes = split_lines(self.memory.working)
        lines = [line for line in split_lines([previous, *evicted]) if line not in notes]
        max_tokens = compaction.summary_size(total([previous, *evicted]))
        return join_lines("summary", self.model.summarise(lines, max_tokens))

    def hear(self, message: Message) -> None:
        if self.memory.receive(message) != "warning":
            return
        notes = self.memory.working
        for queued in list(self.memory.queue):
            is_new = queued.kind != "warning" and queued not in notes
            if is_new and self.model.rate(queued.text) >= MIN_NOTE_RATING:
                while not self.memory.keep(queued) and notes:
                    notes.pop(0)  # evict the oldest note

    def prompt(self, question: str) -> list[str]:
        # Deciding to search takes a pass over the window too.
        self.model.read(split_lines(self.memory.window()))
        matches = top(self.relevance(question), PAGE_SIZE)
        texts = [self.messages[position].text for position in matches]
        page = within(self.budget // 2, texts)
        self.memory.page_in(join_lines("result", page))
        return split_lines(self.memory.window())


class Stream(Strategy):
    """The memory stream, with one message per hour."""

    def __init__(self, budget: int, model: StandIn) -> None:
        super().__init__(budget, model)
        self.stream: list[memory_stream.Memory] = []
        self.hour = 0

    def hear(self, message: Message) -> None:
        self.messages.append(message)
        self.hour += 1
        rating = self.model.rate(message.text)
        memory = memory_stream.Memory(message.text, rating, self.hour)
        self.stream.append(memory)

    def prompt(self, question: str) -> list[str]:
        self.hour += 1
        relevance = self.relevance(question)
        scores = memory_stream.score(self.stream, relevance, self.hour)
        order = memory_stream.best(scores, len(scores))
        texts = (self.stream[position].text for position in order)
        lines = within(self.budget, texts)
        self.stream = memory_stream.refresh(self.stream, order[: len(lines)], self.hour)
        return lines


STRATEGIES: dict[str, type[Strategy]] = {
    "truncation": Truncation,
    "compaction": Compaction,
    "retrieval": Retrieval,
    "paging": Paging,
    "stream": Stream,
}


def within(budget: int, lines: Iterable[str]) -> list[str]:
    """Return the longest prefix of `lines` within `budget` tokens.

    >>> within(3, ["12345678", "1234", "1"])
    ['12345678', '1234']
    """
    selected = []
    for line in lines:
        budget -= estimate_tokens(line)
        if budget < 0:
            break
        selected.append(line)
    return selected


def split_lines(messages: Sequence[Message]) -> list[str]:
    return [line for message in messages for line in message.text.splitlines()]


def join_lines(kind: str, lines: Sequence[str]) -> Message:
    tokens = sum(map(estimate_tokens, lines))
    return Message(kind, "\n".join(lines), tokens)


@lru_cache(maxsize=4)
def build_index(messages: tuple[Message, ...]) -> Index:
    return Index(message.text for message in messages)
