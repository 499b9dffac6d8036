"""Rewrites a figure's URLs from relative to the chapter's source to relative to the built page."""

import re
from collections.abc import Callable
from typing import TypedDict

# `el` escapes every quotation mark in text and in values, so only attributes match.
_ATTRIBUTE = r'( (href|xlink:href|src|srcset|poster|style)=")([^"]*)'
_PATH = r"(?![a-zA-Z][a-zA-Z0-9+.-]*:|[/#?\s])"
_PATH_PATTERNS = {
    "style": rf"(url\(\s*(?:'|&quot;)?+){_PATH}((?:(?!&quot;)[^'()#?])+)",
    "srcset": rf"(^\s*|,\s+|\d[wx],){_PATH}([^\s,#?]+)",
}


class UrlMap(TypedDict):
    """The build's mapping from source-relative paths to page-relative URLs."""

    base: str  # the chapter's source directory, relative to the page
    has_directory_urls: bool
    paths: dict[str, str]  # resolved paths that the build rendered, and `DIRECTORY/*` entries


def replace_paths(markup: str, replace: Callable[[str], str]) -> str:
    """Pass the path of each relative URL in `markup`, which `el` built, through `replace`."""
    if not any(marker in markup for marker in ('href="', " src", ' poster="', "url(")):
        return markup

    def replace_in_attribute(attribute: re.Match[str]) -> str:
        pattern = _PATH_PATTERNS.get(attribute[2], rf"(^){_PATH}([^#?]+)")
        return attribute[1] + re.sub(pattern, lambda url: url[1] + replace(url[2]), attribute[3])

    return re.sub(_ATTRIBUTE, replace_in_attribute, markup)


def get_directory(path: str) -> str:
    """Return `path` up to and including its last slash, or "" if it has none."""
    return path[: path.rfind("/") + 1]


def resolve_path(path: str, urls: UrlMap) -> str:
    """Return the page-relative URL of the source-relative `path`. A .md file maps to its page."""
    if path in urls["paths"]:
        return urls["paths"][path]
    directory = get_directory(path)
    name = path.removeprefix(directory)
    if not name.endswith(".md"):
        return urls["paths"].get(directory + "*", urls["base"] + directory) + name
    stem = "index" if name == "README.md" else name.removesuffix(".md")
    name = f"{stem}/".removeprefix("index/") if urls["has_directory_urls"] else f"{stem}.html"
    return urls["base"] + directory + name or "./"


def resolve_urls(markup: str, urls: UrlMap | None) -> str:
    """Rewrite the relative URLs in `markup`. `urls` is None for a figure outside a built page."""
    return replace_paths(markup, lambda path: resolve_path(path, urls)) if urls else markup
