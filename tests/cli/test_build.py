"""`build` preserves the author's files, and renders only the figures that changed."""

import shutil
from pathlib import Path

import pytest

from coursebook.cli.build import build_site
from coursebook.core.diagnostics import BuildError
from coursebook.executor import cache
from coursebook.executor.client import ExecutorClient
from tests.support.books import CONFIG, SQUARE, write_book
from tests.support.build_helpers import (
    build_strictly,
    make_widget_block,
    make_widget_module,
    read_article,
    read_site_payload,
)


def read_files(directory):
    files = (file for file in directory.rglob("*") if file.is_file() and ".cache" not in file.parts)
    return {file: file.read_bytes() for file in files}


@pytest.mark.parametrize("target", [".", "..", "docs", "docs/out", "work", "work/notes.txt"])
def test_build_rejects_directory_with_other_files(tmp_path, target):
    book = write_book(tmp_path / "book", {"docs/index.md": "# a", "work/notes.txt": "mine"})
    before = read_files(tmp_path)
    with pytest.raises(BuildError, match=r"(?s)mkdocs.yml:1: .*with -d"):
        build_site(book / "mkdocs.yml", book / target)
    assert read_files(tmp_path) == before


def test_failed_or_interrupted_build_preserves_site(tmp_path, monkeypatch):
    site = build_strictly(tmp_path, {"docs/index.md": "# a"})
    before = read_files(site)
    with pytest.raises(BuildError):
        build_strictly(tmp_path, {"docs/index.md": make_widget_block("none")})
    hook = "def on_post_page(*_, **__):\n    raise KeyboardInterrupt"
    with pytest.raises(KeyboardInterrupt):
        build_strictly(tmp_path, {"mkdocs.yml": CONFIG + "hooks: [stop.py]", "stop.py": hook})

    def interrupt_rename(path, target, interrupt_rename=Path.rename):
        if path.name == "new":
            raise KeyboardInterrupt
        return interrupt_rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupt_rename)
    with pytest.raises(KeyboardInterrupt):
        build_strictly(tmp_path, {"docs/index.md": "# b"})
    assert read_files(site) == before
    assert not list(tmp_path.glob(".coursebook-*"))


def test_build_preserves_added_files_and_removes_old_pages(tmp_path):
    site = build_strictly(tmp_path, {"docs/index.md": "# a", "docs/old.md": "# b"})
    added = [".git/HEAD", "CNAME", "slides/week 1.pdf"]
    for path in added:
        (site / path).parent.mkdir(exist_ok=True)
        (site / path).write_text("mine")
    (tmp_path / "docs/old.md").unlink()
    for _index in range(2):
        build_strictly(tmp_path, {})
    assert [(site / path).read_text() for path in added] == ["mine"] * 3
    assert not (site / "old").exists()


def test_broken_link_fails_only_strict_build(tmp_path, caplog):
    config = write_book(tmp_path, {"docs/index.md": "[a](none.md)"}) / "mkdocs.yml"
    build_site(config)
    assert 'docs/index.md:1: warning: there is no file "none.md"' in caplog.text
    with pytest.raises(BuildError, match=r"docs/index.md:1: there is no file"):
        build_site(config, strict=True)


def test_figure_is_rendered_again_only_when_inputs_change(tmp_path, monkeypatch):
    reading = "from model import FACTOR; TEXT = open('data/n.txt').read()"
    files = {
        "mine.py": make_widget_module("mine", "FACTOR * int(TEXT)", reading),
        "model.py": "FACTOR = 2",
        "data/n.txt": "11",
        "data/private.txt": "",
        "docs/index.md": make_widget_block("mine") + SQUARE,
    }
    site = build_strictly(tmp_path / "a", files)
    payload_files = read_site_payload(site)["dependencies"]["install"]["files"]
    assert payload_files["data/n.txt"] == "11"
    assert "data/private.txt" not in payload_files
    with monkeypatch.context() as patched:
        patched.delattr(ExecutorClient, "_send_request")
        build_strictly(tmp_path / "a", {"docs/index.md": "New prose.\n\n" + files["docs/index.md"]})
    assert ">22<" in read_article(site)
    copy = shutil.copytree(tmp_path / "a", tmp_path / "copy")
    assert ">33<" in read_article(build_strictly(copy, {"model.py": "FACTOR = 3"}))
    assert ">24<" in read_article(build_strictly(tmp_path / "a", {"data/n.txt": "12"}))


def test_cache_prunes_unused_responses_above_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_UNUSED_RESPONSES", 1)
    build_strictly(
        tmp_path, {"docs/index.md": "".join(SQUARE.replace("20", f"2{n}") for n in range(4))}
    )
    build_strictly(tmp_path, {"docs/index.md": SQUARE.replace("20", "9")})
    assert len(list(tmp_path.glob(".cache/coursebook/answers/*"))) == 2


def test_book_module_shadows_installed_module(tmp_path):
    files = {
        "markdown.py": make_widget_module("mine", "n * 5"),
        "docs/index.md": make_widget_block("mine"),
    }
    assert ">15<" in read_article(build_strictly(tmp_path, files))
