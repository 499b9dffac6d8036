"""Removes from the wasm the code of modules that the core never imports, such as SQLite.

Each such function is overwritten with `unreachable` instructions of the same length, so no offset
changes and one memory snapshot is valid with or without the code. The deferred code is downloaded
with the rest of the standard library. If it is called earlier, Python traps, and
runtime/python-client.js restarts the engine with the code restored.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from coursebook.bundler.toolchain import BundlerError
from coursebook.bundler.wasm import CODE_SECTION, iter_sections, read_leb128, read_sized_range

# The linker keeps each C file's functions contiguous. A range starts at its first export and ends
# before its second.
DEFERRED_RANGES = [
    ("PyInit__ctypes", "PyInit__hmac"),  # _hmac has the hash that seeds `random` from a string
    ("PyInit__sqlite3", "PyInit__bisect"),  # compression, array, asyncio
    ("PyInit__lsprof", "PyInit__random"),  # pickle, queue
    ("PyInit__remote_debugging", "PyInit__struct"),
    ("PyInit__zoneinfo", "PyInit_math"),
    ("PyInit_cmath", "PyInit_binascii"),  # statistics, decimal
    ("PyInit__sha3", "PyInit_unicodedata"),  # XML, the CJK codecs
    ("PyInit_fcntl", "PyUnstable_AtExit"),  # sockets, CPython's tests of itself
    ("lzma_version_number", "adler32_z"),  # liblzma, SQLite, Zstandard, bzip2
    ("deflateInit_", "waitid"),  # zlib, except the checksums that binascii uses
]
BOUNDARY_EXPORTS = {name for export_range in DEFERRED_RANGES for name in export_range}
# The linker merged identical functions, so one may also serve a module outside its range. Such
# functions are short or have several entries in the function table, and are not removed.
_MIN_BODY_BYTES = 65
_END_OPCODE = b"\x0b"


def _list_function_bodies(wasm: bytes) -> list[slice]:
    count, offset = read_leb128(wasm, dict(iter_sections(wasm))[CODE_SECTION].start)
    bodies = []
    for _ in range(count):
        bodies.append(read_sized_range(wasm, offset))
        offset = bodies[-1].stop
    return bodies


def split_deferred_code(
    wasm: bytes, exports: Mapping[str, int], table: Sequence[int]
) -> tuple[bytes, dict[int, bytes]]:
    """Return `wasm` without the functions in `DEFERRED_RANGES`, and their bytes by file offset.

    The values of `exports` and `table` are indexes among the functions that the wasm defines, which
    exclude imported functions.
    """
    bodies, stripped, deferred = _list_function_bodies(wasm), bytearray(wasm), {}
    table_entry_counts = Counter(table)
    for start_export, end_export in DEFERRED_RANGES:
        range_bodies = bodies[exports[start_export] : exports[end_export]]
        if not range_bodies:
            raise BundlerError(f"Pyodide's export {start_export} does not precede {end_export}")
        deferred[range_bodies[0].start] = wasm[range_bodies[0].start : range_bodies[-1].stop]
        for index, body in enumerate(range_bodies, exports[start_export]):
            size = body.stop - body.start
            if size >= _MIN_BODY_BYTES and table_entry_counts[index] <= 1:
                # The first zero declares no local variables; the others are `unreachable`.
                stripped[body] = bytes(size - 1) + _END_OPCODE
    return bytes(stripped), deferred
