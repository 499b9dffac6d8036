"""`coursebook check`: a strict build into a temporary directory, and a comparison of editions."""

import tempfile
from pathlib import Path

from coursebook.core.diagnostics import BuildError, Severity, log_warnings
from coursebook.i18n.coverage import check_edition_coverage
from coursebook.mkdocs_plugin.driver import load_builder
from coursebook.student_copy.ambiguities import find_ambiguous_markers


def check_book(config_file: Path) -> int:
    """Return the number of pages. Raise BuildError with every error in the book."""
    with tempfile.TemporaryDirectory() as output_directory:
        builder = load_builder(config_file, strict=True, site_dir=output_directory)
        builder.promote_link_diagnostics()
        builder.build_and_collect_diagnostics()
    book, site = builder.book, builder.context.site
    log_warnings(find_ambiguous_markers(book, (page.chapter for page in site.links.pages.values())))
    # After an error, blocks that failed to parse would be reported as untranslated too.
    coverage_errors = (
        []
        if book.diagnostics.errors
        else check_edition_coverage(book, site.catalogs, site.pages, book.editions)
    )
    errors = book.diagnostics.select_by_severity(Severity.ERROR, Severity.STRICT_ERROR)
    if errors := [*errors, *coverage_errors]:
        raise BuildError(errors)
    return len(site.links.pages)
