"""Escapes titles and descriptions from mkdocs.yml and front matter."""

import html
import re

from markupsafe import Markup, escape

_CHARACTER_REFERENCE = re.compile(r"&#?\w+;")


def escape_text(value: object) -> Markup:
    """Escape `value` for HTML text and attributes. Character references keep their meaning.

    The result is `Markup`, so a template's `| e` filter does not escape it again.

    >>> print(escape_text('5" <b> &amp; R&D&copy'))
    5&#34; &lt;b&gt; &amp; R&amp;D&amp;copy
    """
    if isinstance(value, Markup):
        return value
    return escape(_CHARACTER_REFERENCE.sub(lambda match: html.unescape(match[0]), str(value)))
