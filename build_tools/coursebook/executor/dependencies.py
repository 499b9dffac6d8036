"""Collects the modules, data files and messages that author code needs in the browser."""

import ast
import base64
import contextlib
import difflib
import importlib.util
import os
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from coursebook.executor.cache import hash_content
from coursebook.executor.context import ExecutionContext
from coursebook.executor.error_reports import (
    PYSIM_DIRECTORY,
    AuthorCodeError,
    decode_source,
    get_location,
    is_author_file,
)
from coursebook.executor.protocol import CodeSection, Dependencies, ErrorDetails
from pysim.kit import DataFile, data

# A file that the import system or the executor opens is not a data file.
_LOADER_FILENAME_PREFIXES = ("<frozen importlib", str(Path(__file__).parent))


def align_to_chapter(section: CodeSection) -> str:
    """Return the section's code, padded so that Python's line numbers are the chapter's."""
    return "\n" * section["line"] + section["code"]


def merge_dependencies(items: Sequence[Dependencies]) -> Dependencies:
    return {
        "files": {path: content for item in items for path, content in item["files"].items()},
        "binaries": {path: content for item in items for path, content in item["binaries"].items()},
        "styles": {path: content for item in items for path, content in item["styles"].items()},
        "messages": list(set[str]().union(*(item["messages"] for item in items))),
        "packages": sorted({package for item in items for package in item["packages"]}),
        "needs_stdlib": any(item["needs_stdlib"] for item in items),
    }


def track_opened_files(context: ExecutionContext) -> None:
    """Install an audit hook that records in `context` the book's files that author code reads."""

    def record_open_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(arguments[0], int):
            return
        path, _mode, flags = arguments
        if flags & (os.O_WRONLY | os.O_RDWR):
            return
        file = Path(os.path.normpath(Path(os.fsdecode(path)).absolute()))
        frame: FrameType | None = sys._getframe(1)
        while frame and not frame.f_code.co_filename.startswith(_LOADER_FILENAME_PREFIXES):
            opener = frame.f_code.co_filename
            if opener == data.__file__:  # `add_data_files` finds a DataFile, in the page's language
                context.last_opened_file = file
                return
            if is_author_file(opener, context.root_directory):
                if is_author_file(str(file), context.root_directory):
                    context.last_opened_file = file
                    context.opened_files.setdefault(opener, set()).add(file)
                return
            frame = frame.f_back

    sys.addaudithook(record_open_event)


def _is_unreachable(branch: ast.If) -> bool:
    condition = ast.unparse(branch.test)
    return condition.endswith("TYPE_CHECKING") or condition == "__name__ == '__main__'"


