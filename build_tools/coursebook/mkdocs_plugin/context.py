"""The state of one build of a book, shared by the MkDocs builds of its editions."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from coursebook.blocks.context import BlockServices
from coursebook.core.book import Book
from coursebook.core.config_source import ConfigSource
from coursebook.i18n.catalogs import CatalogCache
from coursebook.output.link_checker import LinkChecker
from coursebook.output.site_state import SiteState
from coursebook.packages.archives import PackageArchive


class BuildContext:
    def __init__(self, config: MkDocsConfig) -> None:
        """Start with the part of the configuration that is known before `on_config`."""
        config_file = Path(config.config_file_path)
        site_directories = (Path(config.site_dir), config_file.with_name("site"))
        book = Book(ConfigSource(config_file), Path(config.docs_dir), site_directories)
        self.catalogs = CatalogCache(book.root_directory)
        self.observers: dict[str, Any] = {}  # plugins that are added to each edition's build
        self.is_draft = False
        self.edition_files: dict[str, Files] = {}  # by the edition's directory name
        self.configure(book)

    @property
    def translation_files(self) -> dict[str, Files]:
        """`edition_files` without the companions."""
        return {
            edition.directory_name: self.edition_files[edition.directory_name]
            for edition in self.book.editions
            if not edition.is_companion
        }

    def configure(self, book: Book, archives: Iterable[PackageArchive] = ()) -> None:
        """Replace the configuration, and the state that depends on it."""
        self.book = book
        links = LinkChecker(book.root_directory, book.docs_directory, dict(book.link_levels))
        self.site = SiteState(book, self.catalogs, links, list(archives))
        self.services = BlockServices(book, self.catalogs, self.site.archives, self.is_draft)
