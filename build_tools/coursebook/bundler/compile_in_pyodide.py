"""Runs in Pyodide: compiles its library into /out, and reports which modules form the core."""

import sys

LIBRARY = "/lib/python3.14"
# A widget that imports only these starts without the rest of the library.
CORE_MODULES = """
pysim.kit.worker.dispatch bisect collections.abc contextlib dataclasses enum functools heapq
math operator random re string typing unicodedata __future__ annotationlib encodings.ascii
encodings.latin_1 encodings.utf_8_sig struct
itertools json pysim.kit.csv_reader
"""


def main() -> None:
    for name in CORE_MODULES.split():
        __import__(name)
    specs = {name: getattr(module, "__spec__", None) for name, module in sys.modules.items()}
    core_sources = {spec.origin for spec in specs.values() if spec}

    # Imported only now, to stay out of the core.
    import json
    import py_compile
    from pathlib import Path

    files: dict[bool, list[str]] = {True: [], False: []}
    modules = set(sys.builtin_module_names) | set(specs)
    for source in sorted(Path(LIBRARY).rglob("*.py")):
        path = source.relative_to(LIBRARY).as_posix()
        py_compile.compile(
            str(source),
            f"/out/{path}c",
            dfile=path,
            doraise=True,
            optimize=2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        files[str(source) in core_sources].append(path + "c")
        modules.add(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    report = {
        "core_files": files[True],
        "other_files": files[False],
        "core": sorted(specs),
        "all": sorted(modules),
    }
    Path("/out/report.json").write_text(json.dumps(report))


if __name__ == "__main__":
    main()
