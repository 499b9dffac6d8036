"""The diagnostics of `check` for incomplete or stale translations, and message extraction."""

import re

import pytest

import pysim.kit
from coursebook.i18n.extraction import extract_messages
from tests.support.books import run_coursebook, write_book
from tests.support.build_helpers import collect_diagnostics

WIDGET = """
from pysim.kit import _, slider, widget

@widget("Square")
def square(n=slider("Side", 1, 9)):
    return _("The area is {area}.", area=n * n)
"""
FIGURE = "\n```widget\nuse: square\n```\n"
EXERCISE = """
```python mode="exercise" id="one"
x = 0
# --- solution
x = 1
# --- check
assert x == 1
```
"""
CATALOG = """
msgid "Square"
msgstr "正方形"

msgid "Side"
msgstr "邊長"

msgid "The area is {area}."
msgstr "面積是 {area}。"
"""
BOOK = {
    "mkdocs.yml": """
        site_name: Test
        theme: {name: material}
        plugins:
          - coursebook:
              editions: [{folder: en}, {folder: zh-Hant}]
        """,
    "shapes.py": WIDGET,
    "locales/zh-Hant/shapes.po": CATALOG,
    "docs/en/index.md": "# Shapes\n\n![A dot](dot.svg)\n" + FIGURE + EXERCISE,
    "docs/en/dot.svg": "<svg/>",
    "docs/zh-Hant/index.md": "# 形狀\n\n![點](dot.svg)\n" + FIGURE + EXERCISE,
}


@pytest.fixture
def book(tmp_path):
    assert run_coursebook(write_book(tmp_path, BOOK), "accept").returncode == 0
    return tmp_path


def parse_diagnostics(result):
    return re.findall(r"(?m)^(\S+:\d+: .*)", result.stdout)


def test_complete_translation_passes_check_and_reuses_original_images(book):
    result = run_coursebook(book, "check")
    assert (result.returncode, parse_diagnostics(result)) == (0, [])
    assert run_coursebook(book, "build").returncode == 0
    assert (book / "site/zh-Hant/dot.svg").is_file()
    assert "面積是 1。" in (book / "site/zh-Hant/index.html").read_text("utf-8")


def test_check_reports_missing_content_without_failing_build(book):
    incomplete_files = {
        "docs/en/more.md": "# More",
        "docs/zh-Hant/index.md": "# 形狀\n" + FIGURE.replace("square", "square\nid: other"),
        "locales/zh-Hant/shapes.po": CATALOG.replace("邊長", ""),
    }
    result = run_coursebook(write_book(book, BOOK | incomplete_files), "check")
    assert result.returncode == 1
    assert parse_diagnostics(result) == [
        'docs/en/index.md:6: the block "square" is missing from docs/zh-Hant/index.md',
        'docs/en/index.md:9: the block "one" is missing from docs/zh-Hant/index.md',
        "docs/en/more.md:1: this page is missing from zh-Hant",
        'docs/zh-Hant/index.md:5: the block "other" is missing from docs/en/index.md',
        'shapes.py:5: "Side" is missing from zh-Hant',
    ]
    assert run_coursebook(book, "build", "--strict").returncode == 0


def test_changed_original_warns_until_accepted(book):
    original = book / "docs/en/index.md"
    original.write_bytes(b"\xef\xbb\xbf" + original.read_bytes().replace(b"\n", b"\r\n"))
    assert not parse_diagnostics(run_coursebook(book, "check"))
    original.write_bytes(original.read_bytes() + b"\r\nMore.")
    warning = "docs/zh-Hant/index.md:1: warning: the original has changed since this was translated"
    for command in (["check"], ["build", "--strict"]):
        result = run_coursebook(book, *command)
        assert (result.returncode, parse_diagnostics(result)) == (0, [warning])
    assert run_coursebook(book, "accept", "docs/zh-Hant/indx.md").returncode == 1
    assert run_coursebook(book, "accept", "docs/zh-Hant/index.md").returncode == 0
    assert not parse_diagnostics(run_coursebook(book, "check"))


