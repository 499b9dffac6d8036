"""Check each line of a summary against what the tools returned.

A real check asks a model whether a source supports the line. This
one compares words, so it misses a changed meaning, such as "not".
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from pysim.models.bm25 import units

# Details that have to match exactly: addresses, files and numbers.
DETAIL = re.compile(r"[a-z0-9]+(?:[-.@_][a-z0-9]+)*")
ENOUGH_IN_COMMON = 0.7


def details(text: str) -> list[str]:
    """Return the numbers, file names and addresses in `text`.

    >>> details("Send 40 of a.pdf to Mina.")
    ['40', 'a.pdf']
    """
    normalised = unicodedata.normalize("NFKC", text).lower()
    tokens = DETAIL.findall(normalised)
    return [token for token in tokens if re.search(r"[\d.@]", token)]


def find_source(line: str, sources: Sequence[str]) -> int | None:
    """Find one source with all the details and most words."""
    words = set(units(line))
    shared = [len(words & set(units(each))) for each in sources]
    closest = shared.index(max(shared))
    known = details(sources[closest])
    is_exact = all(each in known for each in details(line))
    is_close = shared[closest] > ENOUGH_IN_COMMON * len(words)
    return closest if is_exact and is_close else None


class Order(NamedTuple):
    """An agent needs both of these to place a print order."""

    file: str | None
    address: str | None


def read_order(lines: Sequence[str]) -> Order:
    """Take the first file and address that the lines mention.

    >>> read_order(["Print a.pdf."])
    Order(file='a.pdf', address=None)
    """
    mentioned = [detail for line in lines for detail in details(line)]
    files = (detail for detail in mentioned if detail.endswith(".pdf"))
    addresses = (detail for detail in mentioned if "@" in detail)
    return Order(next(files, None), next(addresses, None))
