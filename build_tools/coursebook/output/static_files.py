"""Copies the runtime, the bundles and the package archives, which all editions share."""

import shutil
from pathlib import Path

from coursebook.assets import load_asset_manifest
from coursebook.core.site_layout import ASSET_DIRECTORY, STUDENT_COPY_MARKER
from coursebook.output.site_state import SiteState

# File name prefixes of large assets, which are copied only if their key is in `assets_used`.
_OPTIONAL_ASSETS = {"engine-stock.bin": ("engine-stock.",), "katex.css": ("katex.", "KaTeX_")}
# These are inlined in pages, served by the preview, or written to the site's root.
_EXCLUDED_PREFIXES = ("bootstrap.", "live-reload.", "service-worker.")


def write_assets(state: SiteState, output_directory: Path) -> None:
    unused_prefixes = tuple(
        prefix
        for name, prefixes in _OPTIONAL_ASSETS.items()
        if name not in state.assets_used
        for prefix in prefixes
    )
    (output_directory / ASSET_DIRECTORY).mkdir(parents=True, exist_ok=True)
    for file in load_asset_manifest().assets.iterdir():
        if not file.name.startswith(unused_prefixes + _EXCLUDED_PREFIXES):
            shutil.copyfile(file, output_directory / ASSET_DIRECTORY / file.name)
    for archive in state.archives:
        if archive.file.name in state.assets_used:
            shutil.copyfile(archive.file, output_directory / ASSET_DIRECTORY / archive.file.name)
    if state.book.is_student_copy:
        (output_directory / STUDENT_COPY_MARKER).write_bytes(
            b"This build has no teachers' content.\n"
        )
    # Without it GitHub Pages hides every file whose name starts with an underscore.
    (output_directory / ".nojekyll").touch()
