"""Runs source code as `__main__`, and then reverts its changes to shared interpreter state."""

import ast
import builtins
import linecache
import sys
import types
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pysim.kit.execution.output import Output, OutputStream, UnavailableStdin


def parse_source(source: str, filename: str) -> ast.Module:
    """Parse `source`, and register it in linecache as `filename` for tracebacks."""
    # linecache does not look on disk for an entry whose modification time is None.
    lines = [line + "\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    return ast.parse(source, filename)


@contextmanager
def redirect_streams(output: Output) -> Iterator[None]:
    """Redirect stdout and stderr to `output`, and disable stdin, within the `with` block."""
    original_streams = sys.stdin, sys.stdout, sys.stderr
    OutputStream.output = output
    sys.stdin, sys.stdout, sys.stderr = UnavailableStdin(), OutputStream("out"), OutputStream("err")
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = original_streams
        output.flush()


class MainModule:
    """A separate `__main__` module in which user code runs."""

    def __init__(self) -> None:
        self._module = types.ModuleType("__main__")
        builtin_overrides = {"__import__": self._import_module, "exit": sys.exit, "quit": sys.exit}
        self.namespace = vars(self._module)
        self.namespace["__builtins__"] = vars(builtins) | builtin_overrides
        self._imported_modules: set[types.ModuleType] = {builtins}
        self._assigned_names: set[str] = set()
        self._original_attributes: dict[tuple[types.ModuleType, str], object] = {}

    def _import_module(self, name: str, *arguments: Any, **options: Any) -> types.ModuleType:
        """Call `__import__`, and track the imported modules so that changes can be reverted."""
        module = __import__(name, *arguments, **options)
        if sys.platform == "emscripten" and name.partition(".")[0] == "asyncio":
            from pysim.kit.execution import event_loop  # lazy: asyncio is slow to import

            event_loop.install_event_loop()
        submodules = (
            member for member in vars(module).values() if isinstance(member, types.ModuleType)
        )
        self._imported_modules.update([module, *submodules])
        self._save_original_attributes()
        return module

    def _save_original_attributes(self) -> None:
        """Save the original value of each module attribute whose name the source assigns.

        Other attributes are not saved, because a module may change them itself.
        """
        for module in self._imported_modules:
            for name in self._assigned_names & vars(module).keys():
                self._original_attributes.setdefault((module, name), vars(module)[name])

    @contextmanager
    def activate(self, output: Output) -> Iterator[None]:
        """Install this module as `__main__` and redirect the standard streams to `output`.

        On exit, restores the streams, the recursion limit and the saved module attributes.
        """
        original_main, recursion_limit = sys.modules["__main__"], sys.getrecursionlimit()
        sys.modules["__main__"] = self._module
        try:
            with redirect_streams(output):
                try:
                    yield
                finally:
                    for (module, name), value in self._original_attributes.items():
                        vars(module)[name] = value
                    self._original_attributes.clear()
        finally:
            sys.modules["__main__"] = original_main
            sys.setrecursionlimit(recursion_limit)

    def execute(self, tree: ast.Module, filename: str, namespace: dict[str, Any]) -> object:
        """Run `tree` in `namespace`. Return the value of a final expression statement, or None."""
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
                self._assigned_names.add(node.attr)
        self._save_original_attributes()
        last_statement = tree.body[-1] if tree.body else None
        if not isinstance(last_statement, ast.Expr):
            exec(compile(tree, filename, "exec", optimize=0), namespace)
            return None
        expression_code = compile(
            ast.Expression(last_statement.value), filename, "eval", optimize=0
        )
        exec(compile(ast.Module(tree.body[:-1], []), filename, "exec", optimize=0), namespace)
        return eval(expression_code, namespace)
