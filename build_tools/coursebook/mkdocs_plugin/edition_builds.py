"""Runs one MkDocs build for each edition, nested in the root build."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os.path import isfile
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config.base import load_config
from mkdocs.config.defaults import MkDocsConfig

from coursebook.core.edition import Edition
from coursebook.mkdocs_plugin.context import BuildContext
from coursebook.mkdocs_plugin.editions import get_material_language
from coursebook.mkdocs_plugin.patches import other_plugins
from coursebook.mkdocs_plugin.switcher import correct_switcher_links


@dataclass(frozen=True)
class EditionBuild:
    """What the root build passes to the build of one edition."""

    edition: Edition
    all_editions: Sequence[Edition]
    site_url: str | None

    def configure_plugins(self, config: MkDocsConfig) -> None:
        other_plugins.configure_edition_plugins(config, self.edition, self.all_editions)

    def restore_site_url(self, config: MkDocsConfig) -> None:
        """Undo mike's `on_config`, which appends the version to `site_url` a second time."""
        config.site_url = self.site_url


class RootBuild:
    """The outer build of a book with editions. It copies the shared files and renders no pages."""

    def __init__(self, context: BuildContext, config: MkDocsConfig, plugin: object) -> None:
        """Disable the page-processing plugins in `config`, except `plugin` and the observers."""
        self._context, self._config = context, config
        other_plugins.configure_root_plugins(config, [plugin, *context.observers.values()])
        config.nav = None  # it lists pages of the editions, which load it themselves
        self._extra_assets = other_plugins.list_extra_assets(config)

    def build_editions(self, attach: Callable[[MkDocsConfig, EditionBuild], None]) -> None:
        """Build every edition. `attach` is called with each configuration before its build."""
        context, root = self._context, self._config
        renamed_assets = other_plugins.find_renamed_assets(self._extra_assets, root)
        for edition in context.book.editions:
            # mike appends the version to `site_url` with no trailing slash.
            site_url = root.site_url and f"{root.site_url.rstrip('/')}/{edition.directory_name}/"
            config = _load_edition_config(root, edition, site_url)
            _rebase_shared_assets(config, Path(root.docs_dir), renamed_assets)
            attach(config, EditionBuild(edition, context.book.editions, site_url))
            for name, observer in context.observers.items():
                config.plugins[name] = observer
            build(config)
        correct_switcher_links(context.translation_files)
        other_plugins.write_redirects(root, context.edition_files)


def _load_edition_config(
    root: MkDocsConfig, edition: Edition, site_url: str | None
) -> MkDocsConfig:
    """Load mkdocs.yml again, so that no edition's settings can leak into another's."""
    overrides: dict[str, Any] = {
        "docs_dir": str(Path(root.docs_dir, edition.directory_name)),
        "site_dir": str(Path(root.site_dir, edition.directory_name)),
        "site_url": site_url,
        "use_directory_urls": root.use_directory_urls,
        "strict": False,  # the root build counts every warning
    }
    config = load_config(root.config_file_path, **overrides | edition.settings)
    config.theme["language"] = get_material_language(edition)
    return config


def _rebase_shared_assets(
    config: MkDocsConfig, docs_directory: Path, renamed_assets: dict[str, str]
) -> None:
    """Make the asset paths in `config`, which start at `docs_directory`, start at the edition.

    `renamed_assets` maps the paths of shared assets to their paths in the root build's output.
    """

    def rebase_path(path: str) -> str:
        # Path.is_file would raise "name too long" for a data: URL.
        is_shared = isfile(docs_directory / path) and not isfile(Path(config.docs_dir, path))  # noqa: PTH113
        return f"../{renamed_assets.get(path, path)}" if is_shared else path

    config.extra_css = [rebase_path(path) for path in config.extra_css]
    for index, script in enumerate(config.extra_javascript):
        if isinstance(script, str):
            config.extra_javascript[index] = rebase_path(script)
        else:
            script.path = rebase_path(script.path)
    for image in ("logo", "favicon"):
        if config.theme.get(image):
            config.theme[image] = rebase_path(config.theme[image])
