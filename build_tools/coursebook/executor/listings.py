"""Extracts the source of a module, function, class or constant, without importing it."""

import ast
import textwrap

from coursebook.executor.cache import hash_content
from coursebook.executor.context import ExecutionContext
from coursebook.executor.dependencies import find_module_path
from coursebook.executor.error_reports import AuthorCodeError, decode_source
from coursebook.executor.protocol import ListingRequest, ListingResponse


def _index_definitions(body: list[ast.stmt]) -> dict[str, ast.stmt]:
    definitions: dict[str, ast.stmt] = {}
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            definitions[node.name] = node
        elif isinstance(node, ast.Assign):
            definitions[ast.unparse(node.targets[0])] = node
        elif isinstance(node, ast.AnnAssign):
            definitions[ast.unparse(node.target)] = node
    return definitions


def read_listing(context: ExecutionContext, request: ListingRequest) -> ListingResponse:
    segments = request["name"].split(".")
    for module_length in range(len(segments), 0, -1):
        module = ".".join(segments[:module_length])
        if file := find_module_path(module, context.root_directory):
            break
    else:
        raise AuthorCodeError(
            f'there is no module "{segments[0]}"',
            invalid_name=segments[0],
            valid_names=[*(path.stem for path in context.root_directory.glob("*.py")), "pysim"],
        )
    content = file.read_bytes() if file.is_file() else b""
    source = decode_source(file, content)
    body, first_line, last_line = ast.parse(source, file).body, 1, None
    is_package = file.stem == "__init__" or file.is_dir()
    directory = file if file.is_dir() else file.parent
    for depth, name in enumerate(segments[module_length:], module_length):
        definitions = _index_definitions(body)
        if name not in definitions:
            submodules = [path.stem for path in directory.glob("[!_]*")] if is_package else []
            raise AuthorCodeError(
                f'{".".join(segments[:depth])} has nothing called "{name}"',
                invalid_name=name,
                valid_names=[*definitions, *submodules],
            )
        definition = definitions[name]
        decorators = getattr(definition, "decorator_list", [])
        first_line = min(node.lineno for node in [definition, *decorators])
        body, last_line = getattr(definition, "body", []), definition.end_lineno
    return {
        "status": "ok",
        "code": textwrap.dedent("\n".join(source.split("\n")[first_line - 1 : last_line])),
        "path": module.replace(".", "/") + ("/__init__.py" if is_package else ".py"),
        "file_digests": {str(file): hash_content(content)},
    }
