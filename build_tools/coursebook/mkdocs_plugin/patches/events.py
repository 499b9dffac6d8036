"""Inspects and edits MkDocs's registry of plugins and event handlers.

Upstream: `PluginCollection.events` maps each event name to a list of handlers, which are bound
methods of plugins or functions from `hooks:`. MkDocs has no API to list or unregister them.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

type Handler = Callable[..., Any]

_LIFECYCLE_EVENTS = ("startup", "shutdown", "config", "serve", "build_error")


def _get_owner(handler: Handler) -> object:
    """Return the plugin that `handler` belongs to, or None for a function from `hooks:`."""
    return getattr(handler, "__self__", None)


def list_handling_plugins(config: MkDocsConfig, events: Iterable[str]) -> list[object]:
    """Return the plugins that handle any of `events`."""
    owners = (_get_owner(handler) for event in events for handler in config.plugins.events[event])
    return [owner for owner in owners if owner is not None]


def remove_handlers(config: MkDocsConfig, plugins: Collection[object]) -> None:
    """Unregister the handlers of `plugins`, except for `_LIFECYCLE_EVENTS`."""
    for event, handlers in config.plugins.events.items():
        if event not in _LIFECYCLE_EVENTS:
            config.plugins.events[event] = [
                handler for handler in handlers if _get_owner(handler) not in plugins
            ]


def replace_handler(config: MkDocsConfig, event: str, old: Handler, new: Handler) -> None:
    handlers = config.plugins.events[event]
    handlers[handlers.index(old)] = new


def has_third_party_handler(config: MkDocsConfig, event: str) -> bool:
    handlers = config.plugins.events[event]
    return any(not handler.__module__.startswith("coursebook.") for handler in handlers)


def disable_search_indexing(config: MkDocsConfig) -> None:
    """Stop the search plugin from parsing the pages that are rendered from now on.

    Upstream: Material indexes a page in `on_page_context` of the module `search.plugin`.
    """
    handlers = config.plugins.events["page_context"]
    handlers[:] = [
        handler for handler in handlers if not handler.__module__.endswith("search.plugin")
    ]


def clear_plugin_cache() -> None:
    """Make the next `load_config` create new plugin instances, with no state from earlier builds.

    Upstream: the `plugins` option reuses every plugin that defines `on_startup` or `on_shutdown`.
    """
    MkDocsConfig.plugins.plugin_cache.clear()  # type: ignore[attr-defined]
