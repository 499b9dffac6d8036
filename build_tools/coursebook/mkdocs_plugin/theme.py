"""Theme defaults, template variables and page decorations. A site's settings take precedence."""

from collections.abc import Sequence
from typing import Any

import jinja2
from mkdocs.config.defaults import MkDocsConfig

from coursebook.assets import OVERRIDES_DIRECTORY, load_asset_manifest
from coursebook.core.config_source import ConfigSource
from coursebook.core.diagnostics import BuildError
from coursebook.core.edition import Edition
from coursebook.markdown_extensions.config import enable_permalinks
from coursebook.mkdocs_plugin.patches.templates import (
    MATERIAL_TEMPLATES_DIRECTORY,
    enable_alternate_partial,
    enable_template_cache,
)
from pysim.kit import Html, _, el

_GOOGLE_FONTS = {"text": "Roboto", "code": "Roboto Mono"}
_PRESENT_ICON = MATERIAL_TEMPLATES_DIRECTORY / ".icons/material/presentation-play.svg"
_DEFAULT_FEATURES = [
    "navigation.sections",
    "navigation.footer",
    "content.code.copy",
    "content.action.edit",
]


def _make_palette() -> list[dict[str, Any]]:
    colors = {"primary": "custom", "accent": "custom"}
    return [
        {
            "media": "(prefers-color-scheme: light)",
            "scheme": "default",
            "toggle": {"icon": "material/weather-night", "name": _("Switch to dark mode")},
        }
        | colors,
        {
            "media": "(prefers-color-scheme: dark)",
            "scheme": "slate",
            "toggle": {"icon": "material/white-balance-sunny", "name": _("Switch to light mode")},
        }
        | colors,
    ]


def apply_theme(config: MkDocsConfig, assets_url: str, source: ConfigSource) -> None:
    """Add the templates and defaults. `assets_url` is relative to this build's output directory."""
    theme = config.theme
    if str(MATERIAL_TEMPLATES_DIRECTORY) not in theme.dirs:
        message = "coursebook needs the Material theme"
        raise BuildError(
            [source.make_diagnostic(["theme"], message, "write: theme: {name: material}")]
        )
    theme.dirs.insert(
        theme.dirs.index(str(MATERIAL_TEMPLATES_DIRECTORY)), str(OVERRIDES_DIRECTORY / "templates")
    )
    enable_template_cache(theme)
    if theme["font"] == _GOOGLE_FONTS and not source.find_line("Roboto Mono"):  # the default
        theme["font"] = False
    # A site with a custom palette retains its design, and gets only the figures' styles.
    stylesheet = "figures.css" if theme.get("palette") else "book.css"
    config.extra_css.insert(0, assets_url + load_asset_manifest().names[stylesheet])
    if not theme.get("palette"):
        theme["palette"] = _make_palette()
        # Custom scripts and templates may rely on a full page load for each navigation.
        is_unmodified = not config.extra_javascript and not theme.custom_dir
        theme["features"] = theme["features"] or [
            *_DEFAULT_FEATURES,
            *["navigation.instant"] * is_unmodified,
        ]
        enable_permalinks(config.mdx_configs)


def uses_builtin_search(config: MkDocsConfig) -> bool:
    """Return False if a `search.*` feature is enabled. Such a site retains Material's search."""
    features = config.theme.get("features") or []
    return not any(feature.startswith("search.") for feature in features)


def configure_partials(
    env: jinja2.Environment,
    config: MkDocsConfig,
    editions: Sequence[Edition],
    current_edition: Edition | None,
) -> None:
    """Define the `coursebook` variable and the "material:" prefix for overrides/templates/."""
    translations = [edition for edition in editions if not edition.is_companion]
    has_switcher = len(translations) > 1 and current_edition in translations
    if has_switcher:
        enable_alternate_partial(config)
    # The partials override Material's, and include the originals as "material:NAME".
    material_loader = jinja2.FileSystemLoader(MATERIAL_TEMPLATES_DIRECTORY)
    assert env.loader
    env.loader = jinja2.ChoiceLoader(
        [env.loader, jinja2.PrefixLoader({"material": material_loader}, ":")]
    )
    variables: dict[str, Any] = {
        "editions": translations if has_switcher else [],
        "edition": current_edition,
        "uses_builtin_search": uses_builtin_search(config),
        "search_failed": _("Search could not be loaded. Check the connection."),
        "made_with": _("Made with {generator}", generator="{generator}"),
    }
    env.globals["coursebook"] = variables


def render_present_button() -> str:
    label = _("Present this page")
    icon = Html(dangerously_trusted=_PRESENT_ICON.read_text("utf-8"))
    attributes = {"title": label, "aria_label": label, "class_": "md-content__button md-icon"}
    return el("button", icon, type="button", data_present=True, **attributes).markup


def add_fallback_notice(html: str, source_edition: Edition) -> str:
    """Mark `html` as an untranslated page in the language of `source_edition`."""
    message = _(
        "This page has not been translated yet. It is shown in {language}.",
        language=source_edition.name,
    )
    notice = el("div", el("p", message), class_="admonition note", data_search_exclude=True)
    return f'{notice}<div lang="{source_edition.html_language}">{html}</div>'
