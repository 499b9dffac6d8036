"""Formula delimiters: dollar signs as on GitHub, and LaTeX's brackets and environments."""

import re

from coursebook.markdown_extensions.patches.python_markdown import (
    INLINE_PLACEHOLDER,
    PLACEHOLDER_START,
)

# A formula never contains a placeholder, such as that of a code span.
_STX = PLACEHOLDER_START
# To exclude prices, an inline formula has no space inside its delimiters, and no letter or digit
# directly outside them.
DOLLAR_MATH = rf"""(?xs) (?<![\\$]) (?:
    \$\$ (?P<display> (?:\\.|[^$\\{_STX}])+? ) \$\$
  | \$ (?P<code> {INLINE_PLACEHOLDER.pattern} ) \$  # $`x`$, after code spans have been replaced
  | (?<![A-Za-z0-9]) \$ (?![\s$])
    (?P<inline> (?:\\.|[^$\\{_STX}])+? ) (?<![\s(–~]) \$ (?![A-Za-z0-9$])
)"""
LATEX_MATH = rf"""(?xsm) (?<!\\) (?:
    \\\( (?P<inline> (?:(?!\\\()[^{_STX}])+? ) \\\)
  | \\\[ (?P<display> (?:(?!(?<!\\)\\\[)[^{_STX}])+? ) \\\]
  | ^ (?P<environment>
      \\begin\{{ (?P<name> (?:equation|align|alignat|gather) \*? ) \}}
      [^{_STX}]+? \\end\{{ (?P=name) \}}
    )
)"""
HAN_CHARACTER = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_PRICE_AND_WORDS = re.compile(r"[\d.,]+[^\\{]*? [a-z]{2,} ")


def is_prose(text: str) -> bool:
    """Return whether the `text` between two dollar signs is prose rather than TeX.

    >>> [is_prose(text) for text in ("10, or 5", "5，另一個是", "2x + 1", r"2 \\times n")]
    [True, True, False, False]
    """
    has_words = HAN_CHARACTER.search(text) or _PRICE_AND_WORDS.match(text)
    return bool(has_words) and "\\text" not in text
