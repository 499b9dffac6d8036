"""Builds the engines: Pyodide's wasm and the JavaScript glue that Emscripten generated for it.

Python and the page communicate through files, so neither engine includes Pyodide's JavaScript
bridge. The *stripped* engine also omits the symbols that only compiled packages link against. The
*full* engine retains them, and its wasm is Pyodide's, unmodified.
"""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from coursebook.bundler.archive import compress_xz, create_archive
from coursebook.bundler.deferred_code import BOUNDARY_EXPORTS, split_deferred_code
from coursebook.bundler.deferred_data import split_deferred_data
from coursebook.bundler.toolchain import BundlerError, Toolchain

_NODE_SCRIPT = Path(__file__).with_name("engine.mjs")
# The symbols that runtime/interpreter.js uses, and those that Emscripten looks up by name.
USED_BY_NAME = {"FS", "ENV", "HEAPU8", "stringToNewUTF8", "growMemory", "ExitStatus"}
USED_BY_NAME |= {"_PyRun_SimpleString", "_free", "_sbrk", "___main_argc_argv", "_main"}
USED_BY_NAME |= {"_PyImport_ImportModule", "_PyObject_CallMethod", "_Py_DecRef", "_PyErr_Print"}
USED_BY_NAME |= {"_emscripten_stack_get_end", "_emscripten_stack_get_base"}
USED_BY_NAME |= {"___wasm_call_ctors", "___wasm_apply_data_relocs"}

_BRIDGE = re.compile(r"^  function pyodide_js_init\(\) \{\n.*?^  \}\n", re.DOTALL | re.MULTILINE)
_EXPORT = re.compile(r'^    (\w+) = .*?wasmExports2\["([\w.]+)"\].*;\n', re.MULTILINE)
_MODULE_PROPERTY = re.compile(r'^  Module\["(\w+)"\] = \1;\n', re.MULTILINE)
_SIGNATURE = re.compile(r'^  \w+\.(?:sig = "\w+"|stub = true|isAsync = true);\n', re.MULTILINE)
_EXPORT_DECLARATIONS = re.compile(r"^  var \w+(?:, \w+){1000,};\n", re.MULTILINE)
_IMPORTS = re.compile(r"^  var wasmImports = \{ (.*) \};\n", re.MULTILINE)
_EXPORT_WRAPPER = re.compile(r'^    wasmExports2\["(\w+)"\] = makeWrapper.*\n', re.MULTILINE)
_TRAMPOLINE_FACTORY = re.compile(r"^  function getPyEMTrampolinePtr\(\) \{\n", re.MULTILINE)
# The wasm trampoline uses garbage-collected types, which crash Safari on iOS 18.0 to 18.5.
# Returning 0 selects CPython's JavaScript trampoline. An iPad reports itself as a Mac with touch.
_IOS_GUARD = """\
    if (/iPhone|iPad|iPod/.test(navigator.userAgent)) return 0;
    if (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1) return 0;
"""


def _replace_required(pattern: re.Pattern[str], replacement: str, glue: str) -> str:
    """Replace each match of `pattern` in `glue`. Raise BundlerError if there is none."""
    changed, count = pattern.subn(replacement, glue)
    if not count:
        raise BundlerError(f"Pyodide's JavaScript has no match for {pattern.pattern}")
    return changed


def _remove_unused_exports(glue: str) -> tuple[str, set[str]]:
    """Return `glue` without the wasm exports that it never references, and the remaining names."""
    body = _replace_required(_EXPORT_DECLARATIONS, "", _replace_required(_EXPORT, "", glue))
    identifiers = set(re.findall(r"\w+", body)) | USED_BY_NAME
    used_exports = {
        export
        for variable, export in _EXPORT.findall(glue)
        if variable in identifiers or "_" + export in identifiers
    }
    glue = _EXPORT.sub(lambda line: line[0] if line[2] in used_exports else "", glue)
    glue = _EXPORT_WRAPPER.sub(lambda line: line[0] if line[1] in used_exports else "", glue)
    return glue, used_exports


