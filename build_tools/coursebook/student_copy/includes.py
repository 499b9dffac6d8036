"""Finds the files that snippets and macros include in a Markdown text."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from coursebook.student_copy.audience import read_text_or_empty

_INLINE_INCLUDE = re.compile(
    r"""(?:(?<![;-])-+8<-+|\{%-?\s*include(?:-markdown)?)\s+["']([^"'\n]+)["']"""
)
_BLOCK_INCLUDE = re.compile(r"(?ms)^[\s>]*-+8<-+[ \t]*$(.*?)^[\s>]*-+8<-+[ \t]*$")


def _parse_included_names(text: str) -> Iterator[str]:
    block_lines = (line for block in _BLOCK_INCLUDE.findall(text) for line in block.split("\n"))
    for name in (*_INLINE_INCLUDE.findall(text), *block_lines):
        yield name.strip(" \t>").partition(":")[0]  # without a section name or a line range


def find_included_files(text: str, directories: list[Path]) -> dict[Path, str]:
    """Return the text of each file in `directories` that `text` includes, transitively."""
    files: dict[Path, str] = {}
    pending = [text]
    while pending:
        for name in _parse_included_names(pending.pop()):
            for file in (Path(os.path.normpath(directory / name)) for directory in directories):
                if file not in files and os.path.isfile(file):  # noqa: PTH113 (never raises)
                    files[file] = read_text_or_empty(file)
                    pending.append(files[file])
    return files
