"""`coursebook new`. tests/browser/test_wheel.py takes its book all the way to a browser."""

import json
import subprocess
import sys

import pytest

from coursebook.cli.check import check_book
from coursebook.cli.new import create_book, get_requirement
from coursebook.core.diagnostics import BuildError


def test_new_book_passes_check_and_its_tests(tmp_path, caplog):
    book = tmp_path / "我的 书 #1"
    create_book(book)
    assert check_book(book / "mkdocs.yml") == 2
    assert not caplog.text
    assert 'site_name: "我的 书 #1"' in (book / "mkdocs.yml").read_text("utf-8")
    assert (book / ".github/workflows/pages.yml").is_file()
    result = subprocess.run([sys.executable, "-m", "pytest"], cwd=book, capture_output=True)
    assert b"3 passed" in result.stdout


def test_create_book_never_overwrites_files(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert "README.md was there already" in create_book(tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"
    (tmp_path / "mkdocs.yml").unlink()
    (tmp_path / "docs/index.md").write_text("mine")
    with pytest.raises(BuildError, match=r"docs/index.md:1: this file is there already"):
        create_book(tmp_path)
    assert (tmp_path / "docs/index.md").read_text() == "mine"
    assert not (tmp_path / "mkdocs.yml").exists()


def test_requirement_matches_installation_source(tmp_path):
    def run_git(command):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(
            ["git", *identity, *command.split()], cwd=tmp_path, text=True
        )

    def get_requirement_for_url(url, **kind):
        return get_requirement(json.dumps({"url": url, **kind}))

    wheel = "https://example.org/coursebook-1-py3-none-any.whl"
    assert get_requirement_for_url(wheel, archive_info={}) == (f"coursebook @ {wheel}", True)
    assert get_requirement(None) == ("coursebook @ git+https://HOST/OWNER/coursebook.git", False)
    for command in ("init -q", "commit --allow-empty -m a", "remote add origin git@github.com:a/b"):
        run_git(command)
    assert get_requirement_for_url(tmp_path.as_uri(), dir_info={}) == (
        f"coursebook @ {tmp_path.as_uri()}",
        False,
    )
    run_git("update-ref refs/remotes/origin/main HEAD")  # as a push does
    published = f"coursebook @ git+https://github.com/a/b@{run_git('rev-parse HEAD').strip()}"
    assert get_requirement_for_url(tmp_path.as_uri(), dir_info={}) == (published, True)
