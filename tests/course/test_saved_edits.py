"""Model edits that readers saved with a release must run against the current course."""

import importlib.abc
import importlib.machinery
import importlib.util
import json
import lzma
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from pysim.kit.execution.edited_models import render_edited_figure
from pysim.kit.execution.output import BufferedOutput
from tests.support.course import (
    ROOT,
    get_page_path,
    list_chapters_with_figures,
    load_figures,
    read_payload,
)
from tests.support.states import generate_random_states

# An exported work file of format version 1. It holds every editable file of every figure, as
# released in ac60b38. Never edit it: add another file at a later release.
SAVED_EDITS_FILE = Path(__file__).with_name("saved-edits-version-1.json.xz")
SAVED_PAGES = json.loads(lzma.decompress(SAVED_EDITS_FILE.read_bytes()))["pages"]
RANDOM_STATE_COUNT = 3


class EditedFileImporter(importlib.abc.MetaPathFinder, importlib.machinery.SourceFileLoader):
    """Imports `source` in place of the file at `path`."""

    def __init__(self, path, source):
        super().__init__(path.removesuffix(".py").replace("/", "."), str(ROOT / path))
        self.source = source

    def find_spec(self, name, path, target=None):
        return importlib.util.spec_from_loader(name, self) if name == self.name else None

    def get_code(self, name):
        return compile(self.source, self.path, "exec")


@contextmanager
def apply_edit(path, source):
    """Import the course's modules afresh inside the block, with one file recourse_figure."""
    importer = EditedFileImporter(path, source)
    with (
        mock.patch.dict(sys.modules),
        mock.patch.dict(vars(sys.modules["pysim"])),
        mock.patch.object(sys, "meta_path", [importer, *sys.meta_path]),
    ):
        for name in list(sys.modules):
            if name.startswith(("pysim.models", "pysim.widgets", "pysim.data")):
                del sys.modules[name]
        yield
        assert sys.modules[importer.name].__loader__ is importer


def get_figure_specs(site, chapter):
    groups = read_payload(get_page_path(site, "en", chapter))["groups"]
    return {spec["figure"]["id"]: spec for group in groups for spec in group["figures"]}


def render_figure(spec, state):
    request = {"figure": spec["figure"], "keys": spec["keys"], "state": state}
    return render_edited_figure(request, str(ROOT), BufferedOutput())


@pytest.mark.parametrize("page", SAVED_PAGES)
def test_version_1_edit_of_each_file_renders_its_figure(course_site, page):
    chapter = page.removesuffix(".md")
    specs = get_figure_specs(course_site, chapter)
    assert SAVED_PAGES[page]
    for entry_id, entry in SAVED_PAGES[page].items():
        figure_id, _, path = entry_id.partition("/")
        course_figure = load_figures("en", chapter)[figure_id]
        states = [{}, *generate_random_states(course_figure, RANDOM_STATE_COUNT)]
        with course_figure.use_language(), apply_edit(path, entry["code"]):
            for state in states:
                response = render_figure(specs[figure_id], state)
                assert "html" in response, (entry_id, state, response)


def test_render_fails_when_edit_lacks_imported_name(course_site):
    chapter = list_chapters_with_figures()[1]
    spec = next(iter(get_figure_specs(course_site, chapter).values()))
    with apply_edit(spec["figure"]["module"].replace(".", "/") + ".py", "unrelated = 1"):
        assert "html" not in render_figure(spec, {})
