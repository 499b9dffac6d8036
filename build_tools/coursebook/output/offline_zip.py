"""Converts a built site into files that work from file://, and writes them to a zip."""

import base64
import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping, Set
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote

from coursebook.bundler import ARCHIVE_SUFFIX
from coursebook.core.site_layout import ASSET_DIRECTORY, list_site_files
from coursebook.output.head_tags import THEME_CONFIG_SCRIPT
from coursebook.output.manifest import MANIFEST
from coursebook.output.server_script import build_server_script
from coursebook.output.urls import rewrite_local_urls
from coursebook.static_server.handler import SCRIPT_NAME
from pysim.kit.markup import escape_html

# A 404 page has root-relative links, and a gzipped sitemap contains the build date.
_HOST_ONLY_NAMES = ("404.html", "sitemap.xml.gz", ".nojekyll")
# HTML tags can load these from file://. A script may also be a worker's source, which is fetched.
_LOADED_BY_TAGS = (".css", ".js", ".png", ".svg", ".txt", ".woff2")
_NEVER_FETCHED = (".css", ".txt", ".woff2")
_PAGE_SCRIPT = re.compile(r"<script async( src=[^>]*?) data-book[^>]*>")
# With instant navigation on file://, Material never initializes tables, tabs or copy buttons.
# The classroom server serves the same files, and there instant navigation keeps Python running.
_DISABLE_INSTANT_NAVIGATION = (
    '<script>if(location.protocol=="file:")'
    "__config.text=__config.text.replace('\"navigation.instant\"','\"\"')</script>"
)


def _adapt_head_tags(html: str, book_name: str, published_url: str) -> str:
    """Adapt a page's scripts to file://. `published_url`, unless empty, is used for QR codes."""
    link = f'<link rel="canonical" href="{escape_html(published_url)}">' if published_url else ""
    # Without `async`, the script captures `Worker` before a site's shim can replace it.
    html = _PAGE_SCRIPT.sub(
        lambda tag: f'{link}<script{tag[1]} data-book="{escape_html(book_name)}" data-wrapped>',
        html,
        count=1,
    )
    return THEME_CONFIG_SCRIPT.sub(
        lambda script: script[0] + _DISABLE_INSTANT_NAVIGATION, html, count=1
    )


def _rewrite_page_links(markup: str, page: str, files: Set[str]) -> str:
    """Replace directory URLs in `markup` with file paths: on file://, they show a listing.

    MkDocs does this for Markdown links, but raw HTML links are written for the hosted site.

    >>> files = {"en/a.html", "en/b.html", "en/x.png", "fr/index.html"}
    >>> _rewrite_page_links('<a href="../fr/"><a href="../b/#c"><img src="../x.png">',
    ...                     "en/a.html", files)
    '<a href="../fr/index.html"><a href="b.html#c"><img src="x.png">'
    """
    directory = posixpath.dirname(page)

    def resolve_file_url(url: SplitResult) -> SplitResult:
        if not url.path or url.path.startswith("/"):
            return url
        for base in (directory, page.removesuffix(".html")):
            target = posixpath.normpath(posixpath.join(base, unquote(url.path)))
            if target in files and base == directory:
                return url
            for file in (target, posixpath.normpath(f"{target}/index.html"), f"{target}.html"):
                if file in files:
                    return url._replace(path=quote(posixpath.relpath(f"/{file}", f"/{directory}")))
        return url

    return rewrite_local_urls(markup, resolve_file_url)


def _wrap_in_script(content: bytes) -> bytes:
    """Return a script that holds `content`, because file:// allows scripts but not fetch."""
    return b'document.currentScript.bytes="' + base64.b64encode(content) + b'"'


def get_published_url(path: str, site_url: str, has_directory_urls: bool) -> str:
    """Return the URL of the page at `path` on the hosted site, or "" if `site_url` is empty.

    >>> [get_published_url(page, "https://a.org/b/", True) for page in ("index.html", "c d.html")]
    ['https://a.org/b/', 'https://a.org/b/c%20d/']
    """
    if has_directory_urls:
        path = re.sub(r"(^|/)index\.html$", r"\1", path)
        path = re.sub(r"\.html$", "/", path)
    return site_url and site_url + quote(path)


def list_offline_files(
    site_directory: Path, book_name: str, site_url: str = "", has_directory_urls: bool = True
) -> Iterator[tuple[str, bytes]]:
    """Yield each path and content. `site_url` and `has_directory_urls` describe the hosted site."""
    paths = list_site_files(site_directory)
    for path in paths:
        if path.rpartition("/")[2] in _HOST_ONLY_NAMES or path == MANIFEST:
            continue
        content = (site_directory / path).read_bytes()
        is_bundled_asset = path.startswith(ASSET_DIRECTORY)
        if path.endswith(".html"):
            # An author's HTML file may have any encoding, so undecodable bytes are preserved.
            url = get_published_url(path, site_url, has_directory_urls)
            page = _adapt_head_tags(content.decode(errors="surrogateescape"), book_name, url)
            content = _rewrite_page_links(page, path, paths).encode(errors="surrogateescape")
        is_archive = path.endswith(ARCHIVE_SUFFIX)
        if is_bundled_asset and (is_archive or not path.endswith(_NEVER_FETCHED)):
            yield f"{path}.js", _wrap_in_script(content)
        if not is_bundled_asset or (path.endswith(_LOADED_BY_TAGS) and not is_archive):
            yield path, content
    yield SCRIPT_NAME, build_server_script().encode()


def write_zip(file: Path, directory: str, files: Mapping[str, bytes]) -> None:
    """Write `files` under `directory`. The bytes do not depend on the date or the system."""
    with zipfile.ZipFile(file, "w") as archive:
        for path, content in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{directory}/{path}", date_time=(2000, 1, 1, 0, 0, 0))
            entry.create_system = 3  # Unix, whose permissions these are
            entry.external_attr = (0o100755 if path == SCRIPT_NAME else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
