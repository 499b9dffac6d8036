"""The names that saved model edits rely on.

A saved edit replaces one file and runs against the current version of every other file, so each
name that one editable file or chapter imports from another module must keep its signature.
"""

import ast
import dataclasses
import importlib
import inspect
import re
import textwrap

_CHAPTER_IMPORT = re.compile(r"(?m)^ *from pysim[\w.]* import (?:\([^)]*\)|.*)")


def _find_imported_names(source):
    """Yield (module name, attribute name) for each name that `source` takes from pysim."""
    tree, module_names = ast.parse(source), {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pysim"):
            for alias in node.names:
                namespace = {}
                exec(f"from {node.module} import {alias.name} as value", namespace)
                if inspect.ismodule(namespace["value"]):
                    module_names[alias.asname or alias.name] = namespace["value"].__name__
                else:
                    yield node.module, alias.name
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in module_names:
            yield module_names[node.value.id], node.attr


def _describe_parameters(function):
    for index, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{index}={parameter.name}"
        elif parameter.kind is parameter.KEYWORD_ONLY:
            yield f"*={parameter.name}"


def _describe_value(subject, value, *, include_members):
    yield subject, "defined"
    if inspect.isfunction(inspect.unwrap(value)):
        yield from ((subject, fact) for fact in _describe_parameters(value))
    elif inspect.isclass(value) and include_members:
        is_dataclass = dataclasses.is_dataclass(value)
        if is_dataclass or hasattr(value, "_fields") or "__init__" in vars(value):
            yield from ((subject, fact) for fact in _describe_parameters(value))
        for name in vars(value):
            if not name.startswith("_"):
                member = getattr(value, name)
                yield from _describe_value(f"{subject}.{name}", member, include_members=False)


def describe_imported_api(source):
    """Yield (subject, fact) for the names, parameters and members that `source` imports."""
    for module_name, name in _find_imported_names(source):
        value = getattr(importlib.import_module(module_name), name)
        # The manual, not the class body, defines the public members of the kit's classes.
        include_members = not module_name.startswith("pysim.kit")
        yield from _describe_value(f"{module_name}:{name}", value, include_members=include_members)


def extract_chapter_imports(markdown):
    """Return the pysim imports of a chapter's cells and exercises, as Python source."""
    return "\n".join(map(textwrap.dedent, _CHAPTER_IMPORT.findall(markdown)))
