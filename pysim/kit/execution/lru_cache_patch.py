"""Replaces the C implementation of `functools.lru_cache` with the Python one, for user code.

Each call through the C wrapper uses the browser's native stack. That stack overflows at a depth of
about 400, whatever the recursion limit is, and crashes the interpreter.
"""

import functools
import importlib.util
import sys


@functools.cache
def install_lru_cache_patch() -> None:
    """Load a copy of functools without `_functools`, and use that copy's cache wrapper."""
    spec = functools.__spec__
    assert spec.loader
    python_module, c_module = importlib.util.module_from_spec(spec), sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        spec.loader.exec_module(python_module)
    finally:
        sys.modules["_functools"] = c_module
    vars(functools)["_lru_cache_wrapper"] = python_module._lru_cache_wrapper
