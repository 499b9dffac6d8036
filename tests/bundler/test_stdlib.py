"""The standard library in the published engine must match what the manual documents."""

import re

import pytest

from tests.support.course import CATALOGS, ROOT
from tests.support.in_pyodide import run_requests_in_pyodide

# These are for another platform, support Python's own tools, or have import side effects.
IGNORED_MODULES = """antigravity ensurepip grp idlelib msvcrt nt pwd pydoc_data resource
syslog this turtledemo winreg winsound"""
LIST_MISSING_MODULES = f"""
import sys
missing = []
for name in sorted(sys.stdlib_module_names - set({IGNORED_MODULES.split()})):
    try:
        name.startswith("_") or __import__(name)
    except ImportError:
        missing.append(name)
raise Exception(*missing)
"""
CACHED_RECURSION = "import functools, sys\n@functools.cache\ndef f(n): return n and 1 + f(n - 1)\n"
PASSING_CELLS = {
    "sqlite3": "import sqlite3\n"
    "assert sqlite3.connect('a.db').execute('select 6 * 7').fetchone() == (42,)",
    "compression": "import bz2, gzip, lzma\nfrom compression import zstd\n"
    "for codec in bz2, gzip, lzma, zstd: assert codec.decompress(codec.compress(b'a')) == b'a'",
    "decimal": "from decimal import Decimal\nassert str(Decimal(1) / 8) == '0.125'",
    "hashlib": "import hashlib\nassert hashlib.sha256().hexdigest().startswith('e3b0c442')",
    "ctypes": "from ctypes import *\nassert CFUNCTYPE(c_int, c_int)(lambda n: n + 1)(2) == 3",
    "randomness": "import os\nassert os.urandom(100_000) != os.urandom(100_000)",
    "xml": "from xml.etree.ElementTree import fromstring\nassert fromstring('<a/>').tag == 'a'",
    "deep cache": CACHED_RECURSION + "sys.setrecursionlimit(10**5)\nassert f(20_000) == 20_000",
}
FAILING_CELLS = {"missing": LIST_MISSING_MODULES, "endless cache": CACHED_RECURSION + "f(-1)"}


@pytest.fixture(scope="module")
def cell_errors(tmp_path_factory):
    cells = PASSING_CELLS | FAILING_CELLS
    install = {"op": "install", "files": {}, "binaries": {}} | {
        "language": "en",
        "catalog": CATALOGS.get_catalog("en").compiled,
    }
    runs = [
        {
            "op": "user_code",
            "run": "cell",
            "cell": {"file": "<cell 1>", "code": code},
            "preceding_cells": [],
        }
        for code in cells.values()
    ]
    requests = [request | {"language": "en"} for request in (install, *runs)]
    responses = run_requests_in_pyodide(
        requests, tmp_path_factory.mktemp("cells"), with_full_stdlib=True
    )
    return {
        name: response["exception"] for name, response in zip(cells, responses[1:], strict=True)
    }


@pytest.mark.parametrize("name", PASSING_CELLS)
def test_compiled_module_works_in_stripped_engine(cell_errors, name):
    assert cell_errors[name] is None


def test_infinite_cached_recursion_raises_recursion_error(cell_errors):
    assert cell_errors["endless cache"]["kind"] == "RecursionError"


def test_manual_lists_missing_stdlib_modules(cell_errors):
    limits = (ROOT / "docs/manual/limits.md").read_text("utf-8")
    documented = re.search(r"It lacks (.*), and the modules that Python has removed", limits)[1]
    assert set(re.findall(r"`(\w+)`", documented)) == set(
        re.findall(r"'(\w+)'", cell_errors["missing"]["cause"])
    )
