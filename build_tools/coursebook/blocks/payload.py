"""The data that a page embeds for its script: sources, messages and prerendered states.

It is inside the page, so that a page and its Python never come from different builds. After
changing a type, run scripts/generate_protocol_types.py to update the JavaScript types.
"""

import base64
import hashlib
import json
import zlib
from dataclasses import dataclass
from typing import Literal, NotRequired, TypedDict

from coursebook.assets import load_asset_manifest
from coursebook.blocks.cell_html import render_output_templates
from coursebook.core.chapter import Chapter
from coursebook.executor.protocol import Dependencies
from coursebook.i18n.catalogs import CatalogCache
from coursebook.packages.archives import PackageArchive
from pysim.kit import el
from pysim.kit.controls.base import State
from pysim.kit.execution.output import Kind
from pysim.kit.worker.protocol import FigureConfig, InstallRequest


class AssetFile(TypedDict):
    """A file in the site's asset directory."""

    name: str
    size: int  # in bytes


class RuntimeDependencies(TypedDict):
    """What the worker must load before it handles a page's requests."""

    key: str  # a digest of `install`
    install: InstallRequest
    stdlib: bool  # whether the page imports modules outside the core
    packages: dict[str, AssetFile]  # by asset key


class FigureSpec(TypedDict):
    figure: FigureConfig
    keys: list[str]  # the keys of the group's state that this figure reads
    sources: dict[str, str]  # the name under which an edit is saved, by editable file path


class GroupSpec(TypedDict):
    """Figures that share one state."""

    starts: State  # the initial values
    logs: list[str]  # the state keys that hold action logs
    figures: list[FigureSpec]  # the first one owns the state


class Task(TypedDict):
    """A block that saves the reader's work. A "guess" is a quiz that reveals a figure."""

    id: str
    kind: Literal["quiz", "guess", "cell", "exercise"]
    version: NotRequired[str]  # a digest of a quiz's options or of an exercise's checks
    reveals: NotRequired[str]  # the id of the figure that a guess covers
    code: NotRequired[str]  # the initial code of a cell or an exercise
    check: NotRequired[str]  # an exercise's checks
    file: NotRequired[str]  # a cell's file name in tracebacks


class Payload(TypedDict):
    """The decompressed value of the `data-coursebook` attribute."""

    page: str  # the source path within the edition, which is equal in all editions
    language: str
    engine: str  # the asset key of the engine
    messages: dict[str, str]  # translations of the script's messages
    dependencies: RuntimeDependencies
    output_templates: dict[Kind, str]  # an empty HTML element for each kind of output
    groups: list[GroupSpec]
    tasks: NotRequired[list[Task]]


# The decompressed value of `data-moves`: states and their HTML by figure id, initial state first.
type PrerenderedStates = dict[str, list[tuple[State, str]]]


@dataclass(frozen=True)
class PageData:
    """The combined contributions of a page's blocks to its payload."""

    dependencies: Dependencies
    archives: list[PackageArchive]  # of the packages that the page imports
    groups: list[GroupSpec]
    tasks: list[Task]
    prerendered_states: PrerenderedStates

    @property
    def engine_name(self) -> str:
        """The default engine lacks the symbols that a compiled package links against."""
        has_compiled_package = any(archive.is_compiled for archive in self.archives)
        return "engine-stock.bin" if has_compiled_package else "engine.bin"

    @property
    def needs_stdlib(self) -> bool:
        return self.dependencies["needs_stdlib"] or bool(self.archives)


def compress_json(value: object) -> str:
    """Return `value` as zlib-compressed JSON in base64."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    # "backslashreplace" turns a lone surrogate into its JSON escape.
    return base64.b64encode(zlib.compress(text.encode(errors="backslashreplace"), 9)).decode()


def render_payload(chapter: Chapter, catalogs: CatalogCache, data: PageData) -> str:
    """Return the hidden element that holds the Payload and the PrerenderedStates."""
    catalog = catalogs.get_catalog(chapter.language)
    install_request: InstallRequest = {
        "op": "install",
        "language": chapter.language,
        "files": data.dependencies["files"],
        "binaries": data.dependencies["binaries"],
        "catalog": catalog.compile_messages(data.dependencies["messages"]),
    }
    payload: Payload = {
        "page": chapter.key,
        "language": chapter.language,
        "engine": data.engine_name,
        "messages": {
            message: catalog.translations.gettext(message)
            for message in load_asset_manifest().script_messages
            if message in catalog.messages
        },
        "dependencies": {
            "key": hashlib.sha256(json.dumps(install_request).encode()).hexdigest()[:12],
            "install": install_request,
            "stdlib": data.needs_stdlib,
            "packages": {
                f"package {archive.name}": {
                    "name": archive.file.name,
                    "size": archive.file.stat().st_size,
                }
                for archive in data.archives
            },
        },
        "output_templates": render_output_templates(),
        "groups": data.groups,
    }
    if data.tasks:
        payload["tasks"] = data.tasks
    # Not a <script>: Material runs those again on each navigation.
    return el(
        "div",
        data_coursebook=compress_json(payload),
        data_moves=compress_json(data.prerendered_states),
        hidden=True,
    ).markup
