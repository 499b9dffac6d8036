"""Compiles the standard library and the kit into two archives: the startup core and the rest."""

import json
import shutil
import zipfile
from pathlib import Path

from coursebook.bundler.archive import compress_xz, create_archive
from coursebook.bundler.toolchain import Toolchain, list_files

_BUNDLER_DIRECTORY = Path(__file__).parent
# Pyodide's JavaScript bridge, which the engines omit.
_EXCLUDED_PREFIXES = ("pyodide/", "_pyodide/", "site-packages/")


def _compile_sources(
    toolchain: Toolchain, engine: Path, sources: Path, output_directory: Path
) -> None:
    """Compile `sources` in `engine`, because bytecode is specific to the Python version."""
    script = _BUNDLER_DIRECTORY / "compile_in_pyodide.py"
    toolchain.run_node(
        _BUNDLER_DIRECTORY / "run_python.mjs", engine, sources, script, output_directory
    )


def _archive_files(directory: Path, names: list[str]) -> bytes:
    return compress_xz(create_archive({name: (directory / name).read_bytes() for name in names}))


def build_stdlib(toolchain: Toolchain, engines: Path) -> Path:
    """Return a cached directory with `core.xz`, `rest.xz` and their index, `modules.json`."""
    kit = toolchain.root / "pysim" / "kit"

    def build(output_directory: Path) -> None:
        sources, compiled = output_directory / "sources", output_directory / "compiled"
        with zipfile.ZipFile(toolchain.node_modules / "pyodide" / "python_stdlib.zip") as stdlib:
            members = [
                name for name in stdlib.namelist() if not name.startswith(_EXCLUDED_PREFIXES)
            ]
            stdlib.extractall(sources, members)
        shutil.copytree(kit, sources / "pysim" / "kit")
        shutil.copy(kit.with_name("__init__.py"), sources / "pysim")
        # Pyodide's `main` imports this and does nothing with it until the bridge starts.
        (sources / "_pyodide.py").touch()
        _compile_sources(toolchain, engines / "full", sources, compiled)

        report = json.loads((compiled / "report.json").read_text())
        (output_directory / "core.xz").write_bytes(
            _archive_files(compiled, report.pop("core_files"))
        )
        tables = [shutil.copy(table, compiled) for table in list_files(engines / "tables")]
        rest = [*report.pop("other_files"), *(Path(table).name for table in tables)]
        (output_directory / "rest.xz").write_bytes(_archive_files(compiled, rest))
        (output_directory / "modules.json").write_text(json.dumps(report))
        shutil.rmtree(sources)
        shutil.rmtree(compiled)

    tools = [
        Path(__file__),
        _BUNDLER_DIRECTORY / "compile_in_pyodide.py",
        _BUNDLER_DIRECTORY / "run_python.mjs",
    ]
    sources = [file for file in list_files(kit) if file.suffix == ".py"]
    return toolchain.run_cached_step("library", [*tools, engines / "stripped.xz", *sources], build)
