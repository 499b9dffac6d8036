"""Minimal support for WebAssembly's binary format: sections and LEB128 integers."""

from collections.abc import Iterator

CODE_SECTION, DATA_SECTION, DATA_COUNT_SECTION = 10, 11, 12
HEADER_SIZE = 8  # the magic number and the version


def read_leb128(content: bytes, offset: int) -> tuple[int, int]:
    """Return the unsigned LEB128 integer at `offset`, and the offset after it."""
    number = shift = 0
    while True:
        number |= (content[offset] & 0x7F) << shift
        offset, shift = offset + 1, shift + 7
        if content[offset - 1] < 0x80:
            return number, offset


def encode_leb128(value: int) -> bytes:
    """Encode `value` as five bytes of LEB128, which decode the same signed and unsigned."""
    return bytes(value >> shift & 0x7F | 0x80 for shift in (0, 7, 14, 21)) + bytes([value >> 28])


def read_sized_range(wasm: bytes, offset: int) -> slice:
    """Return the byte range of a section, name or function whose size prefix is at `offset`."""
    size, start = read_leb128(wasm, offset)
    return slice(start, start + size)


def iter_sections(wasm: bytes) -> Iterator[tuple[int, slice]]:
    """Yield the id and the content's byte range of each section."""
    offset = HEADER_SIZE
    while offset < len(wasm):
        content = read_sized_range(wasm, offset + 1)
        yield wasm[offset], content
        offset = content.stop