def test_messages_command_extends_catalog_and_preserves_entries(tmp_path):
    files = {
        path.replace("zh-Hant", "fr"): text for path, text in BOOK.items() if ".po" not in path
    }
    files["mkdocs.yml"] = BOOK["mkdocs.yml"].replace("zh-Hant", "fr")
    files["locales/fr/messages.po"] = existing_entries = '# Mine\nmsgid "Undo"\nmsgstr "Annuler"'
    output = run_coursebook(write_book(tmp_path, files), "check").stdout
    assert re.search(r"mkdocs.yml:\d+: fr lacks \d+ of the interface's own messages", output)

    catalog = tmp_path / "locales/fr/messages.po"
    for _ in range(2):
        assert run_coursebook(tmp_path, "messages").returncode == 0
    catalog_text = catalog.read_text("utf-8")
    assert catalog_text.startswith(existing_entries)
    assert [catalog_text.count(f'msgid "{text}"') for text in ("Undo", "Reset", "Side")] == [
        1,
        1,
        1,
    ]
    catalog.write_text(re.sub(r'(msgstr\S*) ""', r'\1 "Fait"', catalog_text), "utf-8")
    assert run_coursebook(tmp_path, "check").returncode == 0


@pytest.mark.parametrize("placeholder", ["{面積}", "{area", "{area｝", "{}"])
def test_invalid_placeholder_is_reported_at_catalog_line(tmp_path, placeholder):
    catalog = CATALOG.replace("是 {area}", f"是 {placeholder}")
    diagnostics = collect_diagnostics(tmp_path, BOOK | {"locales/zh-Hant/shapes.po": catalog})
    assert list(diagnostics) == ["locales/zh-Hant/shapes.po:8"]
    assert "keep them as they are: {area}" in diagnostics["locales/zh-Hant/shapes.po:8"]


@pytest.mark.parametrize(
    "source",
    [
        'slider("Side", 1, 9)',
        'slider(label="Side", min=1, max=9)',
        'kit.toggle("Side")',
        'pysim.kit.widget(title="Side", basis="computed", controls=["size"])',
        'entry("", submit="Side")',
        'button("", fold="Side")',
        'NAMES: dict[str, str] = {"side": "Side"}\nchoice("", NAMES, start="side")',
        '_("Side", name="Ada"); readout("Translated", 1); page.text("utf-8")',
    ],
)
def test_extract_messages_supports_each_call_form(source):
    assert [message.text for message in extract_messages(source)] == ["Side"]


def test_extract_messages_recognises_new_control_type(monkeypatch):
    def calendar(label, hint, *, start, **placement): ...

    monkeypatch.setattr(pysim.kit, "calendar", calendar, raising=False)
    messages = extract_messages('calendar("Day", "Any will do", start="monday")')
    assert [message.text for message in messages] == ["Day", "Any will do"]


def test_check_includes_module_with_block_name_prefix(tmp_path):
    files = {path: text for path, text in BOOK.items() if not path.startswith(("shapes", "loc"))}
    output = run_coursebook(
        write_book(tmp_path, files | {"block_cipher.py": WIDGET}), "check"
    ).stdout
    assert 'block_cipher.py:5: "Side" is missing from zh-Hant' in output


def test_fallback_page_uses_data_file_of_original_language(tmp_path):
    source = """
        from pysim.kit import DataFile, widget

        WORDS = DataFile(__file__, "words.{language}.txt")

        @widget("Square")
        def square():
            return WORDS.text()
        """
    files = {"shapes.py": source, "words.en.txt": "Four sides", "docs/en/more.md": FIGURE}
    files |= {"docs/en/index.md": "# Shapes", "docs/zh-Hant/index.md": "# 形狀"}
    result = run_coursebook(write_book(tmp_path, BOOK | files), "build")
    assert result.returncode == 0, result.stdout
    assert "Four sides" in (tmp_path / "site/zh-Hant/more/index.html").read_text("utf-8")
