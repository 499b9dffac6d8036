"""The input and the output of block renderers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from coursebook.blocks.payload import GroupSpec, Task
from coursebook.core.book import Book
from coursebook.core.chapter import Chapter
from coursebook.core.diagnostics import Diagnostic
from coursebook.core.teachers_excerpt import Excerpt
from coursebook.executor.client import ExecutorClient
from coursebook.executor.protocol import Dependencies, LocalizedRequest
from coursebook.executor.widget_index import WidgetIndex, list_python_files
from coursebook.i18n.catalogs import CatalogCache
from coursebook.markdown_extensions.fences import FencedBlock
from coursebook.packages.archives import PackageArchive
from pysim.kit.controls.base import State


@dataclass
class BlockServices:
    """The executor and the lookups that all pages of a build share. Each starts on first use."""

    book: Book
    catalogs: CatalogCache
    archives: list[PackageArchive] = field(default_factory=list)
    is_draft: bool = False  # whether to skip prerendered states, for a fast preview

    @cached_property
    def executor(self) -> ExecutorClient:
        return ExecutorClient(self.book.root_directory, self.archives)

    @cached_property
    def widget_index(self) -> WidgetIndex:
        return WidgetIndex(self.book.root_directory, self.book.excluded_directories)

    def has_read_file(self, file: Path) -> bool:
        """Return whether author code read `file`, or tried to."""
        return str(file) in self.executor.accessed_files

    def list_source_files(self) -> set[Path]:
        """Return the existing modules and data files that blocks may depend on."""
        modules = list_python_files(self.book.root_directory, self.book.excluded_directories)
        return set(filter(Path.exists, {*modules, *map(Path, self.executor.accessed_files)}))

    def invalidate_sources(self) -> None:
        """Discard the widget index and the file digests, because files may have changed."""
        vars(self).pop("widget_index", None)
        self.executor.cache.file_digests.clear()

    def restart_executor(self) -> None:
        self.executor.restart_process()

    def interrupt_executor(self) -> None:
        if "executor" in vars(self):
            self.executor.interrupt_request()

    def prune_cache(self) -> None:
        """Delete the cached responses that this build did not use."""
        if "executor" in vars(self):
            self.executor.cache.prune_entries()

    def close(self) -> None:
        if "executor" in vars(self):
            self.executor.close()


@dataclass(frozen=True)
class RenderedBlock:
    """Everything that one block contributes to its page."""

    html: str = ""  # empty if the block failed
    id: str = ""  # a failed block keeps its id, so that references to it are not errors too
    dependencies: Sequence[Dependencies] = ()
    task: Task | None = None
    group: GroupSpec | None = None  # set on the figure that owns the group's state
    prerendered_states: Sequence[tuple[State, str]] = ()  # of a figure
    teachers_excerpts: Sequence[Excerpt] = ()
    diagnostics: Sequence[Diagnostic] = ()


@dataclass(frozen=True)
class BlockContext:
    """What a renderer may read. A renderer changes neither this nor the chapter."""

    chapter: Chapter
    services: BlockServices
    page_url: str = ""
    has_directory_urls: bool = True
    heading_ids: frozenset[str] = frozenset()
    explicit_ids: frozenset[str] = frozenset()  # those that the author wrote on any block
    rendered_blocks: tuple[RenderedBlock, ...] = ()  # the page's, so far

    def with_blocks(self, *blocks: RenderedBlock) -> BlockContext:
        """Return a copy in which `blocks` count as rendered."""
        return replace(self, rendered_blocks=(*self.rendered_blocks, *blocks))

    @property
    def dependencies(self) -> list[Dependencies]:
        return [item for block in self.rendered_blocks for item in block.dependencies]

    @property
    def language_fields(self) -> LocalizedRequest:
        """The fields of an executor request that select the chapter's language."""
        catalog = self.services.catalogs.get_catalog(self.chapter.language)
        return {"language": catalog.language, "catalog": catalog.compiled}


# Receives all of a page's blocks of its kinds by index, since they may refer to each other.
type Renderer = Callable[[BlockContext, Mapping[int, FencedBlock]], dict[int, RenderedBlock]]
