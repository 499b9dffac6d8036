"""The HTML builder. All of the kit's markup comes from here, and all text is escaped."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from string import Formatter

_NAME_PATTERN = re.compile(r"[A-Za-z][A-Za-z0-9:-]*")
_VOID_TAGS = frozenset({"br", "col", "hr", "img", "input", "wbr"})
# These elements execute their content even if it is escaped, or load another document.
_ACTIVE_TAGS = frozenset({"base", "embed", "iframe", "link", "meta", "object", "script", "style"})
_URL_ATTRIBUTES = frozenset({"action", "formaction", "href", "src", "xlink:href"})
# The element that replaces a <button> inside each of these.
_SVG_BUTTON_TAGS = {"svg": "g", "text": "tspan"}
_SCRIPT_URL = re.compile(r"javascript:", re.IGNORECASE)


class Html:
    """Markup that is safe to insert into a page. Create it with `el` or `join`."""

    __slots__ = ("markup",)

    def __init__(self, *, dangerously_trusted: str) -> None:
        self.markup = dangerously_trusted

    def __str__(self) -> str:
        return self.markup

    def __repr__(self) -> str:
        return f"Html({self.markup!r})"


type Child = "Html | str | float | Iterable[Child] | None"
type Attribute = str | float | bool | None


def escape_html(text: str) -> str:
    """Escape `text` for use as element content or as a double-quoted attribute value."""
    # Importing html loads its entity table, which would increase every page's startup time.
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def _serialize_child(child: Child) -> str:
    """Return the markup of `child`. Raise TypeError for an unordered or unsupported value."""
    if isinstance(child, Html):
        return child.markup
    if isinstance(child, str):
        return escape_html(child)
    if child is None:
        return ""
    if isinstance(child, int | float):
        return str(child)
    if isinstance(child, dict | set | frozenset) or not isinstance(child, Iterable):
        if hasattr(child, "__float__"):  # a Fraction, a Decimal or a NumPy number
            return escape_html(str(child))
        raise TypeError(
            f"a figure cannot show a {type(child).__name__}: "
            "use text, a number, an element or a list of them"
        )
    return "".join([_serialize_child(item) for item in child])


def join(*children: Child) -> Html:
    """Concatenate `children` without a wrapper element."""
    return Html(dangerously_trusted=_serialize_child(children))


@cache
def _validate_tag(tag: str) -> str:
    """Return `tag`, or raise ValueError if it is malformed or in `_ACTIVE_TAGS`."""
    if not _NAME_PATTERN.fullmatch(tag) or tag.lower() in _ACTIVE_TAGS:
        raise ValueError(f"a figure cannot contain a <{tag}> element")
    return tag


@cache
def _to_attribute_name(keyword: str) -> str:
    """Return the attribute name for `keyword`. Raise ValueError for an event handler."""
    name = keyword.rstrip("_").replace("_", "-")
    if not _NAME_PATTERN.fullmatch(name) or name.lower().startswith("on"):
        raise ValueError(f'an element cannot have the attribute "{name}"')
    return name


def el(tag: str, /, *children: Child, **attributes: Attribute) -> Html:
    """Build an HTML or SVG element. `class_` is `class`; `aria_label` is `aria-label`.

    >>> el("p", "1 < 2", class_="note", hidden=True, title=None)
    Html('<p class="note" hidden>1 &lt; 2</p>')
    """
    start_tag = "<" + _validate_tag(tag)
    for keyword, value in attributes.items():
        if value is None or value is False:
            continue
        name = _to_attribute_name(keyword)
        if value is True:
            start_tag += " " + name
            continue
        text = str(value)
        # Browsers ignore whitespace and control characters when they parse a URL scheme.
        if name.lower() in _URL_ATTRIBUTES and _SCRIPT_URL.match(re.sub(r"[\0- ]", "", text)):
            raise ValueError("a link in a figure cannot run JavaScript")
        start_tag += f' {name}="{escape_html(text)}"'
    if tag in _VOID_TAGS:
        return Html(dangerously_trusted=start_tag + ">")
    content = _serialize_child(children)
    if tag in _SVG_BUTTON_TAGS and "<button " in content:
        content = _convert_buttons_to_svg(content, _SVG_BUTTON_TAGS[tag])
        start_tag = start_tag.replace(' role="img"', ' role="group"')  # an image hides its children
    return Html(dangerously_trusted=f"{start_tag}>{content}</{tag}>")


def _convert_buttons_to_svg(content: str, tag: str) -> str:
    """Replace each <button> outside a <foreignObject> with `tag`, since SVG cannot render one."""

    def convert_button(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        if tag == "g" and "<" not in match[2]:
            raise ValueError('pick in an SVG needs a shape or el("text", …) as its child')
        return f'<{tag} role="button" tabindex="0"{match[1]}>{match[2]}</{tag}>'

    pattern = r'(?s)<foreignObject\b.*?</foreignObject>|<button type="button"([^>]*)>(.*?)</button>'
    return re.sub(pattern, convert_button, content)


def fill(sentence: str, /, **children: Child) -> Html:
    """Substitute `children` for the placeholders of the translated `sentence`.

    >>> fill("Keep {what} & go", what=el("b", "this"))
    Html('Keep <b>this</b> &amp; go')
    """
    return join(
        (literal, children[name] if name else None)
        for literal, name, _spec, _conversion in Formatter().parse(sentence)
    )
