"""Every text file of a book is UTF-8, with or without a byte order mark."""

import io

NOT_UTF8 = "this file is not UTF-8"
SAVE_AS_UTF8 = "save it again with the encoding UTF-8, in place of Big5, GBK, ANSI or UTF-16"


def find_non_utf8_line(content: bytes) -> int:
    """Return the number of the first line that is not UTF-8, or 0 if there is none.

    >>> [find_non_utf8_line("a\\n記".encode(name)) for name in ("utf-8-sig", "big5", "utf-16-le")]
    [0, 2, 1]
    """
    if b"\0" in content:  # Latin letters in UTF-16 are valid UTF-8, with a NUL after each
        return 1
    try:
        content.decode()
    except UnicodeDecodeError as error:
        return content.count(b"\n", 0, error.start) + 1
    return 0


def decode_text(content: bytes) -> str:
    """Decode UTF-8, remove a byte order mark and normalize the line endings.

    >>> decode_text(b"\\xef\\xbb\\xbfa\\r\\nb\\rc")
    'a\\nb\\nc'
    """
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
