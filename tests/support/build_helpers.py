"""Runs `build` and `check` in the test process, which is much faster than a subprocess."""

import base64
import json
import re
import zipfile
import zlib

import pytest

from coursebook.cli.build import build_site
from coursebook.cli.check import check_book
from coursebook.core.diagnostics import BuildError
from tests.support.books import write_book


def build_strictly(directory, files):
    """Write `files`, build them in strict mode, and return the site directory."""
    return build_site(write_book(directory, files) / "mkdocs.yml", strict=True)


def collect_diagnostics(directory, files):
    """Return the messages and hints that `check` reports, keyed by "path:line"."""
    with pytest.raises(BuildError) as raised:
        check_book(write_book(directory, files) / "mkdocs.yml")
    diagnostics = {}
    for diagnostic in raised.value.diagnostics:
        location = f"{diagnostic.path}:{diagnostic.line}"
        diagnostics[location] = (
            f"{diagnostics.get(location, '')}{diagnostic.message}; {diagnostic.hint}"
        )
    return diagnostics


def read_page(site, path="index.html"):
    return (site / path).read_text("utf-8")


def read_article(site, path="index.html"):
    return re.search(r"(?s)<article.*</article>", read_page(site, path))[0]


def read_site_payload(site, path="index.html"):
    encoded = re.search(r'data-coursebook="([^"]*)"', read_page(site, path))[1]
    return json.loads(zlib.decompress(base64.b64decode(encoded)))


def make_config(**settings):
    """Return the text of a mkdocs.yml with `settings` as the plugin's options."""
    lines = "".join(f"      {key}: {json.dumps(value)}\n" for key, value in settings.items())
    return f"site_name: Test\ntheme: material\nplugins:\n  - search\n  - coursebook:\n{lines}"


def make_widget_module(name, result, preamble=""):
    """Return a module's source. The widget's `return` is on line 5 if `preamble` is one line."""
    return (
        f"from pysim.kit import *\n{preamble}\n@widget('Title')\n"
        f"def {name}(n=slider('N', 1, 5, start=3)):\n    return readout('Result', {result})\n"
    )


def make_widget_block(name, *options):
    return "\n".join(["```widget", f"use: {name}", *options, "```", ""])


def write_wheel(directory, name, files, requires=(), tag="py3-none-any"):
    directory.mkdir(parents=True, exist_ok=True)
    wheel, dist_info = directory / f"{name}-1.0-{tag}.whl", f"{name}-1.0.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
    files = files | {
        f"{dist_info}/METADATA": metadata
        + "".join(f"Requires-Dist: {requirement}\n" for requirement in requires),
        f"{dist_info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{dist_info}/RECORD": "",
    }
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return wheel
