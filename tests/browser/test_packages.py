"""A book's `packages:`, hosted and on file://. pip downloads the compiled one from its index."""

import shutil

import pytest

from coursebook.cli.offline import build_offline_zip
from coursebook.packages import pip
from tests.support.build_helpers import (
    build_strictly,
    make_config,
    make_widget_block,
    make_widget_module,
    write_wheel,
)
from tests.support.fault_injection import wait_for_mark
from tests.support.static_host import StaticHost

# An in-tree build backend, so that building this project downloads nothing.
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
BACKEND = """
import shutil

def build_wheel(directory, *_, **__):
    shutil.copy("tripler-1.0-py3-none-any.whl", directory)
    return "tripler-1.0-py3-none-any.whl"
"""
COMPILED_EXPRESSION = "SchemaValidator({'type': 'int'}).validate_python(f'{n}00') + 1"
CELL = (
    '```python mode="run" id="cell"\nimport sys, tripler\nprint(sys.platform, tripler.FACTOR)\n```'
)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    directory = tmp_path_factory.mktemp("book")
    words_files = {
        "words/__init__.py": "from importlib.resources import files\nimport tripler\n"
        "def format_triple(n):\n"
        "    return f\"{(files('words') / 'word.txt').read_text()} {n * tripler.FACTOR}\"",
        "words/word.txt": "Thrice",
    }
    write_wheel(directory / "wheels", "words", words_files, requires=["tripler"])
    write_wheel(directory / "wheels", "unused", {"unused.py": ""})
    write_wheel(directory / "project", "tripler", {"tripler.py": "FACTOR = 3"})
    wheels = [f"wheels/{name}-1.0-py3-none-any.whl" for name in ("words", "unused")]
    files = {
        "mkdocs.yml": make_config(packages=[*wheels, "./project", "pydantic-core==2.50.5"]),
        "project/pyproject.toml": PYPROJECT,
        "project/backend.py": BACKEND,
        "a.py": make_widget_module("plain", "n * int(TEXT)", "TEXT = open('data/n.txt').read()"),
        "data/n.txt": "7",
        "b.py": make_widget_module("pure", "words.format_triple(n)", "import words"),
        "c.py": make_widget_module(
            "compiled", COMPILED_EXPRESSION, "from pydantic_core import SchemaValidator"
        ),
        "docs/index.md": make_widget_block("plain"),
        "docs/pure.md": make_widget_block("pure"),
        "docs/compiled.md": make_widget_block("compiled"),
        "docs/cell.md": CELL,
    }
    build_strictly(directory, files)
    return directory


def render_figure(page_driver, url, figure_id):
    page_driver.open_page(url)
    page_driver.fill_control(f"#{figure_id} [name=n]", 4)
    assert page_driver.get_status(figure_id) == "live", page_driver.get_notice(figure_id)
    return page_driver.get_output(figure_id).removeprefix("Result ")


def test_page_downloads_only_packages_that_it_imports(book, page_driver):
    with StaticHost(book / "site") as host:

        def pop_requested_archives():
            names = {path.split("/")[-1].split(".")[0] for path in host.requests if ".bin" in path}
            host.requests.clear()
            return names - {"core", "engine"}

        assert render_figure(page_driver, host.url, "plain") == "28"
        assert pop_requested_archives() == set()
        assert render_figure(page_driver, host.url + "pure/", "pure") == "Thrice 12"
        assert pop_requested_archives() == {"rest", "cold", "words", "tripler"}
        assert render_figure(page_driver, host.url + "compiled/", "compiled") == "401"
        assert pop_requested_archives() - {"rest"} == {
            "engine-stock",
            "pydantic-core",
            "typing-extensions",
        }
        # Load the page again, from the cached snapshot.
        wait_for_mark(page_driver, "python-stored")
        assert render_figure(page_driver, host.url + "compiled/", "compiled") == "401"
    assert page_driver.get_console_errors() == []
    assert not list(book.glob("site/**/unused.*"))


def test_packages_work_on_file_url_and_rebuild_needs_no_pip(
    book, page_driver, tmp_path, monkeypatch
):
    monkeypatch.delattr(pip, "run_command")
    build_offline_zip(book / "mkdocs.yml", tmp_path / "book.zip")
    shutil.unpack_archive(tmp_path / "book.zip", tmp_path)
    url = (tmp_path / "test").as_uri()
    assert render_figure(page_driver, f"{url}/pure.html", "pure") == "Thrice 12"
    assert render_figure(page_driver, f"{url}/compiled.html", "compiled") == "401"
    page_driver.open_page(f"{url}/cell.html")
    page_driver.click("#cell button[name=run]")
    page_driver.wait_until(lambda: "emscripten 3" in page_driver.get_output("cell"))
