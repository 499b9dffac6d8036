"""Selects the files that "Edit this model" opens for a figure, in order of relevance."""

import ast
from collections import Counter
from functools import lru_cache
from importlib.util import resolve_name
from itertools import chain
from typing import NamedTuple


class _ModuleOutline(NamedTuple):
    imports: dict[str, str]  # dotted paths, by the name that the import binds
    references: dict[str, list[str]]  # the names that each top-level definition uses


def _find_module_file(dotted_path: str, files: dict[str, str]) -> str | None:
    """Return the file of the module `dotted_path`, or of the module that has that attribute."""
    for name in (dotted_path, dotted_path.rpartition(".")[0]):
        for path in (name.replace(".", "/") + suffix for suffix in (".py", "/__init__.py")):
            if path in files:
                return path
    return None


@lru_cache(maxsize=256)
def _parse_outline(path: str, source: str) -> _ModuleOutline:
    tree, package = ast.parse(source), path.rpartition("/")[0].replace("/", ".")
    imports: dict[str, str] = {}
    statement_nodes = {statement: list(ast.walk(statement)) for statement in tree.body}
    for node in chain.from_iterable(statement_nodes.values()):
        if isinstance(node, ast.Import):
            imports |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            imports |= {
                alias.asname or alias.name: f"{module}.{alias.name}" for alias in node.names
            }
    references: dict[str, list[str]] = {}
    for statement, nodes in statement_nodes.items():
        names = [node for node in nodes if isinstance(node, ast.Name)]
        assigned_names = [name.id for name in names if isinstance(name.ctx, ast.Store)]
        for defined_name in [statement.name] if hasattr(statement, "name") else assigned_names:
            references[defined_name] = [name.id for name in names]
    return _ModuleOutline(imports, references)


def _count_references(outline: _ModuleOutline, attribute: str) -> Counter[str]:
    """Count the names in the definition of `attribute` and in every definition that it reaches."""
    counts, reachable_names = Counter[str](), [attribute]
    for name in reachable_names:  # grows during the loop
        used_names = outline.references.get(name, [])
        counts.update(used_names)
        reachable_names += [
            used_name for used_name in dict.fromkeys(used_names) if used_name not in reachable_names
        ]
    return counts


def list_editable_files(module: str, attribute: str, files: dict[str, str]) -> list[str]:
    """Return the widget's most used modules, then their imports, then the widget's own file.

    >>> view = "import a, b\\nfrom c import f\\ndef w(): f(f(a.x))"
    >>> files = {"v.py": view, "a.py": "import d", "b.py": "x", "c.py": "x", "d.py": "x"}
    >>> list_editable_files("v", "w", files)
    ['c.py', 'a.py', 'd.py', 'v.py']
    """
    widget_path = _find_module_file(module, files)
    assert widget_path, f"the page's dependencies lack the widget's module {module}"
    outline = _parse_outline(widget_path, files[widget_path])
    reference_counts, weights = _count_references(outline, attribute), Counter[str]()
    for name, dotted_path in outline.imports.items():
        count = reference_counts[name.partition(".")[0]]
        if count and (path := _find_module_file(dotted_path, files)):
            weights[path] += count
    paths = [path for path, _weight in weights.most_common()]
    for path in paths:  # grows during the loop
        for dotted_path in _parse_outline(path, files[path]).imports.values():
            imported_path = _find_module_file(dotted_path, files)
            if imported_path and imported_path not in paths:
                paths.append(imported_path)
    # Modules in the widget's directory are mostly views too. A model often has its widget's name.
    directory, _slash, filename = widget_path.rpartition("/")
    paths.sort(
        key=lambda path: (path.rpartition("/")[0] == directory, not path.endswith(f"/{filename}"))
    )
    return [*(path for path in paths if path != widget_path), widget_path]
