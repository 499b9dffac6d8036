"""MkDocs's own settings mean in a book with editions what MkDocs's manual says that they mean."""

import re

import pytest

from tests.support.build_helpers import (
    build_strictly,
    collect_diagnostics,
    make_widget_block,
    make_widget_module,
    read_page,
)

CONFIG = """
site_name: Test
repo_url: https://github.com/a/b
theme: {name: material, logo: logo.svg, favicon: logo.svg}
extra_css: [shared.css, own.css, ../shared.css]
extra_javascript: [shared.js, {path: shared.js, defer: true}]
exclude_docs: |
  /en/answers.md
  /notes.md
  *.csv
  !data/public.csv
  !en/data/english.csv
draft_docs: en/later/
plugins: [{coursebook: {editions: [{folder: en}, {folder: fr}]%s}}]
"""
FILES = {
    f"docs/{path}": ""
    for path in [
        *("logo.svg", "shared.css", "shared.js", "en/own.css", "fr/index.md"),
        *(f"en/data/{name}.csv" for name in ("public", "english", "marks")),
        *(f"en/{name}.md" for name in ("index", "lent", "answers", "notes", "later/one")),
    ]
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_strictly(tmp_path_factory.mktemp("book"), FILES | {"mkdocs.yml": CONFIG % ""})


def test_edition_links_to_shared_assets(site):
    urls = re.findall(
        r'"([^"]*(?:shared\.\w+|own\.css|logo\.svg))"', read_page(site, "fr/index.html")
    )
    assert set(urls) == {"../logo.svg", "../shared.css", "../shared.js", "own.css"}


def test_editions_omit_excluded_and_draft_pages(site):
    pages = {file.parent.relative_to(site).as_posix() for file in site.glob("*/**/index.html")}
    assert pages == {"en", "fr", "en/lent", "fr/lent"}


def test_negated_pattern_matches_from_docs_or_edition(site):
    assert {file.stem for file in site.glob("en/data/*")} == {"public", "english"}


def test_edition_accepts_data_url_as_logo(tmp_path):
    data_url = "data:," + "a" * 300
    config = CONFIG.replace("logo: logo.svg", f"logo: '{data_url}'") % ""
    assert data_url in read_page(
        build_strictly(tmp_path, FILES | {"mkdocs.yml": config}), "fr/index.html"
    )


def test_missing_translated_data_file_is_reported(tmp_path):
    module = make_widget_module(
        "greet", "WORDS.text()", 'WORDS = DataFile(__file__, "a.{language}.txt")'
    )
    files = {"mkdocs.yml": CONFIG % "", "greet.py": module, "a.en.txt": "Hello"}
    files |= {f"docs/{folder}/index.md": make_widget_block("greet") for folder in ("en", "fr")}
    message = collect_diagnostics(tmp_path, FILES | files)["greet.py:5"]
    assert message == 'there is no file "a.fr.txt"; make it, as the fr version of a.en.txt'


@pytest.mark.parametrize(
    ("config", "folder"),
    [
        (CONFIG % ", edit_links: true", "edit/main/docs"),
        (CONFIG % "" + "edit_uri: blob/v2/docs/", "blob/v2/docs"),
        (CONFIG % "" + "edit_uri_template: 'blob/v3/docs/{path}'", "blob/v3/docs"),
    ],
    ids=["edit_links", "edit_uri", "edit_uri_template"],
)
def test_edit_link_targets_source_file(tmp_path, config, folder):
    site = build_strictly(tmp_path, FILES | {"mkdocs.yml": config})
    for path, source in (("fr/index.html", "fr/index.md"), ("fr/lent/index.html", "en/lent.md")):
        assert f'"https://github.com/a/b/{folder}/{source}"' in read_page(site, path)
