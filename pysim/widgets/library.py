"""The small library that the retrieval figures search, and its preset questions."""

from collections.abc import Sequence
from functools import lru_cache

from pysim.kit import DataFile
from pysim.models.bm25 import Index
from pysim.models.chunking import Chunk, chunks

LIBRARY = DataFile(__file__, "../data/library.{language}.json")


def library_text() -> str:
    return "\n\n".join(LIBRARY.json()["documents"].values())


def question_texts() -> dict[str, str]:
    return {name: question["text"] for name, question in LIBRARY.json()["questions"].items()}


def question_labels() -> dict[str, str]:
    return {name: question["label"] for name, question in LIBRARY.json()["questions"].items()}


# Cached, so that typing a question does not rebuild the index of a long library.
@lru_cache(maxsize=8)
def indexed(library: str, size: int, k1: float = 1.5, b: float = 0.75) -> tuple[list[Chunk], Index]:
    library_chunks = list(chunks(library, size))
    return library_chunks, Index([chunk.text for chunk in library_chunks], k1, b)


def answer_position(query: str, pieces: Sequence[Chunk]) -> int | None:
    """Return the index of the chunk that answers the preset question `query`.

    Returns None if `query` is not a preset, or the library no longer contains the answer.
    """
    for question in LIBRARY.json()["questions"].values():
        if question["text"] == query.strip():
            matches = (
                index for index, chunk in enumerate(pieces) if question["answer"] in chunk.text
            )
            return next(matches, None)
    return None
