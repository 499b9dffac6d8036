"""Corrects the language switcher on pages whose URL differs between editions.

The template assumes one URL in all editions. A blog post's URL comes from its translated title,
and is known only after its edition has been built.
"""

import json
import re
from pathlib import Path

from markupsafe import escape
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url

from coursebook.output.head_tags import update_version

_LINK = re.compile(r'<a href=(?:"[^"]*"|\S+)(\s+data-edition=(?:"([^"]*)"|([^\s>]+)))')


def _find_translation_url(file: File, pages: dict[str, str], urls: set[str]) -> str:
    """Return the URL of `file` in another edition, or else that of its nearest ancestor there.

    `pages` maps that edition's source paths to URLs, and `urls` holds the same URLs.
    """
    if file.src_uri in pages:
        return pages[file.src_uri]
    parts = file.url.split("/")
    directories = (
        "".join(f"{part}/" for part in parts[:length]) for length in reversed(range(len(parts)))
    )
    ancestors = (directory + name for directory in directories for name in ("", "index.html"))
    return next((url for url in ancestors if url in urls), "")


def _replace_links(html: str, page_url: str, urls: dict[str, str]) -> str:
    def replace_link(link: re.Match[str]) -> str:
        directory = link[2] or link[3]
        if directory not in urls:
            return link[0]
        href = get_relative_url(f"{directory}/{urls[directory]}", page_url)
        return f'<a href="{escape(href)}"{link[1]}'

    # Instant navigation keeps the header but replaces the head, so editions.js reads this tag.
    meta = f'<meta name="coursebook-translations" content="{escape(json.dumps(urls))}">'
    return update_version(_LINK.sub(replace_link, html).replace("</head>", meta + "</head>", 1))


def correct_switcher_links(editions: dict[str, Files], only_path: str | None = None) -> None:
    """Rewrite the built pages, or just the page at `only_path` in the site.

    `editions` maps each translation's directory to its files.
    """
    pages = {
        directory: {file.src_uri: file.url for file in files.documentation_pages()}
        for directory, files in editions.items()
    }
    urls = {directory: set(pages[directory].values()) for directory in pages}
    for directory, files in editions.items():
        for file in files.documentation_pages():
            if only_path not in (None, f"{directory}/{file.dest_uri}"):
                continue
            targets = {name: _find_translation_url(file, pages[name], urls[name]) for name in pages}
            differing_urls = {name: url for name, url in targets.items() if url != file.url}
            output = Path(file.abs_dest_path)
            if differing_urls and output.is_file():
                html = output.read_bytes().decode()
                html = _replace_links(html, f"{directory}/{file.url}", differing_urls)
                output.write_bytes(html.encode())
