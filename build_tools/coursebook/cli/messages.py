"""`coursebook messages`: adds an empty catalog entry for each untranslated message."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from coursebook.core.edition import Edition
from coursebook.i18n.catalogs import read_po_file
from coursebook.i18n.coverage import find_missing_messages
from coursebook.mkdocs_plugin.driver import load_builder


def update_catalogs(config_file: Path) -> Iterator[str]:
    """Append the missing entries to each catalog, and yield a summary line for it."""
    with tempfile.TemporaryDirectory() as output_directory:
        builder = load_builder(config_file, site_dir=output_directory)
        builder.build_site()
    context = builder.context
    book = context.book
    # A book without editions has only coursebook's built-in messages to translate.
    language = builder.settings.language
    default_edition = Edition("", language, language, {}, is_original=True, is_companion=False)
    for edition in book.editions or [default_edition]:
        file = book.root_directory / "locales" / edition.language / "messages.po"
        existing_entries = read_po(
            io.StringIO(file.read_text("utf-8-sig") if file.exists() else "")
        )
        new_entries = Catalog(locale=context.catalogs.get_catalog(edition.language).locale)
        if file.exists():  # new entries need as many forms as the file's Plural-Forms has
            new_entries.mime_headers = [
                context.catalogs.get_catalog(edition.language)
                .get_rule(read_po_file(file, book.root_directory))
                .header
            ]
        missing_messages = find_missing_messages(
            book, context.catalogs, context.site.pages, edition
        )
        for path, message in missing_messages:
            if message.text not in existing_entries:
                forms = (message.text, message.plural) if message.plural else message.text
                new_entries.add(forms, locations=[(path, message.line)] if path else [])
        if len(new_entries):
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("ab") as stream:
                stream.write(b"\n")
                write_po(stream, new_entries, omit_header=True)
        if missing_messages:
            yield f"{book.get_relative_path(file)} has {len(missing_messages)} to translate"