def _remove_unused_library(glue: str, imported: set[str]) -> str:
    """Remove the references to library functions outside `imported`, such as SDL and OpenGL.

    The minifier then eliminates those functions as dead code.
    """
    entries = _IMPORTS.findall(glue)[0].split(", ")
    used_entries = [entry for entry in entries if entry.split(":")[0].strip('"') in imported]
    glue = _replace_required(
        _IMPORTS, f"  var wasmImports = {{ {', '.join(used_entries)} }};\n", glue
    )
    body = _replace_required(_MODULE_PROPERTY, "", glue)
    used_properties = set(re.findall(r'Module(?:\.|\[")(\w+)', body)) | USED_BY_NAME
    glue = _MODULE_PROPERTY.sub(lambda line: line[0] if line[1] in used_properties else "", glue)
    functions = {entry.split(": ")[-1] for entry in used_entries}
    return _SIGNATURE.sub(
        lambda line: line[0] if line[0].strip().split(".")[0] in functions else "", glue
    )


def _extract_deferred_parts(
    wasm: Path, symbol_info: dict[str, Any], output_directory: Path
) -> None:
    """Move the deferred code and tables from the file `wasm` to `output_directory`."""
    stripped, tables = split_deferred_data(wasm.read_bytes())
    stripped, code = split_deferred_code(stripped, symbol_info["exports"], symbol_info["table"])
    wasm.write_bytes(stripped)
    (output_directory / "tables").mkdir()
    for address, table in tables.items():
        (output_directory / "tables" / f"@{address}").write_bytes(table)
    code_ranges = {str(offset): content for offset, content in code.items()}
    (output_directory / "deferred.xz").write_bytes(compress_xz(create_archive(code_ranges)))


def build_engines(toolchain: Toolchain) -> Path:
    """Return a cached directory with the engines `stripped/` and `full/`, and an archive of each.

    It also has what `stripped/` omits: codec tables in `tables/`, and code in `deferred.xz`.
    """
    pyodide = toolchain.node_modules / "pyodide"

    def build(output_directory: Path) -> None:
        stripped, full = output_directory / "stripped", output_directory / "full"
        glue_file = output_directory / "glue.js"
        stripped.mkdir()
        full.mkdir()
        toolchain.run_node(_NODE_SCRIPT, "format", pyodide / "pyodide.asm.mjs", glue_file)
        glue = _replace_required(
            _BRIDGE, "  function pyodide_js_init() {}\n", glue_file.read_text("utf-8")
        )
        glue = _replace_required(_TRAMPOLINE_FACTORY, r"\g<0>" + _IOS_GUARD, glue)
        glue_file.write_text(glue, "utf-8")
        toolchain.run_node(_NODE_SCRIPT, "minify", glue_file, full / "engine.js")
        shutil.copy(pyodide / "pyodide.asm.wasm", full / "engine.wasm")

        glue, exports = _remove_unused_exports(glue)
        symbols_file = output_directory / "symbols.json"
        exports |= {name[1:] for name in USED_BY_NAME} | BOUNDARY_EXPORTS
        symbols_file.write_text(json.dumps(sorted(exports)))
        toolchain.run_node(
            _NODE_SCRIPT, "strip", full / "engine.wasm", stripped / "engine.wasm", symbols_file
        )
        symbol_info = json.loads(symbols_file.read_text())
        _extract_deferred_parts(stripped / "engine.wasm", symbol_info, output_directory)
        glue = _remove_unused_library(glue, set(symbol_info["imports"]))
        glue_file.write_text(glue, "utf-8")
        toolchain.run_node(_NODE_SCRIPT, "minify", glue_file, stripped / "engine.js")

        for engine in (stripped, full):
            files = {name: (engine / name).read_bytes() for name in ("engine.js", "engine.wasm")}
            engine.with_suffix(".xz").write_bytes(compress_xz(create_archive(files)))

    helpers = map(
        _NODE_SCRIPT.with_name, ("archive.py", "deferred_code.py", "deferred_data.py", "wasm.py")
    )
    inputs = [Path(__file__), _NODE_SCRIPT, *helpers, pyodide / "package.json"]
    return toolchain.run_cached_step("engines", inputs, build)
