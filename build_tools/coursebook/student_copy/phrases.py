"""An index of phrases from teachers' text, which finds them whatever the markup between words."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, compress, count

from coursebook.core.teachers_excerpt import Excerpt
from coursebook.student_copy.extraction import BOUNDARY, strip_markup

Phrase = tuple[str, ...]

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # scripts without spaces between words
_TOKEN = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}{BOUNDARY}]")
# Shorter runs of words recur by chance. Sizes are in UTF-8, where 12 Han characters take 36 bytes.
_MIN_RUN_TOKENS, _MIN_RUN_BYTES = 8, 36
# A whole line is distinctive at a smaller size.
_MIN_LINE_TOKENS, _MIN_LINE_BYTES = 3, 16


def _tokenize_text(text: str) -> list[str]:
    return _TOKEN.findall(strip_markup(text).casefold())


def split_phrases(excerpt: Excerpt) -> Iterator[tuple[Phrase, int]]:
    """Yield each distinctive phrase of `excerpt`, with the line on which it starts."""
    tokens: list[str] = []
    line_numbers: list[int] = []
    for line_number, line in enumerate(excerpt.text.split("\n"), excerpt.line):
        line_tokens = [token for token in _tokenize_text(line) if token != BOUNDARY]
        words = "".join(token for token in line_tokens if not token.isdigit())
        if len(line_tokens) >= _MIN_LINE_TOKENS and len(words.encode()) >= _MIN_LINE_BYTES:
            yield tuple(line_tokens), line_number
        tokens += line_tokens
        line_numbers += [line_number] * len(line_tokens)
    byte_offsets = [0, *accumulate(len(token.encode()) for token in tokens)]
    end = 0
    for start, line_number in enumerate(line_numbers):
        end = max(end, start + _MIN_RUN_TOKENS)
        while end <= len(tokens) and byte_offsets[end] - byte_offsets[start] < _MIN_RUN_BYTES:
            end += 1
        if end <= len(tokens):
            yield tuple(tokens[start:end]), line_number


class PhraseIndex:
    """Searches texts for a fixed set of phrases, indexed by their first three tokens."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._by_prefix: dict[Phrase, set[Phrase]] = {}
        self._results: dict[str, set[Phrase]] = {}  # pages and editions share most of their code
        for phrase in phrases:
            self._by_prefix.setdefault(phrase[:3], set()).add(phrase)

    def find_phrases(self, texts: Iterable[str]) -> set[Phrase]:
        """Return the indexed phrases that occur in any of `texts`."""
        matches: set[Phrase] = set()
        for text in texts if self._by_prefix else ():
            if text not in self._results:
                self._results[text] = self._search_text(text)
            matches |= self._results[text]
        return matches

    def _search_text(self, text: str) -> set[Phrase]:
        tokens = tuple(_tokenize_text(text))
        prefixes = zip(tokens, tokens[1:], tokens[2:], strict=False)
        return {
            phrase
            for start in compress(count(), map(self._by_prefix.__contains__, prefixes))
            for phrase in self._by_prefix[tokens[start : start + 3]]
            if tokens[start : start + len(phrase)] == phrase
        }
