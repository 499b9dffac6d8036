"""One memory file, several writers, and a rule for disagreements.

Leaves out: who is allowed to write, and noticing that two differently
worded claims are about the same thing.
"""

from typing import NamedTuple

POLICIES = ("reject", "overwrite", "merge", "keep")


class Claim(NamedTuple):
    values: tuple[str, ...]
    source: str = ""


def write(held: list[Claim], new: Claim, policy: str) -> list[Claim]:
    """Return what the file says on one subject after a write.

    >>> write([Claim(("tea",), "A")], Claim(("jam",), "B"), "merge")
    [Claim(values=('tea', 'jam'), source='')]
    """
    if policy == "keep":
        return held if new in held else [*held, new]
    # The other rules store a bare fact, and forget who said it.
    if not held or policy == "overwrite":
        return [Claim(new.values)]
    if policy == "reject":
        return held
    both = dict.fromkeys(held[0].values + new.values)
    return [Claim(tuple(both))]


def outcome(held: list[Claim], truth: set[str]) -> str:
    """Return a later reader's result: "right", "wrong" or "asks".

    >>> outcome([Claim(("tea",), "A"), Claim(("jam",), "B")], {"tea"})
    'asks'
    """
    versions = [set(claim.values) for claim in held]
    if not versions or any(version != versions[0] for version in versions):
        return "asks"
    return "right" if versions[0] == truth else "wrong"
