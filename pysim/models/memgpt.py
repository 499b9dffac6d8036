"""A context window managed like a computer's memory.

Follows MemGPT (Packer et al. 2023, section 2), with the paper's
example thresholds. Leaves out: the language model. Whoever uses
this class decides what to save, what to search for and how to
summarise. Searches use BM25, where MemGPT's archive uses
embeddings.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pysim.models.bm25 import Index, top
from pysim.models.whiteboard import total

WARN_PERCENT = 70
EVICT_PERCENT = 50


class Message(NamedTuple):
    kind: str
    text: str
    tokens: int


Summariser = Callable[[Message, list[Message]], Message]
Event = Literal["warning", "flush"]
NO_SUMMARY = Message("summary", "", 0)


class Memory:
    """Three parts inside the window, and two stores outside it.

    >>> memory = Memory(100, lambda *_: Message("summary", "", 10))
    >>> [memory.receive(Message("user", "", 40)) for _ in range(3)]
    [None, 'warning', 'flush']
    >>> memory.used(), len(memory.recall)
    (50, 3)
    """

    def __init__(
        self,
        limit: int,
        summarise: Summariser,
        system_tokens: int = 0,
        working_limit: int = 0,
        warning_tokens: int = 0,
    ) -> None:
        self.limit = limit
        self.summarise = summarise
        self.system_tokens = system_tokens
        self.working_limit = working_limit
        self.warning = Message("warning", "", warning_tokens)
        self.warned = False
        self.working: list[Message] = []
        self.summary = NO_SUMMARY
        self.queue: list[Message] = []
        self.recall: list[Message] = []
        self.archive: list[Message] = []

    def window(self) -> list[Message]:
        """Return what the model reads after its instructions."""
        return [*self.working, self.summary, *self.queue]

    def used(self) -> int:
        return self.system_tokens + total(self.window())

    def receive(self, message: Message) -> Event | None:
        """Store `message` in recall storage and add it to the queue."""
        # Stored on arrival, so that eviction loses nothing.
        self.recall.append(message)
        return self.page_in(message)

    def page_in(self, message: Message) -> Event | None:
        """Put a message or a search result in the queue."""
        self.queue.append(message)
        used = self.used()
        pressed = 100 * used >= WARN_PERCENT * self.limit
        # Once between flushes, and only if there is room for it.
        room = self.limit - used - self.warning.tokens
        if pressed and room > 0 and not self.warned:
            self.warned = True
            self.queue.append(self.warning)
            return "warning"
        return self.flush() if used >= self.limit else None

    def flush(self) -> Event | None:
        """If the window is full, evict half a window's worth."""
        event: Event | None = None
        half = EVICT_PERCENT * self.limit / 100
        while self.used() >= self.limit and len(self.queue) > 1:
            evicted: list[Message] = []
            # The newest message stays: it has yet to be answered.
            while total(evicted) < half and len(self.queue) > 1:
                evicted.append(self.queue.pop(0))
            self.summary = self.summarise(self.summary, evicted)
            self.warned = False
            event = "flush"
        return event

    def keep(self, note: Message) -> bool:
        """Write a note in the working context, if it fits."""
        if total(self.working) + note.tokens > self.working_limit:
            return False
        self.working.append(note)
        self.flush()
        return True


def search(store: Sequence[Message], query: str, page: int) -> list[Message]:
    """Return the first page of matches in a store, best first.

    >>> store = [Message("user", t, 2) for t in ("a cat", "a dog")]
    >>> [found.text for found in search(store, "dog", page=2)]
    ['a dog']
    """
    index = Index(message.text for message in store)
    return [store[position] for position in top(index.scores(query), page)]
