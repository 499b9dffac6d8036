"""Errors in mkdocs.yml and the files that it references, and adding the plugin to a site."""

import re
import subprocess
import tomllib

import pytest
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config

from coursebook.cli.build import build_site
from coursebook.cli.check import check_book
from coursebook.core.diagnostics import BuildError
from tests.support.books import CONFIG, SQUARE, write_book
from tests.support.build_helpers import (
    build_strictly,
    collect_diagnostics,
    make_config,
    read_article,
    read_page,
)
from tests.support.course import ROOT

HEAD = "site_name: Test\ntheme: material\n"
INVALID_CONFIGS = {
    "empty": ("", 1, "site_name"),
    "a list": ("- a\n", 1, "key-value"),
    "a number": ("5\n", 1, ""),
    "a colon": ("theme: material\nsite_name: Week 2: Tokens\n", 2, "not valid YAML"),
    "a tab": ("site_name: a\ntheme:\n\tname: material\n", 3, "indent with spaces"),
    "a no-break space": (HEAD + "plugins:\xa0[coursebook]\nnav: []\n", 3, "no-break space"),
    "a bracket": (HEAD + "plugins: [coursebook\nnav: []\n", 3, "not valid YAML"),
    "big5": ("theme: material\nsite_name: 記憶\n".encode("big5"), 2, "not UTF-8"),
    "utf-16": (CONFIG.encode("utf-16"), 1, "not UTF-8"),
    "a year as a name": ("theme: material\nsite_name: 2026\n", 2, '"quotes"'),
    "no plugin": (HEAD + "plugins: [search]\n", 3, 'add "coursebook"'),
    "a misspelt plugin": (HEAD + "plugins:\n  - corsebook\n", 4, 'did you mean "coursebook"?'),
    "another theme": ("site_name: a\nplugins: [coursebook]\ntheme: mkdocs\n", 3, "Material"),
    "no such theme": ("site_name: a\ntheme: matrial\n", 2, "matrial"),
    "no language": (CONFIG.replace("al}", "al, language: fre}"), 2, 'did you mean "fr"?'),
    "no docs": (CONFIG + "docs_dir: none\n", 4, "none"),
    "no extension": (CONFIG + "markdown_extensions:\n  - none\n", 5, "none"),
    "a misspelt setting": (CONFIG + "site_ulr: a\n", 4, 'did you mean "site_url"?'),
    "the same, if strict": (CONFIG + "site_ulr: a\nstrict: true", 4, 'did you mean "site_url"?'),
    "nav": (CONFIG + "nav:\n  - index.md\n  - indx.md\n", 6, 'did you mean "index.md"?'),
    "our setting": (make_config(pakages=[]), 6, 'did you mean "packages"?'),
    "its type": (make_config(packages="numpy"), 6, "list"),
    "an edition": (make_config(editions=[{"folder": "fr"}]), 6, 'no directory "fr"'),
    "an edition with no folder": (make_config(editions=[{"name": "a"}]), 6, "folder"),
    "a companion alone": (make_config(companions=[{"folder": "a"}]), 6, "editions:"),
    "a wheel": (make_config(packages=["none.whl"]), 6, "neither a wheel nor a directory"),
}


@pytest.mark.parametrize(
    ("config", "line", "expected"), INVALID_CONFIGS.values(), ids=INVALID_CONFIGS
)
def test_invalid_setting_is_reported_at_its_line(tmp_path, config, line, expected):
    diagnostics = collect_diagnostics(tmp_path, {"mkdocs.yml": config, "docs/index.md": "# a"})
    assert list(diagnostics) == [f"mkdocs.yml:{line}"]
    assert expected in diagnostics[f"mkdocs.yml:{line}"]


def test_missing_config_file_suggests_new_command(tmp_path):
    with pytest.raises(BuildError, match=r"(?s)mkdocs.yml:1: .*coursebook new"):
        check_book(tmp_path / "mkdocs.yml")


@pytest.mark.parametrize(
    ("setting", "path", "text", "location"),
    [
        ("hooks: [hook.py]", "hook.py", "def on_nav(*_, **__):\n    1 / 0\n", "hook.py:2"),
        ("theme: {name: material, custom_dir: my}", "my/main.html", "\n{% if %}", "my/main.html:2"),
        ("INHERIT: base.yml", "base.yml", "a: b\nc: d: e\n", "base.yml:2"),
        (
            "markdown_extensions: [pymdownx.snippets: {check_paths: true}]",
            "docs/index.md",
            '--8<-- "none.md"',
            "docs/index.md:1",
        ),
    ],
    ids=["hook", "template", "inherited", "extension"],
)
def test_error_in_author_file_reports_its_location(tmp_path, setting, path, text, location):
    files = {"mkdocs.yml": f"{CONFIG}{setting}\n", "docs/index.md": "# a"} | {path: text}
    assert list(collect_diagnostics(tmp_path, files)) == [location]


