"""Extracts messages from Python source: marked strings, and arguments that the kit translates."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import coursebook
import pysim.kit
from coursebook.assets import load_asset_manifest
from pysim.kit.controls.base import LayoutOptions

# The kit's other functions take text that is already translated.
_TEXT_PARAMETERS = {
    "_": ["message"],
    "N_": ["message"],
    "ngettext": ["singular"],
    "widget": ["title", "source"],
}


class Message(NamedTuple):
    text: str
    line: int = 1
    plural: str = ""


@cache
def _get_parameters(name: str) -> tuple[list[str], set[str]]:
    """Return the parameter names of the kit function `name`, and the subset that takes text.

    A function with a `placement` parameter is a control. All its string arguments are text, except
    `start`.
    """
    function = getattr(pysim.kit, name, None)
    names = list(inspect.signature(function).parameters) if inspect.isfunction(function) else []
    if "placement" in names:
        return names, {*names, *LayoutOptions.__annotations__} - {"start"}
    return names, set(_TEXT_PARAMETERS.get(name, ()))


def _get_callee_name(function: ast.expr) -> str:
    """Return NAME for a call of `NAME`, `kit.NAME` or `*.kit.NAME`, or else an empty string."""
    match function:
        case ast.Name(name) | ast.Attribute(ast.Name("kit") | ast.Attribute(attr="kit"), name):
            return name
    return ""


def _find_module_constants(tree: ast.Module) -> Iterator[tuple[str, ast.expr]]:
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if value:
                    yield name, value


def _find_string_literals(node: ast.expr, constants: dict[str, ast.expr]) -> Iterator[ast.Constant]:
    if isinstance(node, ast.Name) and node.id in constants:
        yield from _find_string_literals(constants[node.id], {})
    elif isinstance(node, ast.Dict | ast.List | ast.Tuple):
        for item in node.values if isinstance(node, ast.Dict) else node.elts:
            yield from _find_string_literals(item, constants)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node


def has_words(message: str) -> bool:
    """Return whether `message` has at least two non-uppercase letters outside its placeholders.

    >>> [has_words(text) for text in ("Side", "詞元", "32K", "BM25", "{value}×")]
    [True, True, False, False, False]
    """
    literal_text = "".join(segment.partition("{")[0] for segment in message.split("}"))
    letters = [
        character for character in literal_text if character.isalpha() and not character.isupper()
    ]
    return len(letters) > 1


def extract_messages(source: str) -> list[Message]:
    """Return the distinct translatable messages in the Python `source`.

    >>> source = 'def f(n=choice("Size", {"s": "Small", "k": "32K"}, start="s")): _("Hello")'
    >>> [message.text for message in extract_messages(source)]
    ['Size', 'Small', 'Hello']
    """
    tree = ast.parse(source)
    constants = dict(_find_module_constants(tree))
    messages: dict[str, Message] = {}
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        names, text_parameters = _get_parameters(_get_callee_name(call.func))
        arguments = [
            *zip(names, call.args, strict=False),
            *((keyword.arg, keyword.value) for keyword in call.keywords),
        ]
        plurals = (value for name, value in arguments if name == "plural")
        plural = "".join(
            str(text.value) for node in plurals for text in _find_string_literals(node, constants)
        )
        for argument in (value for name, value in arguments if name in text_parameters):
            for text in _find_string_literals(argument, constants):
                if has_words(str(text.value)):
                    messages.setdefault(
                        str(text.value), Message(str(text.value), text.lineno, plural)
                    )
    return list(messages.values())


def extract_builtin_messages() -> list[Message]:
    """Return the messages of the kit, the generator and the page's scripts, sorted by text."""
    directories = (Path(pysim.kit.__file__).parent, Path(coursebook.__file__).parent)
    sources = (
        file.read_text("utf-8") for directory in directories for file in directory.rglob("*.py")
    )
    messages = [message for source in sources for message in extract_messages(source)]
    messages += map(Message, load_asset_manifest().script_messages)
    return sorted({message.text: message for message in messages}.values())
