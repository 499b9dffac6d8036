"""Locates the bundled browser files and the template overrides, in a wheel or a checkout."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from coursebook.core.diagnostics import BuildError, Diagnostic

_PACKAGE = Path(__file__).parent
_CHECKOUT = None if (_PACKAGE / "packed").is_dir() else _PACKAGE.parents[1]
OVERRIDES_DIRECTORY = (_CHECKOUT or _PACKAGE) / "overrides"


@dataclass(frozen=True)
class AssetManifest:
    directory: Path
    names: dict[str, str]  # maps a name such as "page.js" to its content-hashed file name
    core_modules: frozenset[str]
    all_modules: frozenset[str]
    script_messages: tuple[str, ...]

    @property
    def assets(self) -> Path:
        return self.directory / "assets"

    def get_path(self, name: str) -> Path:
        """Return the bundled file for `name`, a key of `names`."""
        return self.assets / self.names[name]


@cache
def load_asset_manifest() -> AssetManifest:
    """Return the manifest. In a checkout, first bundle the assets if their sources changed."""
    if _CHECKOUT:
        from coursebook.bundler.build import build_assets

        directory = build_assets(_CHECKOUT)
    else:
        directory = _PACKAGE / "packed"
    manifest = json.loads((directory / "manifest.json").read_text("utf-8"))
    for name in manifest["files"].values():
        if not (directory / "assets" / name).is_file():
            message = f"this installation of coursebook lacks {name}"
            raise BuildError([Diagnostic("mkdocs.yml", 1, message, "install coursebook again")])
    modules = manifest["modules"]
    return AssetManifest(
        directory,
        manifest["files"],
        frozenset(modules["core"]),
        frozenset(modules["all"]),
        tuple(manifest["messages"]),
    )
