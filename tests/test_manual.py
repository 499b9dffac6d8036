"""Runs the examples of every page of the manual, as a reader who copies them would.

Each page has a new book. A fence with title="a/file.name" is saved there as that file, and the
other `markdown` examples make one chapter. `text title="coursebook check"` is what that prints.
"""

import re
import shlex
import subprocess
import sys
import textwrap

import pytest
from mkdocs.config.base import get_schema
from mkdocs.utils.yaml import yaml_load

from coursebook.cli.check import check_book
from coursebook.cli.main import main
from coursebook.cli.new import create_book
from coursebook.core.diagnostics import BuildError
from coursebook.markdown_extensions.fences import find_fences
from coursebook.mkdocs_plugin.config import PluginConfig
from coursebook.mkdocs_plugin.editions import EditionOptions
from tests.support.books import write_book
from tests.support.course import DOCS

PAGES = {file.stem: file.read_text("utf-8") for file in sorted(DOCS.glob("manual/*.md"))}


def find_examples(page):
    """Yield (language, title, text) for each fence of `page` that is not a live block."""
    for fence in find_fences(PAGES[page]):
        title = re.search(r'title="(.*?)"', fence.info)
        if "mode=" not in fence.info:
            text = textwrap.dedent("\n".join(fence.body)) + "\n"
            yield fence.info.partition(" ")[0], title[1] if title else "", text


def extract_referenced_figures(page, chapter):
    """Return the live widget blocks of `page` that `chapter` refers to but does not contain."""
    return "".join(
        "\n".join([f"\n```{fence.info}", *fence.body, "```\n"])
        for fence in find_fences(PAGES[page])
        if (id_match := re.search(r'mode="widget".* id="(.*?)"', fence.info))
        and f": {id_match[1]}\n" in chapter
        and id_match[0] not in chapter
    )


def list_pages_with_examples(*languages):
    return [
        page for page in PAGES if any(example[0] in languages for example in find_examples(page))
    ]


@pytest.mark.parametrize("page", list_pages_with_examples("markdown", "python"))
def test_page_examples_build_in_new_book(page, tmp_path):
    create_book(tmp_path)
    # With the manual's other pages, for an example to link to.
    files, expected_output = {f"docs/{name}.md": "" for name in ("examples", *PAGES)}, ""
    for language, title, text in find_examples(page):
        if title == "coursebook check":
            expected_output = text.strip()
        elif re.fullmatch(r"[\w/.-]+\.\w+", title) and language != "yaml":
            files[title] = text
        elif language == "markdown":
            files["docs/examples.md"] += text + "\n"
        elif language == "python":
            compile(text, f"{page}.md", "exec")
    files["docs/examples.md"] += extract_referenced_figures(page, files["docs/examples.md"])
    config = write_book(tmp_path, files) / "mkdocs.yml"
    if expected_output:
        with pytest.raises(BuildError) as raised:
            check_book(config)
        assert "\n".join(map(str, raised.value.diagnostics)) == expected_output
    else:
        check_book(config)
    if tests := [path for path in files if path.startswith("tests/")]:
        subprocess.run([sys.executable, "-m", "pytest", "-q", *tests], cwd=tmp_path, check=True)


def list_example_texts(expected_language):
    return [
        text
        for page in PAGES
        for language, _, text in find_examples(page)
        if language == expected_language
    ]


def extract_plugin_settings(text):
    config = yaml_load(text)
    plugins = config.get("plugins", []) if isinstance(config, dict) else []
    return [
        entry["coursebook"]
        for entry in plugins
        if isinstance(entry, dict) and "coursebook" in entry
    ]


@pytest.mark.parametrize(
    "line", sorted(set(re.findall(r"\bcoursebook [a-z].*", "".join(list_example_texts("sh")))))
)
def test_command_accepts_documented_options(line):
    _coursebook, name, *arguments = shlex.split(line, comments=True)
    main.commands[name].make_context(name, arguments)  # raises on one that it lacks


@pytest.mark.parametrize(
    "values",
    [entry for text in list_example_texts("yaml") for entry in extract_plugin_settings(text)],
)
def test_plugin_accepts_documented_settings(values):
    settings = PluginConfig()
    settings.load_dict(values)
    assert settings.validate() == ([], [])


def test_manual_documents_every_command_option_and_setting():
    for name, command in main.commands.items():
        assert f"\n## {name}\n" in PAGES["commands"]
        for flag in (
            flag for parameter in command.params for flag in parameter.opts if flag[0] == "-"
        ):
            assert f"`{flag}" in PAGES["commands"]
    for name, _option in (*get_schema(PluginConfig), *get_schema(EditionOptions)):
        assert f"`{name}`" in PAGES["settings"]
