"""One language version of a book, or a companion site."""

from dataclasses import dataclass
from typing import Any

# Without a region subtag, a browser has to guess the regional glyphs and punctuation.
_HTML_LANGUAGES = {"zh-Hant": "zh-Hant-TW", "zh-Hans": "zh-Hans-CN"}


@dataclass(frozen=True)
class Edition:
    directory_name: str
    language: str
    name: str  # in its own language, for the switcher
    settings: dict[str, Any]  # overrides of mkdocs.yml
    is_original: bool  # the one that the others translate
    is_companion: bool  # a site beside the editions, such as a manual

    @property
    def html_language(self) -> str:
        return _HTML_LANGUAGES.get(self.language, self.language)
