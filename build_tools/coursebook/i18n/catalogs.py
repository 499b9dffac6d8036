"""Loads a language's messages: coursebook's, overridden by pysim's, overridden by the book's."""

import base64
import gettext
import io
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, PoFileParser

import pysim
from coursebook.assets import OVERRIDES_DIRECTORY
from coursebook.core.diagnostics import BuildError, Diagnostic
from coursebook.core.encoding import NOT_UTF8, SAVE_AS_UTF8
from coursebook.i18n.plural_forms import (
    MAX_FORM_COUNT,
    PluralRule,
    fit_forms_to_rule,
    get_plural_rule,
    list_used_indexes,
    merge_plural_rules,
)
from pysim.kit.i18n import read_catalog, use_language

# The rule of a file without Plural-Forms while it is parsed. It admits any language's forms.
_UNDECLARED_RULE = PluralRule(MAX_FORM_COUNT, "0")


def _parse_placeholders(text: str) -> set[str] | None:
    """Return the `str.format` field names in `text`, or None if its syntax is invalid.

    >>> _parse_placeholders("{a} of {b:.1f}") == {"a", "b"}, _parse_placeholders("{a")
    (True, None)
    """
    try:
        return {
            name for _text, name, _spec, _conversion in Formatter().parse(text) if name is not None
        }
    except ValueError:
        return None


def _check_placeholders(catalog: Catalog, path: str) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each translation with an unknown or malformed placeholder.

    Without this check, it would fail only when a reader reaches the state that displays it.
    """
    for message in catalog:
        source_texts = [message.id] if isinstance(message.id, str) else [*message.id, "{n}"]
        valid_names = _parse_placeholders(" ".join(source_texts))
        if message.fuzzy or not valid_names or not all(map(str.isidentifier, valid_names)):
            continue
        for text in [message.string] if isinstance(message.string, str) else message.string or ():
            used_names = _parse_placeholders(text)
            if used_names is None or not used_names <= valid_names:
                names = ", ".join(f"{{{name}}}" for name in sorted(valid_names))
                description = f'the placeholders of "{text[:60]}" are not those of its message'
                yield Diagnostic(
                    path, message.lineno or 1, description, f"keep them as they are: {names}"
                )


def read_po_file(file: Path, root: Path) -> Catalog:
    """Parse and validate `file`. Raise BuildError, with paths relative to `root`, if invalid."""
    display_path = file.relative_to(root).as_posix() if file.is_relative_to(root) else file.name
    catalog = Catalog()
    catalog.mime_headers = [_UNDECLARED_RULE.header]
    try:
        source = file.read_text("utf-8-sig")
        PoFileParser(catalog, abort_invalid=True).parse(io.StringIO(source))
    except PoFileError as error:
        raise BuildError([Diagnostic(display_path, error.lineno + 1, str(error))]) from None
    except UnicodeDecodeError:
        raise BuildError([Diagnostic(display_path, 1, NOT_UTF8, SAVE_AS_UTF8)]) from None
    except ValueError as error:  # an invalid number or date; Babel reports no line
        raise BuildError(
            [Diagnostic(display_path, 1, f"this catalog cannot be parsed: {error}")]
        ) from None
    try:
        list_used_indexes(get_plural_rule(catalog))
    except ValueError as error:
        line = source.lower().partition("plural-forms")[0].count("\n") + 1
        hint = "write it as in: Plural-Forms: nplurals=2; plural=(n != 1);"
        raise BuildError(
            [Diagnostic(display_path, line, f"Plural-Forms is invalid: {error}", hint)]
        ) from None
    if diagnostics := list(_check_placeholders(catalog, display_path)):
        raise BuildError(diagnostics)
    return catalog


def list_language_variants(language: str) -> list[str]:
    """Return the locale directory names for `language`, from least to most specific.

    >>> [list_language_variants(language) for language in ("zh-TW", "zh", "pt-BR", "zh-Hant")]
    [['zh-Hant', 'zh-TW'], ['zh-Hans', 'zh'], ['pt', 'pt-BR'], ['zh-Hant']]
    """
    base_language, *subtags = language.split("-")
    if base_language == "zh":
        base_language += "-Hant" if subtags[:1] in (["Hant"], ["TW"], ["HK"], ["MO"]) else "-Hans"
    return list(dict.fromkeys([base_language, language]))


class LanguageCatalog:
    """The merged messages of all `locales/LANGUAGE/*.po` files that apply to the book."""

    def __init__(self, root: Path, language: str) -> None:
        self.language = language
        self.messages: dict[str, Message] = {}
        self.locale = language.replace("-", "_").split("_")[0]
        self._default_rule = get_plural_rule(Catalog(locale=self.locale))
        self._plurals: dict[str, tuple[PluralRule, list[str]]] = {}
        for parent_directory in (OVERRIDES_DIRECTORY, Path(pysim.__file__).parent, root):
            directories = (
                parent_directory / "locales" / name for name in list_language_variants(language)
            )
            for file in (
                file for directory in directories for file in sorted(directory.glob("*.po"))
            ):
                self._add_messages(read_po_file(file, root))

    def get_rule(self, catalog: Catalog) -> PluralRule:
        """Return the plural rule that `catalog` declares, or else the language's default."""
        rule = get_plural_rule(catalog)
        return self._default_rule if rule == _UNDECLARED_RULE else rule

    def _add_messages(self, catalog: Catalog) -> None:
        rule = self.get_rule(catalog)
        for message in catalog:
            if not message.id or not message.string or message.fuzzy:
                continue
            if isinstance(message.id, str):
                self.messages[message.id] = message
                self._plurals.pop(message.id, None)
                continue
            forms = list(message.string)
            if get_plural_rule(catalog) == _UNDECLARED_RULE:
                forms = fit_forms_to_rule(forms, rule)
            if all(forms):
                self.messages[message.id[0]] = message
                self._plurals[message.id[0]] = (rule, forms)

    def compile_messages(self, message_ids: Iterable[str]) -> str:
        """Return a base64 .mo file with only `message_ids`. The output is deterministic."""
        singulars = sorted(self.messages.keys() & set(message_ids))
        plurals = {key: self._plurals[key] for key in singulars if key in self._plurals}
        rule, forms = merge_plural_rules(plurals)
        catalog = Catalog(locale=self.locale, fuzzy=False)
        catalog.mime_headers = [rule.header]
        # Fixed dates make the output reproducible.
        catalog.creation_date = catalog.revision_date = datetime(2000, 1, 1, tzinfo=UTC)
        for singular in singulars:
            message = self.messages[singular]
            catalog.add(message.id, forms.get(singular, message.string))
        compiled = io.BytesIO()
        write_mo(compiled, catalog)
        return base64.b64encode(compiled.getvalue()).decode()

    @cached_property
    def compiled(self) -> str:
        return self.compile_messages(self.messages)

    @cached_property
    def translations(self) -> gettext.NullTranslations:
        return read_catalog(self.compiled)


class CatalogCache:
    """Loads each language's catalog on first use."""

    def __init__(self, root_directory: Path) -> None:
        self._root_directory = root_directory
        self._catalogs: dict[str, LanguageCatalog] = {}

    def get_catalog(self, language: str) -> LanguageCatalog:
        if language not in self._catalogs:
            self._catalogs[language] = LanguageCatalog(self._root_directory, language)
        return self._catalogs[language]

    def use_language(self, language: str) -> AbstractContextManager[None]:
        """Return a context in which `_()` translates to `language`."""
        return use_language(language, self.get_catalog(language).translations)
