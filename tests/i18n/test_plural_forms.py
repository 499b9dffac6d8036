"""Each .po file's Plural-Forms selects the forms of its own messages."""

import pytest

from coursebook.core.diagnostics import BuildError
from coursebook.i18n.catalogs import LanguageCatalog
from pysim.kit.i18n import read_catalog
from tests.support.books import write_book


def format_po(rule, singular, *forms):
    header = f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\n\n' if rule else ""
    strings = "".join(f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms))
    return f'{header}msgid "{singular}"\nmsgid_plural "{singular}s"\n{strings}'


def test_compiled_catalog_applies_plural_rule_of_each_file(tmp_path):
    files = {
        "a": format_po("nplurals=2; plural=(n != 1);", "day", "día", "días"),
        "b": format_po("nplurals=3; plural=n==0 ? 2 : n>1;", "cat", "gato", "gatos", "ninguno"),
        "c": format_po(None, "year", "año", "años"),
    }
    write_book(tmp_path, {f"locales/es/{name}.po": text for name, text in files.items()})
    translations = read_catalog(
        LanguageCatalog(tmp_path, "es").compile_messages(["day", "cat", "year"])
    )
    assert [
        [translations.ngettext(word, word + "s", count) for count in (0, 1, 3)]
        for word in ("day", "cat", "year")
    ] == [["días", "día", "días"], ["ninguno", "gato", "gatos"], ["años", "año", "años"]]


def test_file_without_header_uses_language_rule(tmp_path):
    write_book(tmp_path, {"locales/ru/a.po": format_po(None, "day", "день", "дня", "дней")})
    translations = LanguageCatalog(tmp_path, "ru").translations
    assert [translations.ngettext("day", "days", n) for n in (21, 3, 5)] == ["день", "дня", "дней"]


@pytest.mark.parametrize("expression", ["n", "n +", "1/n"])
def test_invalid_rule_is_reported_at_its_line(tmp_path, expression):
    source = format_po(f"nplurals=2; plural={expression};", "day", "día", "días")
    with pytest.raises(BuildError) as raised:
        LanguageCatalog(write_book(tmp_path, {"locales/es/a.po": source}), "es")
    [diagnostic] = raised.value.diagnostics
    assert diagnostic.line == 2 and "Plural-Forms is invalid" in diagnostic.message
