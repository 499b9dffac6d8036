"""The inputs of the final, site-wide build steps."""

from dataclasses import dataclass, field
from pathlib import Path

from coursebook.core.book import Book
from coursebook.core.rendered_page import RenderedPage
from coursebook.i18n.catalogs import CatalogCache
from coursebook.output.link_checker import LinkChecker
from coursebook.packages.archives import PackageArchive
from coursebook.student_copy.record import ContentRecord


@dataclass(frozen=True)
class SiteSettings:
    """The values from mkdocs.yml that packages other than `mkdocs_plugin` need."""

    output_directory: Path
    name: str
    url: str  # "" if `site_url` is not set
    has_directory_urls: bool
    language: str  # the theme's


@dataclass
class SiteState:
    """What the builds of all editions accumulate."""

    book: Book
    catalogs: CatalogCache
    links: LinkChecker
    archives: list[PackageArchive] = field(default_factory=list)
    pages: list[RenderedPage] = field(default_factory=list)  # of all editions, in build order
    assets_used: set[str] = field(default_factory=set)  # optional assets that a page requires
    content_record: ContentRecord = field(default_factory=ContentRecord)  # of a student copy
