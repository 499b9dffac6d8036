"""The search of a finished student copy for teachers' text."""

import gzip
import io
import json
import zipfile

import pytest
from click.testing import CliRunner

from coursebook.cli import serve_lan
from coursebook.cli.build import build_site
from coursebook.cli.main import main
from coursebook.cli.offline import build_offline_zip
from coursebook.core.diagnostics import BuildError
from tests.support.books import CONFIG, write_book
from tests.support.student_copies import (
    TEACHERS_FRONT_MATTER,
    build_student_copy,
    find_canaries,
    get_student_diagnostics,
)

ANSWER = "The **second** train arrives eleven minutes before the first one does."
PLAIN_ANSWER = ANSWER.replace("*", "")
CHINESE_ANSWER = "第二班火車比第一班早到十一分鐘，因為它不停靠小站。"
PAGE = f"# Trains\n\nPUBLIC1\n\n??? solution\n    {ANSWER}\n"
SNIPPETS = CONFIG + "markdown_extensions: [pymdownx.snippets]"


def make_zip(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def test_leak_check_names_source_line_for_each_file_format(tmp_path):
    copies = {
        "wrapped.txt": PLAIN_ANSWER.upper().replace(" ELEVEN ", "\nELEVEN\n"),
        "partial.html": "<p>so <em>the second</em> train arrives eleven minutes before&nbsp;the…",
        "attribute.html": f'<meta name="description" content="{PLAIN_ANSWER}">',
        "utf16.txt": PLAIN_ANSWER.encode("utf-16"),
        "escaped.ipynb": json.dumps({"source": [CHINESE_ANSWER]}),
        "nested.zip": make_zip("a.docx", make_zip("word/a.xml", f"<w:t>{PLAIN_ANSWER}</w:t>")),
        "notes.gz": gzip.compress(PLAIN_ANSWER.encode()),
    }
    # A phrase is reported for one published file, so each copy gets a build of its own.
    for name, content in copies.items():
        files = {"docs/index.md": f"{PAGE}\n    {CHINESE_ANSWER}", f"docs/{name}": content}
        line = 8 if name == "escaped.ipynb" else 6
        diagnostics = get_student_diagnostics(tmp_path / name, files)
        assert list(diagnostics) == [f"docs/index.md:{line}"]
        assert name in diagnostics[f"docs/index.md:{line}"]
        assert not (tmp_path / name / "site").exists()


def test_leak_check_finds_teachers_page_in_snippet_and_payload(tmp_path):
    files = {
        "mkdocs.yml": SNIPPETS,
        "docs/key.md": f"{TEACHERS_FRONT_MATTER}# Key\n{ANSWER}\n",
        "docs/plan.md": f"{TEACHERS_FRONT_MATTER}# Plan\n\n{CHINESE_ANSWER}\n",
        "docs/index.md": '--8<-- "docs/key.md:5:5"\n\n```python mode="run"\nimport corpus\n```',
        "corpus.py": "from pysim.kit import DataFile\nTEXT = DataFile(__file__, 'docs/plan.md')",
    }
    assert get_student_diagnostics(tmp_path, files).keys() == {"docs/key.md:5", "docs/plan.md:6"}


def test_leak_check_finds_text_in_search_index(tmp_path):
    hook = f"""
        from pathlib import Path

        def on_post_build(config):
            entry = {{"location": "", "title": "", "text": "{PLAIN_ANSWER}"}}
            index = Path(config.site_dir, "search/search_index.json")
            index.write_text(__import__("json").dumps({{"docs": [entry]}}))
        """
    files = {"mkdocs.yml": CONFIG + "hooks: [hook.py]", "hook.py": hook, "docs/index.md": PAGE}
    assert "search/index.js" in get_student_diagnostics(tmp_path, files)["docs/index.md:6"]


def test_leak_check_fails_when_included_solution_is_also_page(tmp_path):
    files = {
        "mkdocs.yml": SNIPPETS,
        "docs/index.md": '??? solution\n    --8<-- "docs/parts/answer.md"',
        "docs/parts/answer.md": f"\n{ANSWER}",
    }
    assert list(get_student_diagnostics(tmp_path, files)) == ["docs/parts/answer.md:2"]


def test_leak_check_fails_on_unfiltered_markdown(tmp_path):
    files = {"docs/index.md": "a", "docs/KEY.MD": "a\n\n??? solution\n    42"}
    files["docs/old.md.txt"] = TEACHERS_FRONT_MATTER
    assert get_student_diagnostics(tmp_path, files).keys() == {"docs/KEY.MD:3", "docs/old.md.txt:2"}


def test_leak_check_accepts_text_that_is_also_public(tmp_path):
    titles = ["Trains that leave early", "Boats that arrive late", "Planes that never land"]
    files = {
        "docs/index.md": f"{PAGE}\n    {CHINESE_ANSWER}\n\n    {', '.join(titles)}\n",
        "docs/quote.md": PLAIN_ANSWER.replace("eleven", "[eleven](index.md)"),
        "docs/output.md": f'```python mode="run"\nprint({CHINESE_ANSWER[::-1]!r}[::-1])\n```',
    }
    files |= {f"docs/part{index}.md": f"# {title}" for index, title in enumerate(titles)}
    assert find_canaries(build_student_copy(tmp_path, files)) == {"PUBLIC1"}


def test_leak_check_accepts_solution_that_quotes_public_files(tmp_path):
    install, command = "start the interpreter and install", "install packages from the mirror"
    files = {
        "mkdocs.yml": SNIPPETS,
        "docs/index.md": f"{PAGE}\n    {CHINESE_ANSWER}\n\n    {install}: {command}\n",
        "docs/adjacent.md": f"{install}\n\n```text\n{command}\n```",
        "docs/included.md": '--8<-- "script.txt"',
        "script.txt": CHINESE_ANSWER,
        "docs/downloads/.meta.yml": "audience: students",
        "docs/downloads/data.txt": ANSWER,
    }
    assert (build_student_copy(tmp_path, files) / "downloads/data.txt").is_file()


def test_student_build_fails_when_site_has_teachers_zip(tmp_path):
    config = write_book(tmp_path, {"docs/index.md": "??? solution\n    42"}) / "mkdocs.yml"
    site = build_site(config)
    build_offline_zip(config, site / "book.zip")
    diagnostics = get_student_diagnostics(tmp_path, {})
    assert "book.zip in the student copy is a teachers' copy" in diagnostics["docs/index.md:1"]
    assert (site / "book.zip").is_file()

    build_offline_zip(config, site / "book.zip", for_students=True)
    assert (build_student_copy(tmp_path, {}) / "book.zip").is_file()
    with pytest.raises(BuildError, match="inside the student copy"):
        build_offline_zip(config, site / "book.zip")


def test_offline_student_copy_writes_no_zip_when_text_leaks(tmp_path):
    book = write_book(tmp_path, {"docs/index.md": PAGE, "docs/notes.txt": ANSWER})
    with pytest.raises(BuildError, match=r"docs/index.md:6: .* notes.txt"):
        build_offline_zip(book / "mkdocs.yml", book / "students.zip", for_students=True)
    assert not (book / "students.zip").exists()


def test_serve_lan_serves_solutions_only_when_requested(tmp_path, monkeypatch):
    served = []
    monkeypatch.setattr(
        serve_lan, "serve_directory", lambda site, *_: served.append(find_canaries(site))
    )
    monkeypatch.setattr("signal.signal", lambda *_: None)
    book = write_book(tmp_path, {"docs/index.md": PAGE + "    SECRET1"})
    command = ["serve", "--lan", "-f", str(book / "mkdocs.yml")]
    for options in ([], ["--with-solutions"]):
        assert CliRunner().invoke(main, command + options).exit_code == 0
    write_book(tmp_path, {"docs/notes.txt": ANSWER})
    assert "docs/index.md:6" in CliRunner().invoke(main, command).output
    assert served == [{"PUBLIC1"}, {"PUBLIC1", "SECRET1"}]
