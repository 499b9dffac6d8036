"""A file is published only if content for students uses it, directly or through other files."""

import json

import pytest

from tests.support.books import CONFIG
from tests.support.student_copies import TEACHERS_FRONT_MATTER, build_student_copy, find_canaries

REFERENCES = [
    '<img srcset="{} 2x">',
    '<img srcset="other.svg 1x,{} 2x">',
    "<picture><source srcset='other.svg 100w,\n{} 200w'></picture>",
    '<video><source src="{}"></video>',
    '<video poster="{}"></video>',
    '<OBJECT DATA = "{}"></OBJECT>',
    '<p style="background: url({})">a</p>',
    '<p style="background: url(&quot;{}&quot;)">a</p>',
    "<style>p {{ background: image-set('other.svg' 1x, '{}' 2x) }}</style>",
    '<style>@import "{}";</style>',
    "<style>@import url('{}');</style>",
]
NOTEBOOK = {"cells": [{"source": ["![a](img/cell.svg)\n", 'open("marks.csv")']}]}
# Each file is reachable from key.html, and frame/index.html refers back to it.
LINKED_FILES = {
    "key.html": '<img src="img/n.svg"><link href="css/key.css"><a href="key.ipynb">'
    '<iframe src="frame/"></iframe>',
    "frame/index.html": '<a href="../key.html"><script src="/frame/key.js"></script>',
    "frame/key.js": 'fetch("values.json")',
    "frame/values.json": "[]",
    "img/n.svg": '<svg><image xlink:href="inner%20image.svg#a"/></svg>',
    "img/inner image.svg": "<svg/>",
    "css/key.css": '@import "more.css";',
    "css/more.css": "p { background: url(../img/background.svg) }",
    "img/background.svg": "<svg/>",
    "key.ipynb": json.dumps(NOTEBOOK),
    "img/cell.svg": "<svg/>",
    "marks.csv": "a,b",
}


def test_every_kind_of_reference_decides_whether_file_is_published(tmp_path):
    files, public_page, teachers_page = {}, "# Home", TEACHERS_FRONT_MATTER + "# Key"
    for index, reference in enumerate(REFERENCES):
        files[f"docs/key{index}.svg"] = f"SECRET{index}"
        files[f"docs/shared{index}.svg"] = f"PUBLIC{index}"
        public_page += "\n\n" + reference.format(f"shared{index}.svg")
        teachers_page += f"\n\n![a](shared{index}.svg)\n\n" + reference.format(f"key{index}.svg")
    files |= {"docs/index.md": public_page, "docs/guide.md": teachers_page}
    expected = {f"PUBLIC{index}" for index in range(len(REFERENCES))}
    assert find_canaries(build_student_copy(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("public_text", "expected"),
    [
        ("", set()),
        ("[a](key.html)", set(LINKED_FILES)),
        ('<a href="frame/">a</a>', set(LINKED_FILES)),
        ("[a](key.ipynb)", {"key.ipynb", "img/cell.svg", "marks.csv"}),
    ],
)
def test_references_are_followed_transitively(tmp_path, public_text, expected):
    files = {f"docs/{path}": text for path, text in LINKED_FILES.items()}
    files["docs/index.md"] = f"# Home\n\n{public_text}\n\n??? solution\n    [b](key.html)\n"
    site = build_student_copy(tmp_path, files)
    assert {path for path in LINKED_FILES if (site / path).exists()} == expected


def test_references_from_teachers_directory_and_snippet_are_followed(tmp_path):
    files = {
        "mkdocs.yml": CONFIG + "markdown_extensions: [pymdownx.snippets]",
        "docs/index.md": '# Home\n\n??? solution\n    --8<-- "parts/key.md"\n',
        "parts/key.md": "![a](img/a.svg)",
        "docs/staff/.meta.yml": "audience: teachers",
        "docs/staff/key.html": '<img src="../img/b.svg">',
        "docs/img/a.svg": "SECRET1",
        "docs/img/b.svg": "SECRET2",
        "docs/img/unlinked.svg": "PUBLIC1",
    }
    assert find_canaries(build_student_copy(tmp_path, files)) == {"PUBLIC1"}
