"""Builds output beside its destination, so that a rename can publish it."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

RETRY_DELAYS_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)


@contextmanager
def create_staging_directory(parent: Path) -> Iterator[Path]:
    """Yield a temporary directory in `parent` that has default permissions.

    `tempfile` restricts a directory to its owner. On Windows, files inherit that ACL and keep it
    when they are moved, so neither a web server nor another account could read the output.
    """
    directory = parent / f".coursebook-{secrets.token_hex(6)}"
    directory.mkdir(parents=True)
    try:
        yield directory
    finally:
        shutil.rmtree(directory, ignore_errors=True)


def rename_with_retry(source: Path, target: Path) -> None:
    """Rename `source`. Retry, because Windows fails while a virus scanner has a file open."""
    move = source.rename if source.is_dir() else source.replace
    for delay in RETRY_DELAYS_SECONDS:
        try:
            move(target)
        except PermissionError:
            time.sleep(delay)
        else:
            return
    move(target)
