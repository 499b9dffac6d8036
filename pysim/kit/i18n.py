"""Translation into the page's language. Call these functions during a render, not at import."""

import base64
import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_current_language = ContextVar("language", default=("en", gettext.NullTranslations()))


def read_catalog(encoded: str) -> gettext.NullTranslations:
    """Parse a base64-encoded .mo catalog, which is the form that requests use."""
    return gettext.GNUTranslations(io.BytesIO(base64.b64decode(encoded)))


@contextmanager
def use_language(tag: str, translations: gettext.NullTranslations) -> Iterator[None]:
    """Set the language `tag` and its `translations` for the duration of the `with` block."""
    token = _current_language.set((tag, translations))
    try:
        yield
    finally:
        _current_language.reset(token)


def language() -> str:
    """Return the page's language tag, such as "en" or "zh-Hant"."""
    return _current_language.get()[0]


def sentence_gap() -> str:
    """Return the separator between sentences: "" in Chinese and Japanese, otherwise a space."""
    return "" if language().startswith(("zh", "ja")) else " "


def _(message: str, /, **values: object) -> str:
    """Translate `message`, a complete sentence, and substitute `values` for its placeholders.

    >>> _("{used} of {limit} tokens", used=5, limit=8)
    '5 of 8 tokens'
    """
    # gettext returns the catalog's header for the empty message id.
    translated = _current_language.get()[1].gettext(message) if message else ""
    return translated.format(**values) if values else translated


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate the plural form for `count`, and substitute `count` for `{n}`.

    >>> ngettext("{n} turn", "{n} turns", 1200)
    '1,200 turns'
    """
    return (
        _current_language.get()[1]
        .ngettext(singular, plural, count)
        .format(n=f"{count:,}", **values)
    )


def N_(message: str) -> str:
    """Mark `message` for extraction without translating it. Pass it to `_` when rendering."""
    return message
