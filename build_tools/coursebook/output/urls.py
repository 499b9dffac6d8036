"""Rewrites the URLs in HTML attributes."""

import html
import re
from collections.abc import Callable
from urllib.parse import SplitResult, urlsplit

_TAG = re.compile(
    r"<!--.*?-->|(<(?:a|audio|iframe|img|link|script|source|track|video)\s[^>]*>)"
    r"|<script>.*?</script>",
    re.IGNORECASE | re.DOTALL,
)
_URL_ATTRIBUTE = re.compile(r"""(\s(?:href|poster|src)=)("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)


def rewrite_local_urls(markup: str, rewrite: Callable[[SplitResult], SplitResult]) -> str:
    """Replace each URL that has no scheme and no host with `rewrite(url)`.

    >>> markup = '<a href="a#b"><img src=//example.org/c>'
    >>> rewrite_local_urls(markup, lambda url: url._replace(path="d"))
    '<a href="d#b"><img src=//example.org/c>'
    """

    def rewrite_attribute(match: re.Match[str]) -> str:
        try:
            url = urlsplit(html.unescape(match[2].strip("\"'")))
        except ValueError:  # not a valid URL
            return match[0]
        new_url = url if url.scheme or url.netloc else rewrite(url)
        return match[0] if new_url == url else f'{match[1]}"{html.escape(new_url.geturl())}"'

    return _TAG.sub(
        lambda tag: _URL_ATTRIBUTE.sub(rewrite_attribute, tag[0]) if tag[1] else tag[0], markup
    )
