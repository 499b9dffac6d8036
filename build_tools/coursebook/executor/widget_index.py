"""Finds the module that defines a widget by parsing source files, without importing them."""

import ast
import os
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import pysim
from coursebook.core.diagnostics import BuildError, Diagnostic
from coursebook.core.encoding import NOT_UTF8, SAVE_AS_UTF8, find_non_utf8_line

_EXCLUDED_DIRECTORY_NAMES = {"node_modules", "tests", "__pycache__"}
_WIDGET_DECORATOR = re.compile(rb"@[\w.]*widget\b")


class WidgetDefinition(NamedTuple):
    module: str
    attribute: str


def find_widget_functions(tree: ast.Module) -> list[ast.FunctionDef]:
    def is_widget_decorator(decorator: ast.expr) -> bool:
        callee = decorator.func if isinstance(decorator, ast.Call) else decorator
        return ast.unparse(callee).rpartition(".")[2] == "widget"

    return [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and any(map(is_widget_decorator, node.decorator_list))
    ]


@lru_cache(maxsize=1024)  # the dev server scans again after each save
def _list_widget_attributes(source: bytes) -> list[str]:
    return [function.name for function in find_widget_functions(ast.parse(source))]


def list_python_files(
    root_directory: Path, excluded_directories: tuple[Path, ...] = ()
) -> Iterator[Path]:
    """Yield the modules that are importable from `root_directory`, in sorted order."""
    for directory, subdirectory_names, filenames in root_directory.walk():
        subdirectory_names[:] = sorted(
            name
            for name in subdirectory_names
            if name.isidentifier()
            and name not in _EXCLUDED_DIRECTORY_NAMES
            and directory / name not in excluded_directories
            and not (directory / name / "pyvenv.cfg").exists()
        )
        # The pattern excludes an editor's lock file, such as .#model.py.
        yield from (
            directory / name for name in sorted(filenames) if re.fullmatch(r"[^.]+\.py", name)
        )


class WidgetIndex:
    """The book's widgets, plus those of the course whose names the book does not use.

    The first of `excluded_directories` is the docs directory.
    """

    def __init__(self, root_directory: Path, excluded_directories: tuple[Path, ...]) -> None:
        self.root_directory, self.excluded_directories = root_directory, excluded_directories
        self._parse_errors: list[Diagnostic] = []

    def _scan_files(
        self, base_directory: Path, files: Iterator[Path]
    ) -> dict[str, list[WidgetDefinition]]:
        definitions: dict[str, list[WidgetDefinition]] = {}
        for file in files:
            source = file.read_bytes()
            path = file.relative_to(base_directory)
            if line := find_non_utf8_line(source):
                self._parse_errors.append(Diagnostic(path.as_posix(), line, NOT_UTF8, SAVE_AS_UTF8))
                continue
            if not _WIDGET_DECORATOR.search(source):
                continue
            try:
                attributes = _list_widget_attributes(source)
            except SyntaxError as error:
                line, quote = error.lineno or 1, error.text or ""
                message = f"{type(error).__name__}: {error.msg}"
                self._parse_errors.append(Diagnostic(path.as_posix(), line, message, quote=quote))
                continue
            module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
            for attribute in attributes:
                name = attribute.replace("_", "-")
                definitions.setdefault(name, []).append(WidgetDefinition(module, attribute))
        return definitions

    def _list_book_files(self) -> Iterator[Path]:
        return list_python_files(self.root_directory, self.excluded_directories)

    @cached_property
    def book_widgets(self) -> dict[str, list[WidgetDefinition]]:
        return self._scan_files(self.root_directory, self._list_book_files())

    @cached_property
    def all_widgets(self) -> dict[str, list[WidgetDefinition]]:
        pysim_directory = Path(pysim.__file__).parent
        course_files = list_python_files(pysim_directory / "widgets")
        return self._scan_files(pysim_directory.parent, course_files) | self.book_widgets

    def find_unindexed_file(self, name: str) -> str | None:
        """Return the path of a file that defines the widget `name` in an unsearched directory."""
        definition = re.compile(rb"def %s\(" % re.escape(name.replace("-", "_").encode()))
        docs_directory = self.excluded_directories[0]
        candidates = {*self.root_directory.glob("[!.]*/*.py"), *docs_directory.rglob("*.py")}
        for file in sorted(candidates.difference(self._list_book_files())):
            if definition.search(source := file.read_bytes()) and _WIDGET_DECORATOR.search(source):
                return Path(os.path.relpath(file, self.root_directory)).as_posix()
        return None

    def find_definitions(self, name: str) -> list[WidgetDefinition]:
        """Return the matches for `name`, a widget's name or the dotted path of its function.

        Raises:
            BuildError: Nothing matches, and a file that might define it cannot be parsed.
        """
        if "." in name:
            module, _, attribute = name.rpartition(".")
            candidates = self.all_widgets.get(attribute.replace("_", "-"), [])
            definitions = [candidate for candidate in candidates if candidate.module == module]
        else:
            definitions = self.all_widgets.get(name, [])
        if not definitions and self._parse_errors:
            raise BuildError(self._parse_errors)
        return definitions
