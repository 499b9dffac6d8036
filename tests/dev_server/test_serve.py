"""The preview's HTTP responses. tests/browser/test_live_reload.py tests it in a browser."""

import click
import pytest

from coursebook.cli.serve import serve_preview
from tests.support.books import write_book
from tests.support.build_helpers import make_config, make_widget_block, make_widget_module
from tests.support.dev_server import DevServerProcess

CONFIG = make_config(editions=[{"folder": "en"}, {"folder": "fr"}]) + "hooks: [hook.py]\n"
# It writes into docs/ in every build, which must not start another for ever.
HOOK = """
import time
from pathlib import Path

def on_pre_build(config):
    Path(config.config_file_path).with_name("docs").joinpath("made.txt").write_text(str(time.time()))
"""
WIDGET = make_widget_module("mine", "model.answer()", "import model")


def make_model_source(body):
    return f"def answer():\n    {body}\n"


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    files = {
        "mkdocs.yml": CONFIG,
        "hook.py": HOOK,
        "mine.py": WIDGET,
        "model.py": make_model_source("return 'first'"),
        "docs/en/index.md": "# Home\n\n" + make_widget_block("mine"),
        "docs/en/own.css": "old",
        "docs/fr/index.md": "# Accueil\n\n" + make_widget_block("mine"),
    }
    with DevServerProcess(write_book(tmp_path_factory.mktemp("book"), files)) as running:
        running.wait_for_text("first", "en/")
        yield running
    assert running.process.returncode == 0
    assert "Traceback" not in "".join(running.output_lines)


def test_save_rebuilds_once_without_stale_modules(preview):
    preview.save_file("docs/en/index.md", "# Home\n\nZebras $x^2$.\n\n" + make_widget_block("mine"))
    preview.wait_for_text("Zebras", "en/")
    preview.save_file(
        "model.py", make_model_source("return 'again'")
    )  # of the same size, in the same second
    preview.wait_for_text(">again<", "en/")
    assert ">again<" in preview.fetch_page("fr/")[1]
    preview.save_file("mine.py", WIDGET.replace("Result", "Outcome"))
    preview.wait_for_text("Outcome", "en/")
    preview.wait_for_text(
        "Zebras", "en/search/index.js"
    )  # so the book has been built whole, in peace
    for name in ("index.md", "model.py", "mine.py"):
        assert sum(name in line for line in preview.output_lines if line.startswith("Saved")) == 1
    assert "made.txt" not in "".join(preview.output_lines)
    assert preview.fetch_page("en/")[1].count("assets/coursebook/page.") == 1


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("model.py", make_model_source("return 1 / 0"), "model.py:2: ZeroDivisionError"),
        ("docs/en/index.md", make_widget_block("mien"), "docs/en/index.md:2: there is no widget"),
        ("mkdocs.yml", "site_name: a: b", "mkdocs.yml:1: this is not valid YAML"),
    ],
    ids=["model", "chapter", "settings"],
)
def test_error_appears_in_page_and_terminal_until_fixed(preview, path, text, expected):
    valid_source = (preview.directory / path).read_text("utf-8")
    preview.save_file(path, text)
    preview.wait_for_text(expected, "en/")
    preview.wait_until(lambda: expected in "".join(preview.output_lines))
    preview.save_file(
        "serve.log", expected
    )  # if it started a build, each build would start the next
    preview.save_file(path, valid_source)
    preview.wait_until(lambda: 'role="alert"' not in preview.fetch_page("en/")[1])
    assert 'data-widget="mine"' in preview.fetch_page("en/")[1]
    assert "serve.log" not in "".join(preview.output_lines)


def test_save_interrupts_infinite_loop(preview):
    started = preview.directory / "started.log"
    preview.save_file(
        "model.py", make_model_source(f"open({str(started)!r}, 'w')\n    while True: pass")
    )
    preview.wait_until(started.exists)
    preview.save_file("model.py", make_model_source("return 'freed'"))
    preview.wait_for_text(">freed<", "en/")
    assert "still running" not in "".join(preview.output_lines)


def test_preview_follows_added_changed_and_deleted_files(preview):
    preview.save_file("docs/en/own.css", "new")
    preview.wait_for_text("new", "en/own.css")
    preview.save_file("docs/en/more.md", "# More")
    preview.wait_for_text('href="more/"', "en/")
    assert preview.fetch_page("en/more")[0] == 200
    (preview.directory / "docs/en/more.md").unlink()
    preview.wait_until(lambda: preview.fetch_page("en/more/")[0] == 404)


def test_preview_serves_only_site_files_to_loopback_hosts(preview):
    assert preview.fetch_page("en/", Host="elsewhere.test")[0] == 403
    assert preview.fetch_page("%2e%2e/" * 9 + (preview.directory / "mine.py").as_posix())[0] == 404
    assert (
        preview.fetch_page("coursebook-worker.js")[0] == 404
    )  # it would show pages from before a save
    assert not (preview.directory / "site").exists()


def test_invalid_address_is_rejected_with_hint(preview):
    used_address = preview.url.split("/")[2]
    for address, expected in (
        ("0.0.0.0:0", "--lan"),
        ("8000", "HOST:PORT"),
        (used_address, "choose another"),
    ):
        with pytest.raises(click.ClickException, match=expected):
            serve_preview(preview.directory / "mkdocs.yml", address, False)
