"""Text attributes set by ANSI SGR sequences, and their CSS for light and dark pages."""

import re
from functools import lru_cache
from typing import NamedTuple

Rgb = tuple[int, int, int]

BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
LIGHT_PAGE: Rgb = (0xF6, 0xF7, 0xF9)  # --cb-wash, which has less contrast than the page itself
DARK_PAGE: Rgb = (0x27, 0x2A, 0x35)
MIN_CONTRAST = 4.5  # WCAG AA
_GREY: Rgb = (0x6E, 0x73, 0x7C)
_BASE_COLORS = bytes.fromhex(
    "1c1f26 d62b2b 1a9a45 d9a400 2e6bd8 b23fc6 109bb0 d9dce2"
    "6e737c ff5f56 35c759 ffd60a 5a9cff e070f0 3fd0e0 ffffff"
)
_BLOCK_ELEMENTS = re.compile(r"[\s▀-▟]*")
# The attribute that each SGR parameter sets, and its value.
_ATTRIBUTES: dict[int, dict[str, bool | None]] = {
    1: {"is_bold": True},
    2: {"is_dim": True},
    3: {"is_italic": True},
    4: {"is_underlined": True},
    7: {"is_inverse": True},
    8: {"is_hidden": True},
    9: {"is_struck": True},
    21: {"is_underlined": True},
    22: {"is_bold": False, "is_dim": False},
    23: {"is_italic": False},
    24: {"is_underlined": False},
    27: {"is_inverse": False},
    28: {"is_hidden": False},
    29: {"is_struck": False},
    39: {"foreground": None},
    49: {"background": None},
}


class Style(NamedTuple):
    foreground: Rgb | None = None
    background: Rgb | None = None
    is_bold: bool = False
    is_dim: bool = False
    is_italic: bool = False
    is_underlined: bool = False
    is_inverse: bool = False
    is_hidden: bool = False
    is_struck: bool = False


DEFAULT_STYLE = Style()


def _get_palette_color(index: int) -> Rgb:
    """Return the color at `index` in xterm's 256-color palette."""
    if index < 16:
        red, green, blue = _BASE_COLORS[index * 3 : index * 3 + 3]
    elif index < 232:
        levels = ((index - 16) // divisor % 6 for divisor in (36, 6, 1))
        red, green, blue = (level and 55 + 40 * level for level in levels)
    else:
        red = green = blue = 8 + 10 * (index - 232)
    return red, green, blue


def _take_extended_color(parameters: list[int]) -> Rgb | None:
    """Remove `5;INDEX` or `2;R;G;B` from the start of `parameters`, and return its color."""
    count = 4 if parameters[:1] == [2] else 2
    color_arguments, parameters[:count] = [min(value, 255) for value in parameters[:count]], []
    match color_arguments:
        case [5, index]:
            return _get_palette_color(index)
        case [2, red, green, blue]:
            return red, green, blue
    return None


@lru_cache(maxsize=256)
def apply_sgr(style: Style, arguments: str) -> Style:
    """Return `style` as modified by the sequence `ESC [ arguments m`."""
    # The colon forms: 4:0 ends an underline, 4:3 is a curly one, and 38:2::R:G:B has an empty id.
    arguments = re.sub(r"(?<![^;])4:(\d)", lambda form: "24" if form[1] == "0" else "4", arguments)
    parameters = [int(text[:6] or 0) for text in re.split(";|:+", arguments)]
    attributes = style._asdict()
    while parameters:
        code = parameters.pop(0)
        layer = "foreground" if code // 10 in (3, 9) else "background"
        if code == 0:
            attributes = DEFAULT_STYLE._asdict()
        elif code in (38, 48, 58):
            color = _take_extended_color(parameters)
            if code != 58:  # the colour of an underline
                attributes[layer] = color
        elif code // 10 in (3, 4, 9, 10) and code % 10 < 8:
            attributes[layer] = _get_palette_color(code % 10 + 8 * (code >= 90))
        else:
            attributes |= _ATTRIBUTES.get(code, {})
    return Style(**attributes)


def compute_contrast(first: Rgb, second: Rgb) -> float:
    """Return the WCAG contrast ratio of two colors."""

    def compute_luminance(color: Rgb) -> float:
        red, green, blue = (
            value / 3294.6 if value <= 10 else ((value + 14.025) / 269.025) ** 2.4
            for value in color
        )
        return float(0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)

    darker, lighter = sorted(map(compute_luminance, (first, second)))
    return lighter / darker


def _get_contrasting_color(background: Rgb) -> Rgb:
    return max(BLACK, WHITE, key=lambda color: compute_contrast(color, background))


def _ensure_contrast(color: Rgb, background: Rgb) -> Rgb:
    """Return `color` mixed with the least black or white that reaches MIN_CONTRAST."""
    target = _get_contrasting_color(background)
    for step in range(20):
        pairs = zip(color, target, strict=True)
        red, green, blue = (start + (end - start) * step // 20 for start, end in pairs)
        if compute_contrast((red, green, blue), background) >= MIN_CONTRAST:
            return red, green, blue
    return target


@lru_cache(maxsize=256)
def _format_declarations(style: Style, is_graphic: bool) -> str:
    foreground, background = style.foreground, style.background
    if style.is_inverse:
        foreground, background = background, foreground or _GREY
    declarations = []
    if background:
        color = foreground or _get_contrasting_color(background)
        color = color if is_graphic else _ensure_contrast(color, background)
        declarations += [f"background:#{bytes(background).hex()}", f"color:#{bytes(color).hex()}"]
    elif foreground or style.is_dim:
        for theme, page in (("light", LIGHT_PAGE), ("dark", DARK_PAGE)):
            color = _ensure_contrast(foreground or _GREY, page)
            declarations.append(f"--cb-ansi-{theme}:#{bytes(color).hex()}")
    decorations = ["underline"] * style.is_underlined + ["line-through"] * style.is_struck
    declarations += ["font-weight:700"] * style.is_bold + ["font-style:italic"] * style.is_italic
    declarations += [f"text-decoration:{' '.join(decorations)}"] * bool(decorations)
    return ";".join(declarations + ["color:transparent"] * style.is_hidden)


def format_css(style: Style, text: str) -> str:
    """Return inline CSS for `text`. Block characters on a background keep their exact color."""
    if style == DEFAULT_STYLE:
        return ""
    return _format_declarations(style, bool(_BLOCK_ELEMENTS.fullmatch(text)))
