"""A full build that retains the state needed to rebuild any single page."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation

from coursebook.core.diagnostics import Severity
from coursebook.core.site_layout import ASSET_DIRECTORY
from coursebook.executor.client import BuildInterrupted
from coursebook.mkdocs_plugin.driver import BookBuilder
from coursebook.mkdocs_plugin.log_capture import capture_mkdocs_logs
from coursebook.mkdocs_plugin.patches.events import disable_search_indexing
from coursebook.mkdocs_plugin.patches.pages import rebuild_page
from coursebook.mkdocs_plugin.switcher import correct_switcher_links
from coursebook.output.finalize import check_links
from coursebook.output.static_files import write_assets


class IncrementalBuild(BasePlugin[LegacyConfig]):
    """Observes each edition's build as a plugin. Raises BuildInterrupted once `is_cancelled()`."""

    def __init__(self, builder: BookBuilder, is_cancelled: Callable[[], bool]) -> None:
        self.builder, self.context = builder, builder.context
        self.output_directory = builder.settings.output_directory
        self._is_cancelled = is_cancelled
        self._page_builders: dict[str, Callable[[], None]] = {}  # by path in the site
        self._files: dict[Path, list[File]] = {}  # by source, which editions may share
        builder.add_observer("preview", self)

    @property
    def page_paths(self) -> set[str]:
        return set(self._page_builders)

    def has_source(self, source: Path) -> bool:
        return source in self._files

    def is_page_source(self, source: Path) -> bool:
        return self._files[source][0].page is not None

    def build_site(self, is_draft: bool) -> bool:
        """Return whether the build reached its last step, which most errors do not prevent."""
        self.context.is_draft = is_draft
        self.builder.build_and_collect_diagnostics()
        return (self.output_directory / ASSET_DIRECTORY).is_dir()

    def rebuild_page(self, path: str) -> None:
        """Rebuild the page at `path` in the site, and replace the book's diagnostics."""
        book, site = self.context.book, self.context.site
        previous_assets = set(site.assets_used)
        book.diagnostics.clear()
        self.context.services.is_draft = True
        with capture_mkdocs_logs(book.config_source) as warnings:
            self._page_builders[path]()
            correct_switcher_links(self.context.translation_files, only_path=path)
            if site.assets_used != previous_assets:
                write_assets(site, self.output_directory)
            check_links(site, self.output_directory, only_path=path)
        book.diagnostics.add_with_severity(warnings, Severity.STRICT_ERROR)

    def copy_static_file(self, source: Path) -> None:
        for file in self._files[source]:
            shutil.copyfile(source, file.abs_dest_path)

    def _check_cancellation(self, *_: Any, **__: Any) -> None:
        if self._is_cancelled():
            raise BuildInterrupted

    on_config = on_files = on_pre_page = on_post_page = _check_cancellation

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        disable_search_indexing(config)  # the index is written, so it would only slow rebuilds

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        for file in files:
            if file.abs_src_path and file.inclusion.is_included():
                self._files.setdefault(Path(file.abs_src_path), []).append(file)
            if file.page and file.inclusion.is_included():
                path = Path(file.abs_dest_path).relative_to(self.output_directory).as_posix()
                self._page_builders[path] = partial(
                    rebuild_page, file.page, config, files, self._nav, env
                )
