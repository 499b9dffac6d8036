"""Removes the tables of the Chinese, Japanese and Korean codecs from the wasm.

They are not read until a codec such as Big5 is imported, and the codecs are outside the core. So
the tables are downloaded with the rest of the standard library, and written to their memory
addresses then.
"""

import struct
from collections.abc import Iterator

from coursebook.bundler.toolchain import BundlerError
from coursebook.bundler.wasm import (
    DATA_COUNT_SECTION,
    DATA_SECTION,
    HEADER_SIZE,
    encode_leb128,
    iter_sections,
    read_leb128,
)

_I32_CONST, _END = 0x41, 0x0B
# CPython's index of a table has one entry per lead byte: the row's address, and its first and last
# column.
_INDEX_ENTRY = struct.Struct("<IBBH")
# An array of increasing integers can resemble a short index.
_MIN_ROW_COUNT, _MIN_TABLE_BYTES = 20, 2000


def _build_memory_image(section: bytes) -> bytearray:
    """Return the initial linear memory that the data `section` describes."""
    image = bytearray()
    count, offset = read_leb128(section, 0)
    for _ in range(count):
        if section[offset : offset + 2] != bytes([0, _I32_CONST]):
            raise BundlerError("Pyodide's wasm has a data segment without a constant address")
        address, offset = read_leb128(section, offset + 2)
        size, offset = read_leb128(section, offset + 1)
        image += bytes(max(0, address + size - len(image)))
        image[address : address + size] = section[offset : offset + size]
        offset += size
    return image


def _find_codec_tables(image: bytearray) -> Iterator[tuple[int, int]]:
    """Yield the (start, end) addresses of each table in `image`.

    An index is recognised by its structure: each row starts where the previous row ends.
    """
    start = end = row_count = 0
    for address, first, last, padding in _INDEX_ENTRY.iter_unpack(image[: len(image) // 8 * 8]):
        if not address:  # a lead byte with no row
            continue
        is_row = first <= last and not padding and address < len(image)
        if not is_row or address != end:
            if row_count >= _MIN_ROW_COUNT and end - start >= _MIN_TABLE_BYTES:
                yield start, end
            start, row_count = address, 0
        end, row_count = (address + 2 * (last - first + 1), row_count + 1) if is_row else (0, 0)


def split_deferred_data(wasm: bytes) -> tuple[bytes, dict[int, bytes]]:
    """Return `wasm` with the codec tables zeroed, and the tables by memory address."""
    sections = [(section_id, wasm[byte_range]) for section_id, byte_range in iter_sections(wasm)]
    image = _build_memory_image(dict(sections)[DATA_SECTION])
    tables = {start: bytes(image[start:end]) for start, end in _find_codec_tables(image)}
    # The linker makes the tables contiguous, so a match elsewhere is a false positive.
    if not tables or max(tables) - min(tables) > sum(map(len, tables.values())):
        raise BundlerError("Pyodide's codec tables are missing or are not contiguous")
    for address, table in tables.items():
        image[address : address + len(table)] = bytes(len(table))
    # One segment compresses better than the thousands that skip each run of zeros.
    data = image.lstrip(b"\0")
    segment = bytes(
        [0, _I32_CONST, *encode_leb128(len(image) - len(data)), _END, *encode_leb128(len(data))]
    )
    replacements = {DATA_COUNT_SECTION: b"\1", DATA_SECTION: b"\1" + segment + data}
    bodies = [(section_id, replacements.get(section_id, body)) for section_id, body in sections]
    return wasm[:HEADER_SIZE] + b"".join(
        bytes([section_id]) + encode_leb128(len(body)) + body for section_id, body in bodies
    ), tables
