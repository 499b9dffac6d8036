"""Builds student copies in this process, and reads everything that they publish."""

import base64
import contextlib
import re
import zlib

import pytest

from coursebook.cli.build import build_site
from coursebook.core.diagnostics import BuildError
from tests.support.books import write_book

TEACHERS_FRONT_MATTER = "---\naudience: teachers\n---\n"


def build_student_copy(directory, files):
    with contextlib.chdir(write_book(directory, files)):  # snippet paths are relative to it
        return build_site(directory / "mkdocs.yml", strict=True, for_students=True)


def get_student_diagnostics(directory, files):
    """Return the messages with which the student build fails, by "path:line"."""
    with pytest.raises(BuildError) as raised:
        build_student_copy(directory, files)
    return {
        f"{diagnostic.path}:{diagnostic.line}": diagnostic.message
        for diagnostic in raised.value.diagnostics
    }


def read_published_text(site):
    """Return all file names, file contents and decompressed payloads, except the runtime's."""
    files = [file for file in site.rglob("*") if file.is_file()]
    contents = [file.read_bytes() for file in files if file.parent.name != "coursebook"]
    content = b"\n".join([*contents, *(bytes(file.relative_to(site)) for file in files)])
    for payload in re.findall(rb'data-(?:coursebook|moves)="([^"]+)"', content):
        content += zlib.decompress(base64.b64decode(payload))
    return content.decode(errors="replace")


def find_canaries(site):
    """Return the words such as SECRET1 and PUBLIC2 that `site` publishes."""
    return set(re.findall(r"(?:SECRET|PUBLIC)\d+", read_published_text(site)))