EXISTING_SITE = {
    "mkdocs.yml": """
        site_name: Old
        theme:
          name: material
          custom_dir: overrides
          font: false
          palette: {primary: teal}
          features: [navigation.tabs]
        extra_css: [own.css]
        extra_javascript: [own.js]
        markdown_extensions:
          - admonition
          - toc: {permalink: true}
          - pymdownx.tabbed: {alternate_style: true}
          - pymdownx.extra:
              pymdownx.superfences:
                custom_fences: [{name: diagram, class: diagram}]
        plugins: [search]
    """,
    "overrides/main.html": '{% extends "base.html" %}{% block announce %}Own news{% endblock %}',
    "docs/own.css": "",
    "docs/own.js": "",
    "docs/own.js.map": "{}",
    "docs/index.md": """
        # Café

        ```diagram
        a -> b
        ```

        ```mermaid
        graph
        ```

        === "One"

            ```python title="a.py" hl_lines="1"
            x = 1
            ```

        !!! note
            A [link](other.md#part), a [dead one](none.md) and a note[^1].

        [^1]: Here.
    """,
    "docs/other.md": "## Part",
}


def test_plugin_preserves_existing_site_settings(tmp_path):
    config, site = write_book(tmp_path, EXISTING_SITE) / "mkdocs.yml", tmp_path / "site"
    mkdocs_build(load_config(str(config)))
    before, text = read_page(site), read_article(site)
    config.write_text(config.read_text().replace("[search]", "[search, coursebook]"))
    write_book(tmp_path, {"mkdocs.yml": config.read_text(), "docs/other.md": "## Part\n" + SQUARE})
    after = read_page(build_site(config))

    # The home page of a book with blocks gains two hidden elements, for its Import button.
    hidden_element = r"<div data-(?:book-index|coursebook)=[^>]* hidden></div>"
    assert re.subn(hidden_element, "", read_article(site)) == (text, 2)
    for part in ("Own news", 'primary="teal"', '["navigation.tabs"]', "own.css", "own.js"):
        assert part in after
    assert set(re.findall(r"//[\w.-]+\.\w+", after)) <= set(re.findall(r"//[\w.-]+\.\w+", before))
    assert (site / "own.js.map").exists()
    assert 'data-widget="square"' in read_page(site, "other/index.html")


def test_extra_javascript_disables_instant_navigation(tmp_path):
    files = {
        "mkdocs.yml": CONFIG + "extra_javascript: [a.js]",
        "docs/a.js": "",
        "docs/index.md": "",
    }
    assert "navigation.instant" not in read_page(build_strictly(tmp_path, files))


def test_edit_links_use_git_remote(tmp_path):
    editions = make_config(edit_links=True, editions=[{"folder": "en"}])
    files = {"mkdocs.yml": editions, "docs/en/index.md": "[a](../logo.svg)", "docs/logo.svg": ""}
    assert "/edit/" not in read_page(build_strictly(tmp_path / "book", files), "en/index.html")
    for command in ("init -q -b trunk", "remote add origin https://me:secret@github.com/me/b.git"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    after = read_page(build_strictly(tmp_path / "book", files), "en/index.html")
    assert 'href="https://github.com/me/b/edit/trunk/book/docs/en/index.md"' in after
    assert "secret" not in after


def test_dependencies_have_upper_bounds():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    requirements = settings["project"]["dependencies"]
    assert [
        requirement
        for requirement in requirements + settings["build-system"]["requires"]
        if "<" not in requirement
    ] == []


def test_check_accepts_blog_and_tags_plugins(tmp_path):
    files = {
        "mkdocs.yml": HEAD + "plugins: [search, blog, tags, coursebook]",
        "docs/index.md": "---\ntags: [a]\n---\n[b](blog/posts/one.md#square) [c](tags.md#tag:a)",
        "docs/tags.md": "<!-- material/tags -->",
        "docs/blog/index.md": "# Blog",
        "docs/blog/posts/one.md": "---\ndate: 2024-01-01\n---\n# One\n" + SQUARE,
    }
    assert check_book(write_book(tmp_path, files) / "mkdocs.yml") == 5


def test_edition_uses_closest_material_language(tmp_path):
    placeholders = {"zh-HK": "搜尋", "sw": "Search"}
    files = {f"docs/{language}/index.md": "# a" for language in placeholders}
    settings = make_config(editions=[{"folder": language} for language in placeholders])
    site = build_strictly(tmp_path, files | {"mkdocs.yml": settings})
    for language, word in placeholders.items():
        assert f'<html lang="{language}"' in read_page(site, f"{language}/index.html")
        assert f'placeholder="{word}"' in read_page(site, f"{language}/index.html")


def test_invalid_edition_is_reported_in_custom_config_file(tmp_path):
    files = {"other.yml": make_config(editions=[{"folder": "fr"}]), "docs/index.md": "# a"}
    with pytest.raises(BuildError, match=r"other\.yml:6: there is no directory"):
        check_book(write_book(tmp_path, files) / "other.yml")
