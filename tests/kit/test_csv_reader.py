"""`rows()` returns the same rows for every spreadsheet export format, or raises an error."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.kit import DataFile
from pysim.kit.csv_reader import CsvFormatError, read_table

EXPECTED_ROWS = [
    {"Town": "Eyam, Derbyshire", "Code": "007", "Ill": 1234, "Rate": 0.5},
    {"Town": "1984", "Code": "12", "Ill": None, "Rate": -2.25},
]
PLAIN = 'Town,Code,Ill,Rate\n"Eyam, Derbyshire",007,1234,0.5\n1984,12,,-2.25\n'
FRENCH = "Town;Code;Ill;Rate\nEyam, Derbyshire;007;1\u202f234;0,5\n1984;12;;−2,25\n"
EXPORTS = {
    "plain": PLAIN,
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "french": FRENCH,
    "german": "sep=;\n" + FRENCH.replace("\u202f", "."),
    "tabs": FRENCH.replace(";", "\t"),
    "thousands": PLAIN.replace("1234", '"1,234"'),
    "title and note": f"Plague,,,\n,,,\n{PLAIN},,,\nSource: a parish register,,,\n",
    "comment": "# Plague, 1666\n" + PLAIN,
    "empty columns and rows": PLAIN.replace("\n", ",,\n\n"),
    "spaces": PLAIN.replace(",0", ", 0").replace(",Ill", " , Ill"),
    "full width": PLAIN.replace("0.5", "０．５"),
    "no value": PLAIN.replace(",,", ",NA,"),
}


@pytest.mark.parametrize("export_format", EXPORTS)
def test_rows_are_equal_for_every_export_format(tmp_path, export_format):
    (tmp_path / "a.csv").write_bytes(EXPORTS[export_format].encode())
    assert DataFile(str(tmp_path / "a.py"), "a.csv").rows() == EXPECTED_ROWS


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a;b\n1;2\n3;1,234", 3, "1,234 could be a fraction or thousands"),
        ("a,b\n1,2,5", 2, "3 cells, under 2 headings"),
        ("a,b\n1,2\n2,#DIV/0!\n3,4", 3, '"#DIV/0!" is not a number, as the rest of "b" is'),
        ("a,b\n(days),(boys)\n1,2\n3,4", 2, "not a number"),
        ("a,a\n1,2", 1, 'two columns are headed "a"'),
        ("1,2\n3,4", 1, "no headings"),
        ('a,b\n1,"2\n3,4', 2, "cannot be read"),
        ("\n", 1, "empty"),
    ],
)
def test_read_table_rejects_invalid_table_at_its_line(text, line, message):
    with pytest.raises(CsvFormatError, match=f"line {line}: .*{message}"):
        read_table(text)


def test_read_table_uses_explicit_decimal_mark():
    assert [read_table("a;b\n1;1,234", mark)[0]["b"] for mark in ",."] == [1.234, 1234]


def test_read_table_skips_conversion_of_text_columns():
    assert read_table("Room,Seats\n1,9\n2,9\n2b,9", text=["Room"])[0] == {"Room": "1", "Seats": 9}


@given(st.lists(st.sampled_from([*',,;;\t\n\n\r"#.-e 0123a記\0٣', "9" * 5000])).map("".join))
def test_read_table_parses_or_rejects_malformed_input(text):
    try:
        assert len({tuple(row) for row in read_table(text)}) <= 1
    except CsvFormatError as error:
        assert 1 <= error.line <= len(text.splitlines()) + 1
