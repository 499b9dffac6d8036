"""Text patterns that more than one layer must recognise in the same way."""

import re

# A line such as `# --- solution`. Group 1 is the name of the section.
EXERCISE_MARKER = re.compile(r"#\s*-{2,}\s*(\w+)[\s:-]*")


def is_latin(text: str) -> bool:
    return all(ord(character) < 0x250 or not character.isalpha() for character in text)


def is_written_in_chapter(path: str) -> bool:
    """Return whether `path` is a module that was generated from a widget block's code."""
    return bool(re.fullmatch(r"block_[0-9a-f]{10}\.py", path))
