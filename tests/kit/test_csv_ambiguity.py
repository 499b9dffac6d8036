"""`rows()` keeps every row that could be data, and reports ambiguity at its line."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysim.kit import DataFile
from pysim.kit.csv_reader import CsvFormatError, read_table


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("n,s\nAnn,3\nBob,4\n\nCy,\nDi,", [("Ann", 3), ("Bob", 4), ("Cy", None), ("Di", None)]),
        ("hex,name\r\r\n#f00,red\r\r\n", [("#f00", "red")]),
        ("#hex,name\n#f00,red\n#0f0,\n", [("#f00", "red"), ("#0f0", "")]),
        ("x\n1\n\n3\n", [(1,), (None,), (3,)]),
        ("x\r\r\n1\r\r\n3\r\r\n", [(1,), (3,)]),
        ("# x,y\n1,2\n3,4", [(1, 2), (3, 4)]),
        ("# Flu, 1978\nx,y\n1,2\n# checked\n3,4", [(1, 2), (3, 4)]),
        ("Tag;Wert\n15.03;1,25\n16.10;2,500", [("15.03", 1.25), ("16.10", 2.5)]),
        ("Land,2019,2020\nPeru,1,2", [("Peru", 1, 2)]),
        ("Land,2021\nPeru,1.5", [("Peru", 1.5)]),
        (",,\n,a,b\n,1,2", [(1, 2)]),
        ('a|b\n="007"|1', [("007", 1)]),
        ("phone,n\n+4420,1\n+331,2", [("+4420", 1), ("+331", 2)]),
        ("Land,Dialling code\nUS,+1\nUK,+44", [("US", "+1"), ("UK", "+44")]),
        ("a,b\nx,+3\ny,-2", [("x", 3), ("y", -2)]),
        ("a,b\nx,+4420\ny,−331", [("x", 4420), ("y", -331)]),
        ("a,b,c\nx,+12,+1\ny,+44,+1", [("x", 12, 1), ("y", 44, 1)]),
        ("a,b,c\nx,+250,+250\ny,0,+1.5", [("x", 250, 250), ("y", 0, 1.5)]),
        ("a,Change\nx,+4420\ny,+331", [("x", 4420), ("y", 331)]),
        ("# 1 seed\n# comment\nitem,n\nb,4", [("b", 4)]),
        ("item,n\n# 1 seed,NA\nb,4", [("# 1 seed", None), ("b", 4)]),
        ("item,n\n# ----\nb,4\n# Source: me\n\n# 1 seed", [("b", 4)]),
        ("item,n\nb,4\n# Exported by the school office", [("b", 4)]),
        ("Symbol,Z\nNa,11", [("Na", 11)]),
    ],
)
def test_rows_keeps_every_data_row(tmp_path, source, expected):
    (tmp_path / "a.csv").write_bytes(source.encode())
    rows = DataFile(str(tmp_path / "a.py"), "a.csv").rows()
    assert [tuple(row.values()) for row in rows] == expected


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("Tag;Wert\n15.03;1,250\n16.03;2,500", 2, "1,250 could be a fraction or thousands"),
        ('a,b\nx,"1,250"', 2, "1,250 could be"),
        ("a\tb\nx\t1.250", 2, "1.250 could be"),
        ("City\nParis, France\nRome, Italy", 1, '"City" could be a title'),
        ("Price\n1,5\n2,5", 1, '"Price" could be a title'),
        ("Ann,3\nBob,4", 1, "no headings"),
        ("a,b\nAnn,3\n\nExported by the school office,", 4, "could be a note"),
        ("a,b\nx,y\na,b\nz,w", 3, "repeats the headings"),
        ("a,b\n,(kg)\nx,1", 2, "looks like a unit"),
        ("a,b\nx,+4420\ny,+331", 2, "4420 could be a phone number"),
        ("a,b\nx,5550100\ny,＋1 234 567", 3, "567 could be a phone number"),
        ("item,n\n# 1 seed\nb,4", 2, "could be a comment or a row of data"),
        ("item,n\nb,4\n# 1 seed in the east,", 3, "could be a comment"),
        ("item,n,m\n# seeds,3\nb,4,5", 2, "could be a comment"),
        ("rank,n\n# 1\n2,4", 2, "could be a comment"),
        ("a b\n1 234", 1, "could be one heading or 2"),
    ],
)
def test_read_table_reports_ambiguity_at_its_line(source, line, message):
    with pytest.raises(CsvFormatError, match=f"line {line}: .*{message}"):
        read_table(source)


def test_options_resolve_ambiguous_layout():
    assert read_table("a b\n1 234", delimiter=" ") == [{"a": 1, "b": 234}]
    assert read_table("By,me\ndose,10\nx,1", header_line=2) == [{"dose": "x", "10": 1}]


@given(
    st.lists(st.tuples(st.sampled_from(["Ann", "#1", "a, b", "c;d"]), st.none() | st.integers())),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r\r\n", "\n\n"]),
)
def test_read_table_round_trips_csv_writer_output(rows, delimiter, line_end):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator=line_end).writerows([("n", "s"), *rows])
    assert read_table(file.getvalue()) == [{"n": name, "s": score} for name, score in rows]
