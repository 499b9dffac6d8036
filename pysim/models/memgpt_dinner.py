"""A scripted conversation that a MemGPT memory is run on.

The script stands in for the language model: it says what is saved
and how each summary reads. Its token counts are invented, and the
memory works out the warnings, flushes and search results.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from pysim.models.memgpt import Memory, Message, search

WINDOW_TOKENS = 1000
SYSTEM_TOKENS = 150
NOTE_TOKENS = 30
WORKING_LIMIT = 2 * NOTE_TOKENS
WARNING_TOKENS = 30
SUMMARY_TOKENS = 60
PAGE_SIZE = 1

Texts = Mapping[str, str]
Source = Literal["working", "archive", "recall"]


class Step(NamedTuple):
    """The user says something, or the model acts, or both."""

    action: str
    topic: str = ""
    user_tokens: int = 0
    reply_tokens: int = 0


SCRIPT = (
    Step("talk", "plan", 40, 50),
    Step("talk", "date", 40, 50),
    Step("talk", "allergy", 40, 50),
    Step("talk", "venue", 40, 50),
    Step("talk", "guests", 40, 50),
    Step("talk", "gift", 40, 70),
    Step("save"),
    Step("talk", "speech", 40, 80),
    Step("talk", "music", 40, 110),
    Step("talk", "fewer", 30, 20),
    Step("replace", "fewer"),
    Step("talk", "when", 20),
    Step("search", "when"),
    Step("talk", "found", 0, 40),
    Step("talk", "invitation", 40, 280),
    Step("talk", "starter", 30, 50),
)
FACTS = ("date", "allergy", "venue", "guests", "gift")
ASKED = ("venue", "date", "guests", "allergy")
SAVED = {"date": "archive", "allergy": "working", "guests": "working"}


def note(texts: Texts, topic: str) -> Message:
    return Message("note", texts[f"{topic}.note"], NOTE_TOKENS)


def run(
    steps: Sequence[Step], texts: Texts, saved: Mapping[str, str]
) -> tuple[Memory, list[str | None]]:
    """Return the memory after `steps`, and each step's event."""
    summaries = iter([texts["summary.1"], texts["summary.2"]])
    memory = Memory(
        WINDOW_TOKENS,
        lambda *_: Message("summary", next(summaries, ""), SUMMARY_TOKENS),
        SYSTEM_TOKENS,
        WORKING_LIMIT,
        WARNING_TOKENS,
    )
    return memory, [apply_step(step, memory, texts, saved) for step in steps]


def apply_step(step: Step, memory: Memory, texts: Texts, saved: Mapping[str, str]) -> str | None:
    event = None
    if step.action == "save":
        for topic, store in saved.items():
            if store == "working":
                memory.keep(note(texts, topic))
            elif store == "archive":
                memory.archive.append(note(texts, topic))
    elif step.action == "replace":
        memory.working.remove(note(texts, "guests"))
        memory.keep(note(texts, step.topic))
    elif step.action == "search":
        query = texts[f"{step.topic}.user"]
        for result in search(memory.archive, query, PAGE_SIZE):
            event = memory.page_in(result._replace(kind="result"))
    for kind, tokens in (
        ("user", step.user_tokens),
        ("reply", step.reply_tokens),
    ):
        if tokens:
            text = texts[f"{step.topic}.{kind}"]
            message = Message(kind, text, tokens)
            event = memory.receive(message) or event
    return event


def look_up(memory: Memory, texts: Texts, topic: str) -> tuple[Source | None, Message | None]:
    """Return the store that answers `topic`, and the message read.

    The model reads its working context, then searches the archive,
    then recall storage, each time with the words of the question.
    """
    question = texts[f"{topic}.question"]
    answers = (texts[f"{topic}.note"], texts[f"{topic}.user"])
    from_recall = search(memory.recall, question, PAGE_SIZE)
    stores: dict[Source, list[Message]] = {
        "working": memory.working,
        "archive": search(memory.archive, question, PAGE_SIZE),
        "recall": from_recall,
    }
    for store, messages in stores.items():
        for message in messages:
            if message.text in answers:
                return store, message
    return None, from_recall[0] if from_recall else None
