"""Renders each inactive navigation item once for a directory, instead of once for every page.

Every page lists every other page, so in a large book the navigation takes half of the build time.

Upstream: Material's partials/nav-item.html exports the macro `render(nav_item, path, level,
parent)`. For an inactive item, its output depends on the page only through relative URLs.
"""

import posixpath
from collections.abc import Callable
from typing import Any

import jinja2
from jinja2.ext import Extension

from coursebook.mkdocs_plugin.patches.templates import MATERIAL_TEMPLATES_DIRECTORY

_TEMPLATE_PATH = MATERIAL_TEMPLATES_DIRECTORY / "partials" / "nav-item.html"
_WRAP_STATEMENT = "{% set render = coursebook_cache_navigation(render, page, base_url) %}"


class _WrapMacroExtension(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # A site's override of the template may depend on the page in any way, so it is not cached.
        return source + _WRAP_STATEMENT if filename == str(_TEMPLATE_PATH) else source


class NavigationCache:
    def __init__(self) -> None:
        self._scope: tuple[str, str] | None = None  # the directory and base URL of the entries
        self._entries: dict[tuple[int, str, bool], str] = {}

    def install(self, env: jinja2.Environment) -> None:
        env.add_extension(_WrapMacroExtension)
        env.globals["coursebook_cache_navigation"] = self._wrap_macro

    def clear(self) -> None:
        """Discard all entries. Call this when a page's title may have changed."""
        self._entries.clear()

    def _wrap_macro(
        self, macro: Callable[..., str], page: Any, base_url: str
    ) -> Callable[..., str]:
        if not page:
            return macro
        scope = posixpath.dirname(page.url.rstrip("/")), base_url
        if scope != self._scope:
            self._scope = scope
            self.clear()

        def render_item(item: Any, path: str, level: int, *parents: Any) -> str:
            if item.active or hasattr(item, "pages"):  # a blog view represents several pages
                return macro(item, path, level, *parents)
            key = id(item), path, any(parent.active for parent in parents)
            if key in self._entries:
                return self._entries[key]
            html = macro(item, path, level, *parents)
            # A URL that does not start with "../" may be valid only on this page.
            if html.count('href="') == html.count('href="../'):
                self._entries[key] = html
            return html

        return render_item
