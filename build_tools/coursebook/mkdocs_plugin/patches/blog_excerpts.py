"""Gives access to the excerpts on a blog's index, archive and category pages.

Upstream: in `on_page_context`, Material's blog plugin converts each excerpt without running page
events, and stores them as `posts`. Only its `View` pages have the attribute `views`.
"""

from collections.abc import Callable, Mapping
from typing import Any

from mkdocs.structure.pages import Page


def rewrite_excerpts(
    context: Mapping[str, Any], page: Page, rewrite: Callable[[str, Page], str]
) -> None:
    """Replace the HTML of each excerpt on `page` with `rewrite(html, post)`."""
    if hasattr(page, "views"):  # on other pages, a hook may define "posts"
        for excerpt in context.get("posts", ()):
            excerpt.content = rewrite(excerpt.content, excerpt.post)
