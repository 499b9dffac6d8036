"""The schema and validation of the plugin's settings."""

import logging
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config import base
from mkdocs.config import config_options as option
from mkdocs.config.defaults import MkDocsConfig

from coursebook.core.config_source import ConfigSource
from coursebook.core.diagnostics import BuildError, format_suggestion
from coursebook.mkdocs_plugin.context import BuildContext
from coursebook.mkdocs_plugin.editions import EditionOptions, read_editions
from coursebook.output.site_state import SiteSettings
from coursebook.packages.resolver import resolve_packages


class PluginConfig(base.Config):
    editions = option.ListOfItems(option.SubConfig(EditionOptions, validate=True), default=[])
    companions = option.ListOfItems(option.SubConfig(EditionOptions, validate=True), default=[])
    save_offline = option.Type(bool, default=True)
    packages = option.ListOfItems(option.Type(str), default=[])
    edit_links = option.Type(bool, default=False)


def _reject_unknown_settings(settings: PluginConfig, source: ConfigSource) -> None:
    """Raise BuildError for unknown keys. MkDocs would only warn, and ignore their values."""
    errors = []
    for section in (settings, *settings.editions, *settings.companions):
        valid_names = [name for name, _option in base.get_schema(type(section))]
        for name in map(str, section.keys() - set(valid_names)):
            message = f'there is no setting "{name}"'
            errors.append(
                source.make_diagnostic(
                    ["coursebook", name], message, format_suggestion(name, valid_names)
                )
            )
    if errors:
        raise BuildError(errors)


def validate_language(settings: PluginConfig, config: MkDocsConfig, source: ConfigSource) -> None:
    """Raise BuildError for an invalid `theme.language`. Editions may override an unknown one."""
    language = config.theme.get("language", "en")
    directories = (Path(directory, "partials", "languages") for directory in config.theme.dirs)
    valid_names = [path.stem for directory in directories for path in directory.glob("*.html")]
    if not isinstance(language, str):
        message, hint = '"language" takes text', 'put "quotes" round it'
    elif valid_names and language not in valid_names and not settings.editions:
        message, hint = (
            f'the theme has no language "{language}"',
            format_suggestion(language, valid_names),
        )
    else:
        return
    raise BuildError([source.make_diagnostic(["theme", "language"], message, hint)])


def apply_settings(
    settings: PluginConfig, config: MkDocsConfig, context: BuildContext, link_levels: dict[str, int]
) -> None:
    """Validate `settings`, and configure `context` with the editions and packages."""
    book = context.book
    source = book.config_source
    _reject_unknown_settings(settings, source)
    if settings.companions and not settings.editions:
        message = "companions require editions, and this book lists none"
        hint = "move the book's pages into a directory, and list that under editions:"
        raise BuildError([source.make_diagnostic(["coursebook", "companions"], message, hint)])
    archives = resolve_packages(settings.packages, source)
    editions = (
        *read_editions(book, settings.editions),
        *read_editions(book, settings.companions, is_companion=True),
    )
    has_service_worker = settings.save_offline and not _is_preview(config)
    book = replace(
        book, editions=editions, link_levels=link_levels, has_service_worker=has_service_worker
    )
    context.configure(book, archives)


def _is_preview(config: MkDocsConfig) -> bool:
    """Return whether `site_url` is the development server's URL, as it is under `serve`."""
    return urlsplit(config.site_url or "").netloc == str(config.dev_addr)


def disable_link_validation(config: MkDocsConfig) -> dict[str, int]:
    """Silence MkDocs's link messages, which have no line numbers, and return their log levels."""
    kinds = ("not_found", "unrecognized_links", "anchors", "absolute_links")
    levels = {kind: config.validation.links[kind] for kind in kinds}
    for kind, level in levels.items():
        config.validation.links[kind] = min(level, logging.DEBUG)  # `relative_to_docs` is lower
    return levels


def get_site_settings(config: MkDocsConfig) -> SiteSettings:
    return SiteSettings(
        output_directory=Path(config.site_dir),
        name=config.site_name,
        url=config.site_url or "",
        has_directory_urls=config.use_directory_urls,
        language=config.theme.get("language", "en"),
    )
