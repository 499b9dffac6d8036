"""Generates the ids of headings and tabs, in any script."""

from markdown.extensions import toc

from coursebook.core.text_patterns import is_latin


def slugify(text: str, separator: str) -> str:
    """Return MkDocs's default slug for Latin `text`, and a Unicode slug for any other.

    >>> slugify("Café au lait", "-"), slugify("KV 快取：小結", "-")
    ('cafe-au-lait', 'kv-快取小結')
    """
    return str((toc.slugify if is_latin(text) else toc.slugify_unicode)(text, separator))
