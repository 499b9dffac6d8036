"""Runs MkDocs for the commands and the preview, which never see a MkDocs object."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config.base import load_config
from mkdocs.config.defaults import MkDocsConfig

from coursebook.core.book import Book
from coursebook.core.config_source import ConfigSource
from coursebook.core.diagnostics import BuildError, Diagnostic, Severity, log_warnings
from coursebook.core.edition import Edition
from coursebook.core.encoding import NOT_UTF8, SAVE_AS_UTF8, find_non_utf8_line
from coursebook.core.site_layout import list_site_files
from coursebook.mkdocs_plugin.config import get_site_settings
from coursebook.mkdocs_plugin.editions import read_editions
from coursebook.mkdocs_plugin.log_capture import capture_mkdocs_logs
from coursebook.mkdocs_plugin.patches.events import clear_plugin_cache
from coursebook.mkdocs_plugin.plugin import get_plugin
from coursebook.output.site_state import SiteSettings
from coursebook.student_copy.leak_check import find_leaks


class BookBuilder:
    """A loaded mkdocs.yml, which can be adjusted and then built once. See `load_builder`."""

    def __init__(self, config: MkDocsConfig) -> None:
        self._config = config
        self._plugin = get_plugin(config)
        self.context = self._plugin.get_context(config)

    @property
    def book(self) -> Book:
        """The book's configuration. It has no editions until the build has started."""
        return self.context.book

    @property
    def settings(self) -> SiteSettings:
        return get_site_settings(self._config)

    @property
    def package_requirements(self) -> list[str]:
        return self._plugin.config.packages

    def list_watched_paths(self) -> list[Path]:
        """Return `docs_dir`, the theme's `custom_dir` and the entries of `watch`."""
        paths = [self._config.docs_dir, self._config.theme.custom_dir, *self._config.watch]
        return [Path(path) for path in paths if path]

    def read_editions(self) -> list[Edition]:
        """Return the editions, without companions and without building the book."""
        return list(read_editions(self.book, self._plugin.config.editions))

    def set_output_directory(self, directory: Path) -> None:
        self._config.site_dir = str(directory)

    def disable_service_worker(self) -> None:
        self._plugin.config.save_offline = False

    def promote_link_diagnostics(self) -> None:
        """Raise broken links from the level `info` to `warn`. The level `ignore` is unchanged."""
        levels = self._config.validation.links
        for kind in ("not_found", "unrecognized_links", "anchors"):
            if levels[kind] == logging.INFO:
                levels[kind] = logging.WARNING

    def add_observer(self, name: str, plugin: Any) -> None:
        """Register the MkDocs `plugin` with the root build and with each edition's build."""
        self._config.plugins[name] = self.context.observers[name] = plugin

    def build_and_collect_diagnostics(self) -> None:
        """Build the site. Errors are appended to `book.diagnostics` instead of being raised."""
        config, diagnostics = self._config, self.book.diagnostics
        config.strict = False
        warnings: list[Diagnostic] = []
        try:
            with capture_mkdocs_logs(self.book.config_source) as warnings:
                config.plugins.on_startup(command="build", dirty=False)
                try:
                    mkdocs_build(config)
                finally:
                    config.plugins.on_shutdown()
        except BuildError as error:
            diagnostics.extend(error.diagnostics)
        finally:
            self.context.services.close()
        diagnostics.add_with_severity(warnings, Severity.STRICT_ERROR)

    def build_site(self) -> None:
        """Build the site. Raise BuildError on a fatal diagnostic or a leak in a student copy."""
        is_strict = self._config.strict
        self.build_and_collect_diagnostics()
        errors = self.book.diagnostics.errors
        strict_errors = self.book.diagnostics.select_by_severity(Severity.STRICT_ERROR)
        if is_strict:
            errors += strict_errors
        else:
            log_warnings(strict_errors)
        if errors:
            raise BuildError(errors)
        if self.book.is_student_copy:
            self.check_leaks(list_site_files(self.settings.output_directory))

    def check_leaks(self, paths: Iterable[str]) -> None:
        """Raise BuildError if any of `paths` in the output directory has teachers' content."""
        record, directory = self.context.site.content_record, self.settings.output_directory
        if leaks := find_leaks(self.book, record, self.context.catalogs, directory, paths):
            raise BuildError(leaks)


def find_config_file(config_file: Path) -> Path:
    """Return the absolute path of `config_file`, or of its variant with the suffix .yaml."""
    for path in (config_file, config_file.with_suffix(".yaml")):
        if path.is_file():
            return path.parent.resolve() / path.name
    hint = "run this in the book's directory, or start a book with: coursebook new DIRECTORY"
    raise BuildError([Diagnostic(config_file.name, 1, "there is no such file here", hint)])


def load_builder(
    config_file: Path, strict: bool | None = None, for_students: bool = False, **overrides: Any
) -> BookBuilder:
    """Load `config_file`. `overrides` replace its top-level settings, such as `site_dir`."""
    source = ConfigSource(find_config_file(config_file))
    clear_plugin_cache()
    with capture_mkdocs_logs(source) as warnings:
        if line := find_non_utf8_line(source.path.read_bytes()):
            raise BuildError([Diagnostic(source.path.name, line, NOT_UTF8, SAVE_AS_UTF8)])
        config = load_config(str(source.path), **overrides)
    if "coursebook" not in config.plugins:
        message, hint = "the plugin is not enabled", 'add "coursebook" to plugins:'
        raise BuildError([source.make_diagnostic(["plugins"], message, hint)])
    config.strict = bool(config.strict or strict)
    builder = BookBuilder(config)
    builder.book.diagnostics.add_with_severity(warnings, Severity.STRICT_ERROR)
    builder.context.configure(replace(builder.book, is_student_copy=for_students))
    return builder
