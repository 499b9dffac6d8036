"""Cut documents into the chunks that a retriever ranks.

Leaves out: overlap between chunks, and abbreviations. "Dr. No" is
two sentences here.
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

MAX_SENTENCE_LENGTH = 400  # characters; a longer one is cut
BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
ENDING = r"""[.!?]["'”’)]{0,3}\s|[。！？]{1,3}[」』”’）]{0,3}\s?|\Z"""
SENTENCE = re.compile(
    rf"\S.{{0,{MAX_SENTENCE_LENGTH}}}?(?:{ENDING})"
    rf"|\S.{{0,{MAX_SENTENCE_LENGTH}}}\s"  # too long: cut at a space
    rf"|\S.{{0,{MAX_SENTENCE_LENGTH}}}",  # or anywhere, if it has none
    re.DOTALL,
)
PRONOUN = re.compile(r"(?i)(?:its?|they|their|s?he|his|her)\b|[牠它他她][們们]?")


class Chunk(NamedTuple):
    text: str
    document: int  # counted from 0
    first_sentence: int  # within its document, from 0
    sentences: int


def chunks(library: str, size: int) -> Iterator[Chunk]:
    r"""Split each document into chunks of `size` sentences.

    Blank lines separate the documents in `library`.

    >>> [c.text for c in chunks("Hi. Ho! Hm?\n\n貓。狗。", 2)]
    ['Hi. Ho!', 'Hm?', '貓。狗。']
    """
    documents = filter(str.strip, BLANK_LINE.split(library))
    for document_index, document in enumerate(documents):
        sentences = SENTENCE.findall(document)
        for first in range(0, len(sentences), size):
            group = sentences[first : first + size]
            text = "".join(group).strip()
            yield Chunk(text, document_index, first, len(group))


def lost_pronoun(chunk: Chunk, position: int, retrieved: Container[int]) -> str | None:
    """Return the chunk's first word if it is an unresolved pronoun.

    A heuristic: the antecedent is assumed to be in the previous
    chunk, so it is missing if that chunk is not in `retrieved`.

    >>> lost_pronoun(Chunk("It sleeps.", 0, 1, 1), 1, retrieved=[1])
    'It'
    """
    match = PRONOUN.match(chunk.text)
    is_cut_off = chunk.first_sentence > 0 and position - 1 not in retrieved
    return match[0] if match and is_cut_off else None
