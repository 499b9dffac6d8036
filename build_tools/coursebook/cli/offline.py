"""`coursebook offline`: the whole book as a zip that works with no server and no network."""

import ntpath
import re
import tempfile
import unicodedata
from pathlib import Path
from typing import Any

from coursebook.cli.staging import create_staging_directory, rename_with_retry
from coursebook.core.diagnostics import BuildError, Diagnostic
from coursebook.core.site_layout import STUDENT_COPY_MARKER
from coursebook.mkdocs_plugin.driver import BookBuilder, load_builder
from coursebook.output.offline_zip import list_offline_files, write_zip


def make_storage_name(site_name: str) -> str:
    """Return the book's name in storage keys. The result must never change for a given name.

    >>> [make_storage_name(name) for name in ("Memory: a Course", "語言模型的記憶", "?")]
    ['memory-a-course', '語言模型的記憶', 'book']
    """
    return "-".join(re.findall(r"\w+", site_name.lower()))[:40].rstrip("-") or "book"


def make_directory_name(site_name: str) -> str:
    """Return the name of the zip's top-level directory, valid on every operating system.

    >>> [make_directory_name(name) for name in ("Memory: a Course", "हिन्दी", "Con", "?")]
    ['memory-a-course', 'हिन्दी', 'con-book', 'book']
    """
    characters = (
        character if character == "_" or unicodedata.category(character)[0] in "LMN" else " "
        for character in unicodedata.normalize("NFC", site_name.lower())
    )
    # A mark that follows no letter, such as an emoji's variation selector, is not a word.
    words = [word for word in "".join(characters).split() if re.search(r"\w", word)]
    name = "-".join(words)[:40].rstrip("-") or "book"
    return f"{name}-book" if ntpath.isreserved(name) else name


def load_hostless_builder(config_file: Path, output_directory: Path, **options: Any) -> BookBuilder:
    """Load a builder for file:// or the LAN, which have no fixed URL and no service worker."""
    builder = load_builder(config_file, site_dir=str(output_directory), site_url="", **options)
    builder.disable_service_worker()
    return builder


def build_offline_zip(config_file: Path, output: Path, **options: Any) -> None:
    def make_output_error(message: str) -> BuildError:
        hint = "name another file with -o"
        return BuildError([Diagnostic(config_file.name, 1, f"{output} {message}", hint)])

    if output.is_dir() or (output.exists() and output.suffix.lower() != ".zip"):
        raise make_output_error("is there already, and is not a zip")
    for parent in () if options.get("for_students") else output.resolve().parents:
        if (parent / STUDENT_COPY_MARKER).is_file():
            message = f"{output} would put the teachers' copy inside the student copy {parent}"
            hint = f"run: coursebook offline -o teachers.zip --student-copy {output}"
            raise BuildError([Diagnostic(config_file.name, 1, message, hint)])
    with tempfile.TemporaryDirectory() as build_directory:
        hosted_settings = load_builder(config_file, site_dir=build_directory).settings
        builder = load_hostless_builder(
            config_file, Path(build_directory), use_directory_urls=False, **options
        )
        docs_directory, name = (
            builder.book.docs_directory.resolve(),
            make_storage_name(builder.settings.name),
        )
        if output.resolve().is_relative_to(docs_directory):
            raise make_output_error(
                f"is inside {docs_directory.name}/, so each zip would hold the one before"
            )
        builder.build_site()
        files = dict(
            list_offline_files(
                Path(build_directory), name, hosted_settings.url, hosted_settings.has_directory_urls
            )
        )
    try:
        with create_staging_directory(output.parent) as staging:
            write_zip(staging / "new.zip", make_directory_name(builder.settings.name), files)
            rename_with_retry(staging / "new.zip", output)
    except OSError as error:
        raise make_output_error(f"cannot be written: {error.strerror}") from None
