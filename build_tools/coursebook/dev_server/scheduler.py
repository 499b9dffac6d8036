"""Schedules the builds of the preview.

A save only marks pages as stale. A page is rebuilt when a browser requests it, so the visible page
comes first. After IDLE_SECONDS without a save, a full build runs in a new directory, to update the
search index and the other pages' diagnostics. The next save cancels that build.
"""

import itertools
import shutil
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from coursebook.core.diagnostics import BuildError, Diagnostic, Severity
from coursebook.dev_server.changes import Change, classify_change
from coursebook.executor.client import BuildInterrupted
from coursebook.mkdocs_plugin.context import BuildContext
from coursebook.mkdocs_plugin.driver import load_builder
from coursebook.mkdocs_plugin.incremental_build import IncrementalBuild

IDLE_SECONDS = 1.0


class PreviewSite:
    def __init__(self, config_file: Path, temporary_directory: Path, host: str, port: int) -> None:
        self.config_file, self.temporary_directory = config_file, temporary_directory
        self.address, self.url = f"{host}:{port}", f"http://{host}:{port}/"
        self.build: IncrementalBuild | None = None
        self.errors: set[Diagnostic] = set()
        self.warnings: set[Diagnostic] = set()
        self.condition = threading.Condition()
        self.version = 0  # incremented when browsers should fetch their page
        self.save_count = 0  # incremented when they should replace the article
        self.reload_token = time.time_ns()  # changes when they should reload the page
        self._pending_changes = {config_file: Change.EVERYTHING}
        self._last_save_time = time.monotonic()
        self._stale_pages: set[str] = set()
        self._needs_full_build = self._is_broken = self._is_idle_build_done = self._is_closed = (
            False
        )
        self._build_lock = threading.Lock()
        self._is_idle_build_running = self._is_cancelled = False
        self._active_context: BuildContext | None = None
        self._output_directories = (
            temporary_directory / str(number) for number in itertools.count()
        )

    def handle_changes(self, files: set[Path]) -> None:
        build = self.build
        is_complete = bool(build) and not self._is_broken and not self._needs_full_build
        changes = {
            file: change for file in files if (change := classify_change(file, build, is_complete))
        }
        if changes:
            names = sorted(file.name for file in changes)
            click.echo(f"Saved {', '.join(names[:3])}{', …' * (len(names) > 3)}")
            with self.condition:
                self._pending_changes |= changes
                self._last_save_time, self._is_idle_build_done = time.monotonic(), False
                self._cancel_build()
                self._notify_browsers()

    def _notify_browsers(self) -> None:
        with self.condition:
            self.version += 1
            self.condition.notify_all()

    def _cancel_build(self) -> None:
        self._is_cancelled = True
        if context := self._active_context:
            context.services.interrupt_executor()

    def refresh_page(self, path: str) -> None:
        """Block until the page at `path` in the site is up to date."""
        while self._pending_changes or self._needs_full_build or path in self._stale_pages:
            if self._is_closed:
                return
            if not self._build_lock.acquire(timeout=0.01):
                if self._is_idle_build_running:
                    self._last_save_time = time.monotonic()
                    self._cancel_build()
                continue
            with self._run_job():
                if self._needs_full_build:
                    self._build_site(is_draft=True)
                elif path in self._stale_pages:
                    self._rebuild_page(path)

    def run_idle_builds(self) -> None:
        """Run a full build after each idle period, until `close`. Call this in a thread."""
        self.refresh_page("")
        while not self._is_closed:
            time.sleep(0.1)
            is_idle = time.monotonic() - self._last_save_time > IDLE_SECONDS
            if (
                is_idle
                and not self._is_idle_build_done
                and self._build_lock.acquire(blocking=False)
            ):
                with self._run_job():
                    self._is_idle_build_running = not self._needs_full_build
                    self._build_site(is_draft=self._needs_full_build)
                self._notify_browsers()

    @contextmanager
    def _run_job(self) -> Iterator[None]:
        """Apply pending changes, and release `_build_lock` on exit. Exceptions are only logged."""
        with self.condition:
            changes, self._pending_changes, self._is_cancelled = (
                self._pending_changes,
                {},
                self._is_closed,
            )
            self._invalidate_pages(changes)
        try:
            yield
        except BuildInterrupted:
            pass
        except Exception:
            traceback.print_exc()
            self._suspend_builds()
        finally:
            self._active_context, self._is_idle_build_running = None, False
            if self.build and not self._is_closed:
                self.build.context.services.restart_executor()
            self._build_lock.release()

    def _invalidate_pages(self, changes: dict[Path, Change]) -> None:
        if not changes:
            return
        largest_change = max(changes.values())
        self.save_count += 1
        self.reload_token += largest_change >= Change.STYLE
        self._needs_full_build |= largest_change == Change.EVERYTHING
        if self.build and not self._needs_full_build:
            self._stale_pages = self.build.page_paths
            self.build.context.services.invalidate_sources()
            for file in (file for file, change in changes.items() if change == Change.COPIED_FILE):
                self.build.copy_static_file(file)
            paths = set(map(self.build.context.book.get_relative_path, changes))
            # Unfixed errors reappear when their page is rebuilt, or after the idle build.
            is_code = Change.CODE in changes.values()
            self.errors = {
                error for error in self.errors if not is_code and error.path not in paths
            }
            self.warnings = {warning for warning in self.warnings if warning.path not in paths}

    def _rebuild_page(self, path: str) -> None:
        assert self.build
        self._active_context, book = self.build.context, self.build.context.book
        try:
            self.build.rebuild_page(path)
        except BuildError:  # a full build gives the most precise diagnostics
            self._needs_full_build = True
            return
        self._stale_pages.discard(path)
        self._report_diagnostics(
            self.errors | {*book.diagnostics.errors},
            self.warnings
            | set(book.diagnostics.select_by_severity(Severity.STRICT_ERROR, Severity.WARNING)),
        )

    def _build_site(self, is_draft: bool) -> None:
        output_directory = next(self._output_directories)
        for old_directory in set(self.temporary_directory.iterdir()) - {
            self.build and self.build.output_directory
        }:
            shutil.rmtree(old_directory, ignore_errors=True)
        try:
            builder = load_builder(
                self.config_file,
                site_dir=str(output_directory),
                dev_addr=self.address,
                site_url=self.url,
            )
        except BuildError as error:
            self._suspend_builds()
            self._report_diagnostics(set(error.diagnostics), set())
            return
        build = IncrementalBuild(builder, lambda: self._is_cancelled)
        self._active_context, book = build.context, build.context.book
        if build.build_site(is_draft):
            if self.build:
                self.build.context.services.close()
            with self.condition:
                self.build, self._stale_pages, self._is_broken = build, set(), False
                self._needs_full_build, self._is_idle_build_done = (
                    False,
                    not is_draft and not self._pending_changes,
                )
        else:
            self._suspend_builds()
        self._report_diagnostics(
            set(book.diagnostics.errors),
            set(book.diagnostics.select_by_severity(Severity.STRICT_ERROR, Severity.WARNING)),
        )

    def _suspend_builds(self) -> None:
        """Stop building until the next save. The last successful build is still served."""
        with self.condition:
            self._is_broken, self._is_idle_build_done = True, not self._pending_changes
            self._needs_full_build, self._stale_pages = False, set()

    def _report_diagnostics(self, errors: set[Diagnostic], warnings: set[Diagnostic]) -> None:
        for warning in sorted(warnings - self.warnings):
            click.echo(warning.downgrade_to_warning(), err=True)
        for error in sorted(errors - self.errors):
            click.echo(error, err=True)
        self.errors, self.warnings = errors, warnings

    def close(self) -> None:
        with self.condition:
            self._is_closed = True
            self._cancel_build()
        with self._build_lock:
            if self.build:
                self.build.context.services.close()
