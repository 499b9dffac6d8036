"""How `build` and `offline` publish their output."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from coursebook.cli import staging
from coursebook.cli.build import build_site
from coursebook.cli.offline import build_offline_zip
from tests.support.books import CONFIG, write_book


@pytest.mark.parametrize("plugins", ["[search, coursebook]", "[search]"])
def test_build_preserves_files_added_after_mkdocs_build(tmp_path, plugins):
    config = CONFIG.replace("[search, coursebook]", plugins)
    write_book(tmp_path, {"mkdocs.yml": config, "docs/index.md": "# a", "docs/old.md": "# b"})
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tmp_path, check=True)
    added = ["site/slides/week 1.pdf", "site/extra.html", "site/assets/images/photo.png"]
    write_book(tmp_path, dict.fromkeys(added, "added"))
    (tmp_path / "docs/old.md").unlink()
    for _index in range(2):
        site = build_site(tmp_path / "mkdocs.yml")
    assert [(tmp_path / path).read_text() for path in added] == ["added"] * 3
    assert not (site / "old").exists()
    assert not (site / "search/search_index.json").exists()


def test_zip_directory_name_keeps_combining_marks(tmp_path):
    files = {"mkdocs.yml": CONFIG.replace("Test", "हिन्दी"), "docs/index.md": "# a"}
    build_offline_zip(write_book(tmp_path, files) / "mkdocs.yml", tmp_path / "book.zip")
    with zipfile.ZipFile(tmp_path / "book.zip") as archive:
        assert {name.partition("/")[0] for name in archive.namelist()} == {"हिन्दी"}


def test_zip_directory_name_avoids_windows_reserved_name(tmp_path):
    files = {"mkdocs.yml": CONFIG.replace("Test", "Con"), "docs/index.md": "# a"}
    build_offline_zip(write_book(tmp_path, files) / "mkdocs.yml", tmp_path / "book.zip")
    with zipfile.ZipFile(tmp_path / "book.zip") as archive:
        assert {name.partition("/")[0] for name in archive.namelist()} == {"con-book"}


@pytest.mark.parametrize(("failure_count", "is_renamed"), [(3, True), (100, False)])
def test_rename_retries_while_directory_is_locked(tmp_path, monkeypatch, failure_count, is_renamed):
    failures = [PermissionError("locked")] * failure_count

    def rename_unless_locked(source, target):
        if failures:
            raise failures.pop()
        os.replace(source, target)  # noqa: PTH105

    monkeypatch.setattr(Path, "rename", rename_unless_locked)
    monkeypatch.setattr(staging, "RETRY_DELAYS_SECONDS", (0,) * 6)
    (tmp_path / "new").mkdir()
    if is_renamed:
        staging.rename_with_retry(tmp_path / "new", tmp_path / "site")
    else:
        with pytest.raises(PermissionError):
            staging.rename_with_retry(tmp_path / "new", tmp_path / "site")
    assert (tmp_path / "site").exists() == is_renamed


def test_staging_directory_has_default_permissions(tmp_path):
    (tmp_path / "reference").mkdir()
    with staging.create_staging_directory(tmp_path) as directory:
        assert directory.stat().st_mode == (tmp_path / "reference").stat().st_mode
    assert not directory.exists()
