"""Offline support for a hosted book: the footer controls and the service worker."""

import json
import re
from pathlib import Path
from urllib.parse import quote

from coursebook.assets import load_asset_manifest
from coursebook.core.site_layout import ASSET_DIRECTORY, list_site_files
from coursebook.output.head_tags import get_file_version, insert_version
from coursebook.output.html_tags import iterate_tags
from coursebook.output.site_state import SiteSettings, SiteState
from pysim.kit import _, el
from pysim.kit.markup import escape_html

WORKER_FILENAME = "coursebook-worker.js"  # at the root, because its directory limits its scope
_UNCACHED_NAMES = ("404.html", "CNAME", "sitemap.xml.gz", "_headers", "_redirects", WORKER_FILENAME)
_ZIP_LINK = re.compile(rb'<a data-zip="?([^" >]*)[^>]*>')  # minify removes the quotes


def _find_footer_offset(html: str) -> int | None:
    """Return the offset of `</div></div></footer>` in the page's last footer, if it ends so."""
    start = html.rfind("<footer")
    tags = []
    for tag in iterate_tags(html, start) if start >= 0 else ():
        tags.append(tag)
        if tag.name == "/footer":
            break
    has_expected_end = [tag.name for tag in tags[-3:]] == ["/div", "/div", "/footer"]
    return tags[-3].start if has_expected_end else None


def insert_offline_controls(html: str, root_url: str, has_service_worker: bool) -> str:
    """Add the save button and the zip link, which is hidden until `enable_zip_link` runs."""
    button = el("button", _("Save for offline"), type="button", name="save-offline")
    link = f'<a data-zip="{escape_html(root_url)}" hidden>{escape_html(_("Download as a zip"))}</a>'
    controls = f'<div class="cb-offline">{button if has_service_worker else ""}{link}</div>'
    if (offset := _find_footer_offset(html)) is not None:
        html = html[:offset] + controls + html[offset:]
    return insert_version(html, _get_banner_messages()) if has_service_worker else html


def _get_banner_messages() -> dict[str, str]:
    return {
        "saving": _("Saving the book in this browser…"),
        "ready": _("The book is ready offline. Open the same address in this browser."),
        "failed": _("The book is not all saved: {file} did not arrive.", file="{file}"),
        "full": _("The book is not all saved: this browser has no room for it."),
        "unable": _(
            "The book cannot be saved here. That needs an https:// address, "
            "and a browser that lets sites store data."
        ),
        "updated": _("The book has been updated."),
        "reload": _("Reload"),
        "retry": _("Retry"),
        "close": _("Close"),
    }


def _get_fallback_page_messages(state: SiteState, language: str) -> dict[str, str]:
    with state.catalogs.use_language(language):
        messages = {
            "language": language,
            "title": _("This page is not saved"),
            "text": _("The book’s site cannot be reached. These pages are saved in this browser:"),
            "retry": _("Retry"),
        }
    return {name: escape_html(text) for name, text in messages.items()}


def write_service_worker(state: SiteState, settings: SiteSettings) -> None:
    output_directory, editions, files = settings.output_directory, state.book.editions, {}
    for path in sorted(list_site_files(output_directory)):
        # Hosts do not serve hidden files or their configuration files.
        if "/." not in f"/{path}" and path.rpartition("/")[2] not in _UNCACHED_NAMES:
            content = (output_directory / path).read_bytes()
            files[path] = (get_file_version(path, content), len(content))
    # A sitemap contains the build date, which must not change the book's version.
    files = {path: file for path, file in files.items() if not path.endswith("sitemap.xml")}
    languages = {f"{edition.directory_name}/": edition.language for edition in editions}
    languages[""] = editions[0].language if editions else settings.language
    messages = {
        prefix: _get_fallback_page_messages(state, language)
        for prefix, language in languages.items()
    }
    site_json = json.dumps({"files": files, "editions": messages}, separators=(",", ":"))
    code = load_asset_manifest().get_path("service-worker.js").read_bytes()
    (output_directory / WORKER_FILENAME).write_bytes(f"self.SITE={site_json};\n".encode() + code)


def enable_zip_link(zip_file: Path) -> Path | None:
    """If `zip_file` is inside a built site, link every page to it and return that directory."""
    zip_file = zip_file.resolve()
    output_directory = next(
        (parent for parent in zip_file.parents if (parent / ASSET_DIRECTORY).is_dir()), None
    )
    if output_directory:
        url = quote(zip_file.relative_to(output_directory).as_posix())
        size = f"{zip_file.stat().st_size / 1e6:.0f} MB"
        attributes = f'{url}" download="{escape_html(zip_file.name)}" data-size="{size}">'.encode()
        for page in output_directory.rglob("*.html"):
            content = page.read_bytes()
            new_content = _ZIP_LINK.sub(
                lambda match: b'<a data-zip="%s" href="%s' % (match[1], match[1]) + attributes,
                content,
            )
            if new_content != content:
                page.write_bytes(new_content)
    return output_directory
