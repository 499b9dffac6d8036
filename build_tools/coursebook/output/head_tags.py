"""Adds scripts, styles and the version to a rendered page.

These are not in a template, because a site's `custom_dir` could override any block that held them.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from itertools import dropwhile

from coursebook.assets import load_asset_manifest
from coursebook.core.rendered_page import RenderedPage
from coursebook.output.html_tags import Edit, Tag, apply_edits, iterate_tags
from pysim.kit import _
from pysim.kit.markup import escape_html

THEME_CONFIG_SCRIPT = re.compile(r'<script id="?__config\b.*?</script>', re.DOTALL)
_VERSION = re.compile(rb'name="?coursebook-version"? content="?([0-9a-f]{16})')


@cache
def _read_bootstrap_source() -> str:
    return load_asset_manifest().get_path("bootstrap.js").read_text("utf-8").strip()


def _render_bootstrap_script() -> str:
    failed = escape_html(_("The page’s script did not arrive whole, so the controls are off."))
    outdated = escape_html(_("This browser is too old to run Python. Update it, or use another."))
    source = _read_bootstrap_source()
    return f'<script data-failed="{failed}" data-outdated="{outdated}">{source}</script>'


def _render_engine_meta(page: RenderedPage, assets_url: str) -> str:
    engine, stdlib_flag = page.engine_name, " data-whole" * page.needs_stdlib
    filename = load_asset_manifest().names[engine]
    locations = f'data-file="{filename}" data-root="{escape_html(assets_url)}../../"'
    return f'<meta name="coursebook-engine" content="{engine}" {locations}{stdlib_flag}>'


def _iterate_head_tags(html: str) -> Iterator[Tag]:
    """Yield the tags up to and including `</head>`."""
    for tag in iterate_tags(html):
        yield tag
        if tag.name == "/head":
            return


def _is_stylesheet(tag: Tag) -> bool:
    return tag.name == "link" and tag.attributes.get("rel") == "stylesheet"


def insert_page_tags(html: str, assets_url: str, page: RenderedPage, language: str | None) -> str:
    """Return `html` with the scripts and styles of `page`.

    `language`, unless it is None, replaces the theme's value of `<html lang>`.
    """

    def get_asset_url(name: str) -> str:
        return escape_html(assets_url + load_asset_manifest().names[name])

    def insert_text(offset: int, text: str) -> None:
        edits.append(Edit(offset, offset, text))

    edits: list[Edit] = []
    tags = list(_iterate_head_tags(html))
    for index, tag in enumerate(tags):
        if tag.name == "html" and language and "lang" in tag.attributes:
            old_attribute = f'lang="{tag.attributes["lang"]}"'
            start_tag = html[tag.start : tag.end].replace(old_attribute, f'lang="{language}"', 1)
            edits.append(Edit(tag.start, tag.end, start_tag))
        elif tag.name == "head" and page.has_figures:
            # The encoding declaration must stay within the first 1024 bytes.
            charsets = [
                meta for meta in tags[index + 1 : index + 2] if "charset" in meta.attributes
            ]
            startup_tags = _render_engine_meta(page, assets_url) + _render_bootstrap_script()
            insert_text((charsets or [tag])[0].end, startup_tags)
        elif tag.name == "/head":
            # The script follows the theme's first stylesheets, so that they are fetched first.
            from_stylesheets = dropwhile(lambda other: not _is_stylesheet(other), tags)
            next_tag = next(dropwhile(_is_stylesheet, from_stylesheets), tag)
            script = f'<script async src="{get_asset_url("page.js")}" data-book></script>'
            insert_text(next_tag.start, script)
            for style in page.styles:
                insert_text(tag.start, "<style>" + style.replace("</", "<\\/") + "</style>")
    # In the head, this stylesheet would block the first paint. Here it blocks only what follows.
    if (offset := html.find("<cb-math class")) >= 0:
        insert_text(offset, f'<link rel="stylesheet" href="{get_asset_url("katex.css")}">')
    return apply_edits(html, edits)


def _compute_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def insert_version(html: str, messages: dict[str, str]) -> str:
    """Add a meta tag with the digest of the page, and with `messages` as data attributes.

    The tag identifies the version even after a host has injected markup into the page.
    """
    data = "".join(f' data-{name}="{escape_html(text)}"' for name, text in messages.items())
    version = _compute_digest((html + data).encode(errors="backslashreplace"))
    meta = f'<meta name="coursebook-version" content="{version}"{data}>'
    return html.replace("</head>", meta + "</head>", 1)


def update_version(html: str) -> str:
    """Recompute the version of a page that was modified after `insert_version`."""
    content = html.encode()
    if match := _VERSION.search(content):
        return html.replace(match[1].decode(), _compute_digest(content), 1)
    return html


def get_file_version(path: str, content: bytes) -> str:
    """Return the version in a page's meta tag, or else the digest of `content`."""
    match = _VERSION.search(content) if path.endswith(".html") else None
    return match[1].decode() if match else _compute_digest(content)
