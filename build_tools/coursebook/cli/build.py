"""`coursebook build`: builds in a staging directory, so that a failure preserves the old site."""

import shutil
from pathlib import Path
from typing import Any

from coursebook.cli.staging import create_staging_directory, rename_with_retry
from coursebook.core.book import Book
from coursebook.core.diagnostics import BuildError
from coursebook.core.site_layout import ASSET_DIRECTORY, list_site_files
from coursebook.mkdocs_plugin.driver import BookBuilder, load_builder
from coursebook.output.manifest import is_mkdocs_page, list_added_files, write_manifest


def _is_generated_site(directory: Path) -> bool:
    """Return whether coursebook built `directory`, or MkDocs did before the plugin was added."""
    has_assets = (directory / ASSET_DIRECTORY / "NOTICES.txt").is_file()
    return has_assets or any(
        is_mkdocs_page(directory / name) for name in ("404.html", "index.html")
    )


def _make_directory_error(directory: Path, book: Book, reason: str) -> BuildError:
    message, hint = f"{directory} {reason}", "choose a new or empty directory with -d"
    return BuildError([book.config_source.make_diagnostic(["site_dir"], message, hint)])


def _validate_output_directory(directory: Path, book: Book) -> None:
    """Raise BuildError if replacing `directory` could delete the author's files."""
    if any(
        source.is_relative_to(directory) for source in (book.root_directory, book.docs_directory)
    ):
        raise _make_directory_error(directory, book, "holds the book itself")
    if directory.is_relative_to(book.docs_directory):
        raise _make_directory_error(directory, book, f"is inside {book.docs_directory.name}/")
    if directory.exists() and not directory.is_dir():
        raise _make_directory_error(directory, book, "is a file")
    if any(directory.glob("[!.]*")) and not _is_generated_site(directory):
        raise _make_directory_error(directory, book, "holds files that coursebook did not make")


def _copy_added_files(old_site: Path, builder: BookBuilder) -> None:
    """Preserve hidden entries, such as .git, as MkDocs does, and added files, such as CNAME."""
    new_site = builder.settings.output_directory
    write_manifest(new_site)  # again, because another plugin may have written files since
    generated_paths = list_site_files(new_site)
    for path in [
        *(entry.name for entry in old_site.glob(".*")),
        *list_added_files(old_site, builder.book.docs_directory),
    ]:
        source, target = old_site / path, new_site / path
        if source.exists() and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                shutil.copytree(source, target, symlinks=True)
            else:
                shutil.copy2(source, target, follow_symlinks=False)
    if builder.book.is_student_copy:
        added_paths = list_site_files(new_site) - generated_paths
        if published_paths := [path for path in added_paths if not path.startswith(".git/")]:
            builder.check_leaks(published_paths)


def _replace_directory(source: Path, target: Path, backup: Path) -> None:
    """Rename `source` to `target`. On failure, restore the old `target` from `backup`."""
    try:
        if target.exists():
            rename_with_retry(target, backup)
        rename_with_retry(source, target)
    finally:
        if backup.exists() and not target.exists():
            rename_with_retry(backup, target)


def build_site(config_file: Path, destination: Path | None = None, **options: Any) -> Path:
    """Build into `destination` or `site_dir`, and return it. `options` go to `load_builder`."""
    builder = load_builder(config_file, **options)
    output_directory = (destination or builder.settings.output_directory).resolve()
    try:
        _validate_output_directory(output_directory, builder.book)
        with create_staging_directory(output_directory.parent) as staging:
            builder.set_output_directory(staging / "new")
            builder.build_site()
            _copy_added_files(output_directory, builder)
            _replace_directory(staging / "new", output_directory, staging / "old")
    except OSError as error:
        reason = f"cannot be written: {error.strerror or error}"
        raise _make_directory_error(output_directory, builder.book, reason) from None
    return output_directory
