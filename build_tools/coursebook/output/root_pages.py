"""Writes index.html and 404.html at the root of a book with editions."""

from urllib.parse import urlsplit

import jinja2

from coursebook.assets import OVERRIDES_DIRECTORY
from coursebook.core.html_text import escape_text
from coursebook.output.head_tags import insert_version
from coursebook.output.site_state import SiteSettings, SiteState
from pysim.kit import N_

_NOT_FOUND = N_("There is no such page.")


def write_root_pages(state: SiteState, settings: SiteSettings) -> None:
    loader = jinja2.FileSystemLoader(OVERRIDES_DIRECTORY / "templates")
    template = jinja2.Environment(loader=loader, autoescape=True).get_template("editions.html")
    entries = [
        {
            "edition": edition,
            "title": escape_text(edition.settings.get("site_name", settings.name)),
            "href": f"{edition.directory_name}/"
            + ("" if settings.has_directory_urls else "index.html"),
            "not_found": state.catalogs.get_catalog(edition.language).translations.gettext(
                _NOT_FOUND
            ),
        }
        for edition in state.book.editions
        if not edition.is_companion
    ]
    output_directory = settings.output_directory
    index_html = insert_version(template.render(entries=entries, base=""), {})
    (output_directory / "index.html").write_text(index_html, "utf-8")
    # A host serves 404.html for URLs of any depth, so its links are root-relative.
    base = urlsplit(settings.url or "/").path.rstrip("/") + "/"
    not_found_html = template.render(
        entries=entries, base=base, is_not_found=True, has_site_url=bool(settings.url)
    )
    (output_directory / "404.html").write_text(not_found_html, "utf-8")
