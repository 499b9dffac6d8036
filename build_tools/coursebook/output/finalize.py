"""The last step of a build: writes the site-wide files and reports the diagnostics."""

import logging
import shutil
from pathlib import Path

from coursebook.core.diagnostics import BuildError, Severity, log_warnings
from coursebook.i18n.staleness import find_stale_translations
from coursebook.output.manifest import write_manifest
from coursebook.output.root_pages import write_root_pages
from coursebook.output.service_worker import write_service_worker
from coursebook.output.site_state import SiteSettings, SiteState
from coursebook.output.static_files import write_assets
from coursebook.student_copy.attachments import remove_teachers_attachments


def check_links(state: SiteState, output_directory: Path, only_path: str | None = None) -> None:
    """Report broken links at the levels of `validation:`. The level `warn` fails --strict."""
    for diagnostic, level in sorted(
        set(state.links.find_broken_links(output_directory, only_path))
    ):
        if level >= logging.WARNING:
            logging.getLogger("mkdocs.plugins.coursebook").warning(diagnostic)
        elif level == logging.INFO:
            state.book.diagnostics.add_with_severity([diagnostic], Severity.WARNING)


def finalize_site(state: SiteState, settings: SiteSettings) -> None:
    """Complete the site once every edition is built. Raise BuildError if the book has errors."""
    book, directory = state.book, settings.output_directory
    if book.editions:
        shutil.rmtree(directory / "search", ignore_errors=True)  # the root build's empty index
        write_root_pages(state, settings)
    book.diagnostics.add_with_severity(
        find_stale_translations(book, book.editions), Severity.WARNING
    )
    if book.is_student_copy:
        remove_teachers_attachments(book, state.content_record, directory)
    write_assets(state, directory)
    check_links(state, directory)
    log_warnings(book.diagnostics.select_by_severity(Severity.WARNING))
    if book.diagnostics.errors:
        raise BuildError(book.diagnostics.errors)
    if book.has_service_worker:
        write_service_worker(state, settings)
    write_manifest(directory)
