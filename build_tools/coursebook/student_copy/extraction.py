"""Extracts searchable text from a published file: markup, payloads, JSON and archives."""

import base64
import bz2
import contextlib
import gzip
import html
import io
import json
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator

from coursebook.core.site_layout import ASSET_DIRECTORY

BOUNDARY = "\x01"  # between two texts that are adjacent only in the markup
_MEDIA = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|ogg|wav|mov)$")
# These come from coursebook, the theme and `packages:`, and never from a page.
_RUNTIME = re.compile(
    rf"(?:^|/)(?:{re.escape(ASSET_DIRECTORY)}|assets/javascripts/(?:bundle\.|lunr/|workers/)"
    r"|assets/stylesheets/(?:main|palette)\.|start-classroom\.py$|coursebook-worker\.js$)"
)
_DECOMPRESSORS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b": gzip.decompress,
    b"BZh": bz2.decompress,
    b"\xfd7zXZ": lzma.decompress,
}
_ARCHIVE_ERRORS = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
)
_PAYLOAD = re.compile(r"""\sdata-(?:coursebook|moves)=["']?([A-Za-z0-9+/=]{8,})["']?""")
_TEXT_ATTRIBUTE = re.compile(r'\s(?:content|title|alt|value|aria-label|data-[\w-]+)="([^"]{12,})"')
_BLOCK_END = re.compile(r"</(?:p|li|h\d|t[dh]|d[td]|div|label|summary|title|text|button)>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SEARCH_INDEX_PREFIX = "document.currentScript.index="
_MAX_ARCHIVE_DEPTH = 8


def list_strings(value: object) -> list[str]:
    """Return all string values in the JSON `value`."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [text for item in value for text in list_strings(item)]
    return [value] if isinstance(value, str) else []


def strip_markup(text: str) -> str:
    """Return the text content of HTML or Markdown, followed by its textual attribute values.

    >>> strip_markup('<b title="a long tooltip">x</b> &lt; [y](z.md)').split()
    ['x', '<', '[y', '\\x01', 'a', 'long', 'tooltip']
    """
    attributes = dict.fromkeys(_TEXT_ATTRIBUTE.findall(text))
    text = _TAG.sub(" ", _BLOCK_END.sub(f" {BOUNDARY} ", text))
    text = re.sub(r"\]\([^()\s]*\)", " ", text)
    return html.unescape(f" {BOUNDARY} ".join([text, *attributes]))


def _read_members(content: bytes) -> dict[str, bytes] | None:
    """Return the files in an archive, or None if `content` is not a readable archive."""
    with contextlib.suppress(*_ARCHIVE_ERRORS):
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                return {name: archive.read(name) for name in archive.namelist()}
        if content[257:262] == b"ustar":
            with tarfile.open(fileobj=io.BytesIO(content)) as tar:
                streams = (
                    (member.name, tar.extractfile(member)) for member in tar if member.isfile()
                )
                return {name: stream.read() for name, stream in streams if stream}
        for signature, decompress in _DECOMPRESSORS.items():
            if content.startswith(signature):
                return {"": decompress(content)}
    return None


def is_searchable(path: str) -> bool:
    """Return whether the file at `path` can contain text from a page."""
    return not (_MEDIA.search(path) or _RUNTIME.search(path))


def unpack_file(path: str, content: bytes, depth: int = 0) -> Iterator[tuple[str, bytes]]:
    """Yield the file itself or, if it is an archive, its members as `path/member`."""
    members = _read_members(content) if depth < _MAX_ARCHIVE_DEPTH else None
    if members is None:
        yield path, content
    for name, member in (members or {}).items():
        yield from unpack_file(f"{path}/{name}".rstrip("/"), member, depth + 1)


def decode_text(content: bytes) -> str:
    is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = content.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n")


def extract_texts(content: bytes) -> list[str]:
    """Return the texts in one file, with payloads decompressed and JSON strings unescaped."""
    text = decode_text(content)
    with contextlib.suppress(ValueError, RecursionError):
        return list_strings(json.loads(text.removeprefix(_SEARCH_INDEX_PREFIX))) or [text]
    texts = [_PAYLOAD.sub("", text)]
    for payload in _PAYLOAD.findall(text):
        with contextlib.suppress(ValueError, zlib.error):
            texts += list_strings(json.loads(zlib.decompress(base64.b64decode(payload))))
    return texts