def _find_imports(
    node: ast.AST, is_optional: bool = False
) -> Iterator[tuple[ast.Import | ast.ImportFrom, bool]]:
    """Yield each reachable import, and whether an enclosing `try` catches its ImportError."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node, is_optional
    elif isinstance(node, ast.If) and _is_unreachable(node):
        for statement in node.orelse:
            yield from _find_imports(statement, is_optional)
    else:
        if isinstance(node, ast.Try):
            caught_types = " ".join(
                ast.unparse(handler.type) for handler in node.handlers if handler.type
            )
            is_optional |= "ImportError" in caught_types or "ModuleNotFoundError" in caught_types
        for child in ast.iter_child_nodes(node):
            yield from _find_imports(child, is_optional)


def _find_string_constants(tree: ast.AST) -> set[str]:
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


@cache
def load_kit_strings() -> frozenset[str]:
    trees = (ast.parse(file.read_bytes()) for file in (PYSIM_DIRECTORY / "kit").rglob("*.py"))
    return frozenset().union(*map(_find_string_constants, trees))


def find_module_path(module: str, root_directory: Path) -> Path | None:
    """Return the file or directory of a module of the book or of pysim, without importing it."""
    segments = module.split(".")
    if "" in segments:
        return None
    stem = (PYSIM_DIRECTORY.parent if segments[0] == "pysim" else root_directory).joinpath(
        *segments
    )
    candidates = (stem / "__init__.py", stem.with_name(stem.name + ".py"), stem)
    return next((path for path in candidates if path.exists()), None)


class DependencyCollector:
    """Accumulates the `Dependencies` and the `file_digests` of one response."""

    def __init__(self, context: ExecutionContext) -> None:
        self.context = context
        self.files: dict[str, str] = {}
        self.file_digests: dict[str, str] = {}
        self._binaries: dict[str, str] = {}
        self._styles: dict[str, str] = {}
        self._messages = set(load_kit_strings())
        self._packages: set[str] = set()
        self._needs_stdlib = False
        self._modules: set[str] = set()
        self._source_filenames: set[str] = set()

    def get_dependencies(self) -> Dependencies:
        return {
            "files": self.files,
            "binaries": self._binaries,
            "styles": self._styles,
            "messages": sorted(self._messages),
            "packages": sorted(self._packages),
            "needs_stdlib": self._needs_stdlib,
        }

    def read_input_file(self, file: Path) -> bytes:
        """Read `file` and record its digest, so that a change invalidates the cached response."""
        content = file.read_bytes()
        self.file_digests[str(file)] = hash_content(content)
        return content

    def _get_browser_path(self, file: Path) -> str:
        is_in_pysim = file.is_relative_to(PYSIM_DIRECTORY)
        base_directory = PYSIM_DIRECTORY.parent if is_in_pysim else self.context.root_directory
        if not file.is_relative_to(base_directory):
            raise AuthorCodeError(
                f"{file.name} is outside the book", hint="move it beside mkdocs.yml"
            )
        return file.relative_to(base_directory).as_posix()

    def add_source(self, source: str, filename: str, package: str = "") -> None:
        """Add the imports of a module or a block. `package` is the base of relative imports."""
        tree = ast.parse(source, filename)
        self._source_filenames.add(filename)
        self._messages |= _find_string_constants(tree)
        for node, is_optional in _find_imports(tree):
            if isinstance(node, ast.Import):
                names, members = [alias.name for alias in node.names], []
            else:
                name = "." * node.level + (node.module or "")
                with contextlib.suppress(ImportError):  # too many dots: reported below
                    name = importlib.util.resolve_name(name, package)
                names, members = [name], [f"{name}.{alias.name}" for alias in node.names]
            if "zoneinfo" in names:  # the browser has no system time zone database
                names.append("tzdata")
            for name in names:
                if not self._add_module(name) and not is_optional:
                    details = self._suggest_import_fix(name)
                    details["location"] = get_location(filename, node.lineno)
                    raise AuthorCodeError(f'the browser has no module "{name}"', **details)
            for member in members:  # either a submodule or an attribute
                self._add_module(member)

    def _suggest_import_fix(self, name: str) -> ErrorDetails:
        top_level = name.partition(".")[0]
        if top_level in sys.stdlib_module_names:
            return {"hint": "Pyodide leaves out this part of the standard library: do without it"}
        if top_level == "tzdata":
            return {"hint": "zoneinfo needs it: list it under the plugin's packages: in mkdocs.yml"}
        if not top_level:
            return {"hint": "write the module's full name, with no dot in front"}
        root_directory, parent = self.context.root_directory, name.rpartition(".")[0]
        parent_path = find_module_path(parent, root_directory) if parent else root_directory
        directory = parent_path and (parent_path if parent_path.is_dir() else parent_path.parent)
        sibling_paths = directory.glob("*") if directory else ()
        valid_names = [
            *(f"{parent}.{path.stem}".lstrip(".") for path in sibling_paths),
            *self.context.browser_modules,
            *self.context.package_modules,
        ]
        is_in_book = find_module_path(top_level, root_directory) is not None
        if is_in_book or difflib.get_close_matches(name, valid_names, cutoff=0.8):
            return {"invalid_name": name, "valid_names": valid_names}
        hint = f"if {top_level} is a package, list it under the plugin's packages: in mkdocs.yml"
        return {"hint": hint}

    def add_widget_module(self, name: str) -> None:
        """Add the module `name`, which must not shadow the standard library or a package."""
        top_level = name.partition(".")[0]
        if top_level in sys.stdlib_module_names or top_level in self.context.package_modules:
            raise AuthorCodeError(
                f'Python already has a module "{top_level}"',
                hint="rename this one",
                location=get_location(str(find_module_path(name, self.context.root_directory)), 1),
            )
        self._add_module(name)

    def _add_module(self, name: str) -> bool:
        """Add the module `name` and its imports. Return whether the browser can import it."""
        if name in self._modules or name in self.context.core_modules:
            return True
        if name in self.context.browser_modules:
            self._needs_stdlib = True
            return True
        if (top_level := name.partition(".")[0]) in self.context.package_modules:
            self._packages.add(top_level)
            self._needs_stdlib = True
            return True
        file = find_module_path(name, self.context.root_directory)
        if file is None:
            return False
        self._modules.add(name)
        if parent := name.rpartition(".")[0]:
            self._add_module(parent)
        if file.is_file():
            source = decode_source(file, self.read_input_file(file))
            self.files[self._get_browser_path(file)] = source
            self.add_source(source, str(file), name if file.stem == "__init__" else parent)
            self._add_stylesheet(file.with_suffix(".css"))
        return True

    def _add_stylesheet(self, file: Path) -> None:
        self.file_digests[str(file)] = ""  # creating the file must invalidate the response too
        if file.is_file():
            css = decode_source(file, self.read_input_file(file))
            self._styles[self._get_browser_path(file)] = css

    def add_data_files(self, inline_modules: list[str]) -> None:
        """Add each DataFile and each opened file of the added modules and of `inline_modules`.

        Call this after the modules have been imported, with the page's language active.
        """
        for name in [*sorted(self._modules), *inline_modules]:
            for value in list(vars(sys.modules[name]).values()) if name in sys.modules else []:
                if isinstance(value, DataFile):
                    self._add_data_file(Path(value.path))
        for filename in sorted(self._source_filenames):
            for file in sorted(self.context.opened_files.get(filename, ())):
                self.file_digests[str(file)] = ""
                if file.is_file():
                    self._add_data_file(file)

    def _add_data_file(self, file: Path) -> None:
        path, content = self._get_browser_path(file), self.read_input_file(file)
        try:
            self.files[path] = content.decode()
        except UnicodeDecodeError:
            self._binaries[path] = base64.b64encode(content).decode()
