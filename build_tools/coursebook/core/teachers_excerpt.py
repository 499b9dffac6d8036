"""Text that the student copy must not contain."""

from typing import NamedTuple


class Excerpt(NamedTuple):
    """Teachers' text, and its position in the source."""

    path: str  # relative to mkdocs.yml
    line: int
    text: str
    is_in_page: bool = True  # False for text from an included file, a macro or a module
