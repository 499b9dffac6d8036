"""Adds the browser's assets to the wheel, so that authors need neither Node.js nor a network."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(__file__).parent))
        from coursebook.bundler.build import build_assets

        root = Path(self.root)
        assets_directory = build_assets(root)
        if version != "editable":  # an editable install reads these from the checkout
            build_data["force_include"] |= {
                str(assets_directory): "coursebook/packed",
                str(root / "overrides" / "templates"): "coursebook/overrides/templates",
                str(root / "overrides" / "locales"): "coursebook/overrides/locales",
            }
