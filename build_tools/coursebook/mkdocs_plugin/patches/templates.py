"""Changes how Material's templates are loaded, and what they emit."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

import jinja2
import material
from jinja2.bccache import Bucket
from jinja2.utils import htmlsafe_json_dumps
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.theme import Theme

from coursebook.output.head_tags import THEME_CONFIG_SCRIPT

# Upstream: Material installs its templates, languages and icons in this directory.
MATERIAL_TEMPLATES_DIRECTORY = Path(material.__file__).parent / "templates"
_WORKER_SHIM = '<script src="https://unpkg.com/iframe-worker/shim"></script>'


class _MemoryBytecodeCache(jinja2.BytecodeCache):
    """Needs no invalidation: Jinja compares the source's checksum before it uses the bytecode."""

    def __init__(self) -> None:
        self._bytecode: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._bytecode.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._bytecode[bucket.key] = bucket.bytecode_to_string()


class _VisibleTemplateLoader(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        """Skip hidden directories. MkDocs would list Material's 14,000 icons and discard them."""
        templates = set()
        for root in self.searchpath:
            for parent, directories, names in os.walk(root):
                directories[:] = [name for name in directories if not name.startswith(".")]
                templates |= {Path(parent, name).relative_to(root).as_posix() for name in names}
        return sorted(templates)


_BYTECODE_CACHE = _MemoryBytecodeCache()


def enable_template_cache(theme: Theme) -> None:
    """Share compiled templates between the builds of all editions.

    Upstream: `build()` calls `Theme.get_env()` and lists its templates before any `on_env` event.
    """
    create_environment = theme.get_env

    def get_env() -> jinja2.Environment:
        environment = create_environment()
        environment.loader = _VisibleTemplateLoader(theme.dirs)
        environment.bytecode_cache = _BYTECODE_CACHE
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]


class _TruthyEmptyIterable:
    def __iter__(self) -> Iterator[None]:
        return iter(())


def enable_alternate_partial(config: MkDocsConfig) -> None:
    """Make Material include partials/alternate.html, but emit no `<link rel="alternate">`.

    Upstream: the header includes the partial if `extra.alternate` is truthy. The head has a link
    for each item, whose sitemap Material's script fetches, which fails on file://.
    """
    config.extra["alternate"] = _TruthyEmptyIterable()


def replace_version_selector(html: str) -> str:
    """Disable Material's version selector, and pass its settings to material/versions.js.

    Upstream: Material reads `version` from the `__config` script, and assumes that versions.json
    is one level above the site. For an edition, it is two levels above.
    """

    def rename_setting(script: re.Match[str]) -> str:
        start_tag, _bracket, content = script[0].removesuffix("</script>").partition(">")
        settings = json.loads(content)
        settings["editionVersion"] = settings.pop("version", None)
        return f"{start_tag}>{htmlsafe_json_dumps(settings)}</script>"

    return THEME_CONFIG_SCRIPT.sub(rename_setting, html, count=1)


def remove_worker_shim(html: str) -> str:
    """Remove a third-party script that would replace `Worker` with an iframe.

    Upstream: Material's offline plugin adds it to `extra.polyfills`.
    """
    return html.replace(_WORKER_SHIM, "")
