"""Enables and configures a site's Markdown extensions, without overriding the author's settings."""

from typing import Any

from coursebook.markdown_extensions.gfm.extension import ALERTS
from coursebook.markdown_extensions.math import MATH_FENCE
from coursebook.markdown_extensions.slugs import slugify
from pysim.kit import _

# The options of each extension, by the name under which the site lists it.
type ExtensionSettings = dict[str, dict[str, Any]]

# Listed individually, because `extra` and `betterem` break emphasis beside Chinese punctuation.
_DEFAULT_EXTENSIONS: ExtensionSettings = {
    "admonition": {},
    "attr_list": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "sane_lists": {},
    "pymdownx.details": {},
    "pymdownx.highlight": {},
    "pymdownx.tabbed": {"alternate_style": True, "slugify": slugify},
    "pymdownx.tasklist": {"custom_checkbox": True},
    "pymdownx.tilde": {"subscript": False},
}
_INCLUDED_IN_EXTRA = {"attr_list", "def_list", "footnotes", "md_in_html"}
_CODEHILITE_OPTIONS = ("css_class", "linenums", "guess_lang", "use_pygments", "noclasses")
_SUPERFENCES = "pymdownx.superfences"


def configure_extensions(
    extensions: list[str],
    settings: ExtensionSettings,
    language: str,
    custom_fences: list[dict[str, Any]],
) -> None:
    """Add the default extensions and coursebook's own to `extensions` and `settings`, in place.

    Args:
        extensions: The site's extensions, which must include `toc`.
        settings: The options of `extensions`.
        language: The site's language code. Labels are translated with the active catalog.
        custom_fences: The superfences definitions of coursebook's blocks.
    """
    # Maps the short name of each of the author's extensions to the name as listed.
    listed_names = {str(name).removeprefix("markdown.extensions."): name for name in extensions}
    _add_default_extensions(extensions, settings, listed_names)

    has_arithmatex = "pymdownx.arithmatex" in listed_names  # then the site renders its own math
    user_options = settings.get(_SUPERFENCES) or settings.get("pymdownx.extra", {}).get(
        _SUPERFENCES, {}
    )
    settings[_SUPERFENCES] = {"preserve_tabs": True, "relaxed_headers": True} | user_options
    settings[_SUPERFENCES]["custom_fences"] = [  # a later fence overrides an earlier one
        *([] if has_arithmatex else [MATH_FENCE]),
        *user_options.get("custom_fences", []),
        *custom_fences,
    ]
    if _SUPERFENCES not in listed_names:
        extensions.append(_SUPERFENCES)

    def add_extension(path: str, **options: Any) -> None:
        name = f"coursebook.markdown_extensions.{path}"
        extensions.append(name)
        settings[name] = options

    add_extension("task_lists:TaskListExtension", name=_("Task done"))
    add_extension("cjk:LineBreakExtension")
    add_extension("url_validation:UrlValidationExtension")
    if language.startswith("zh"):
        add_extension("cjk:LatinPunctuationExtension")
    if not has_arithmatex:
        add_extension("math:MathExtension")
    has_callouts = settings.get("pymdownx.quotes", {}).get("callouts")  # these convert alerts
    titles = {} if has_callouts else {name: _(title) for name, (_type, title) in ALERTS.items()}
    add_extension("gfm.extension:GfmExtension", titles=titles)


def _add_default_extensions(
    extensions: list[str], settings: ExtensionSettings, listed_names: dict[str, str]
) -> None:
    """Add each of `_DEFAULT_EXTENSIONS` that the author's extensions do not already provide."""
    provided_names = set(listed_names)
    if provided_names & {"extra", "pymdownx.extra"}:
        provided_names |= _INCLUDED_IN_EXTRA
    if "pymdownx.fancylists" in listed_names:  # sane_lists would replace its list processors
        provided_names.add("sane_lists")
    for name, defaults in _DEFAULT_EXTENSIONS.items():
        if name not in provided_names:
            extensions.append(name)
            settings[name] = dict(defaults)
    if "footnotes" not in provided_names:
        settings["footnotes"]["BACKLINK_TITLE"] = _("Back to the text")
    if "codehilite" in listed_names and "pymdownx.highlight" not in listed_names:
        # pymdownx.highlight supersedes codehilite, so it inherits the options that both have.
        options = {"css_class": "codehilite"} | settings.get(listed_names["codehilite"], {})
        settings["pymdownx.highlight"] = {
            key: options[key] for key in _CODEHILITE_OPTIONS if key in options
        }
    settings[listed_names["toc"]] = {"slugify": slugify} | settings.get(listed_names["toc"], {})


def enable_permalinks(settings: ExtensionSettings) -> None:
    """Give each heading a link to itself, unless the author has configured `toc` otherwise."""
    defaults = {"permalink": "#", "permalink_title": _("Link to this section")}
    settings["toc"] = defaults | settings.get("toc", {})


def get_snippet_directories(settings: ExtensionSettings) -> list[str]:
    """Return the directories in which pymdownx.snippets resolves the path of an include."""
    base_path = settings.get("pymdownx.snippets", {}).get("base_path", ".")
    return [str(path) for path in (base_path if isinstance(base_path, list) else [base_path])]
