"""The runtime's archive format: a one-line JSON index of paths and sizes, then the contents.

overrides/scripts/runtime/archive.js reads it.
"""

import json
import lzma
from collections.abc import Mapping


def create_archive(files: Mapping[str, bytes]) -> bytes:
    index = [[path, len(content)] for path, content in files.items()]
    return json.dumps(index, separators=(",", ":")).encode() + b"\n" + b"".join(files.values())


def compress_xz(content: bytes) -> bytes:
    """Compress `content` with xz, which the page decompresses: static hosts offer only gzip.

    The checksum is CRC32, the only one that the page's decoder supports.
    """
    # The decoder allocates the dictionary, so make it no larger than the content.
    dictionary_size = 1 << max(len(content).bit_length(), 12)
    options = {"preset": 9, "dict_size": dictionary_size, "pb": 0, "nice_len": 273}
    filters = [{"id": lzma.FILTER_LZMA2, **options}]
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=filters)
