"""Reads the `editions:` and `companions:` settings."""

from collections.abc import Iterator

from babel import Locale, UnknownLocaleError
from mkdocs.config import base
from mkdocs.config import config_options as option

from coursebook.core.book import Book
from coursebook.core.diagnostics import BuildError, format_suggestion
from coursebook.core.edition import Edition
from coursebook.i18n.catalogs import list_language_variants
from coursebook.mkdocs_plugin.patches.templates import MATERIAL_TEMPLATES_DIRECTORY


class EditionOptions(base.Config):
    folder = option.Type(str)
    language = option.Optional(option.Type(str))
    original = option.Type(bool, default=False)
    name = option.Optional(option.Type(str))
    site_name = option.Optional(option.Type(str))
    site_description = option.Optional(option.Type(str))
    copyright = option.Optional(option.Type(str))
    nav = option.Optional(option.Type(list))


def get_material_language(edition: Edition) -> str:
    """Return the closest language that Material has translations for, or else "en"."""
    candidates = [
        *reversed(list_language_variants(edition.language)),
        edition.language.split("-")[0],
    ]
    names = ("zh-TW" if name == "zh-Hant" else name for name in candidates)
    valid_names = {
        file.stem for file in (MATERIAL_TEMPLATES_DIRECTORY / "partials" / "languages").iterdir()
    }
    return next((name for name in names if name in valid_names), "en")


def read_editions(
    book: Book, entries: list[EditionOptions], is_companion: bool = False
) -> Iterator[Edition]:
    """Yield an Edition for each entry. Raise BuildError for an invalid directory or language."""
    docs_directory, source = book.docs_directory, book.config_source
    original = max(entries, key=lambda options: options.original, default=None)  # or else the first
    for options in entries:
        key_path = ["companions" if is_companion else "editions", options.folder]
        directory_names = [path.name for path in docs_directory.iterdir() if path.is_dir()]
        if options.folder not in directory_names:
            message = f'there is no directory "{options.folder}" in {docs_directory.name}/'
            hint = (
                format_suggestion(options.folder, directory_names)
                or "make it, and move the chapters into it"
            )
            raise BuildError([source.make_diagnostic(key_path, message, hint)])
        language = options.language or ("en" if is_companion else options.folder)
        try:
            locale = Locale.parse(language, sep="-")
        except UnknownLocaleError, ValueError:
            message, hint = f'"{language}" is not a language', "give a tag such as language: pt-BR"
            raise BuildError([source.make_diagnostic(key_path, message, hint)]) from None
        keys = ("site_name", "site_description", "copyright", "nav")
        settings = {key: options[key] for key in keys if options[key] is not None}
        name = options.name or locale.get_display_name() or language
        yield Edition(
            options.folder,
            language,
            name,
            settings,
            options is original and not is_companion,
            is_companion,
        )
