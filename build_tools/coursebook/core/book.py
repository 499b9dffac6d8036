"""The book's configuration and diagnostics, shared by the builds of all editions."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from coursebook.core.config_source import ConfigSource
from coursebook.core.diagnostics import DiagnosticCollector
from coursebook.core.edition import Edition


@dataclass(frozen=True)
class Book:
    """Immutable configuration, plus the one list of diagnostics that a build appends to."""

    config_source: ConfigSource
    docs_directory: Path
    site_directories: tuple[Path, ...] = ()  # built sites, which hold no source code
    editions: tuple[Edition, ...] = ()  # including companions
    link_levels: Mapping[str, int] = field(default_factory=dict)  # logging levels of `validation:`
    is_student_copy: bool = False
    has_service_worker: bool = False  # whether the site gets a service worker
    diagnostics: DiagnosticCollector = field(default_factory=DiagnosticCollector)

    @property
    def root_directory(self) -> Path:
        """The directory of mkdocs.yml."""
        return self.config_source.path.parent

    @property
    def excluded_directories(self) -> tuple[Path, ...]:
        """The directories that are not searched for widgets."""
        return (self.docs_directory, *self.site_directories)

    def get_relative_path(self, path: Path | str) -> str:
        """Return `path` relative to mkdocs.yml. `path` may have its symbolic links resolved."""
        root = (
            self.root_directory
            if Path(path).is_relative_to(self.root_directory)
            else self.root_directory.resolve()
        )
        is_on_other_drive = Path(path).drive not in ("", root.drive)
        return Path(path if is_on_other_drive else os.path.relpath(path, root)).as_posix()
