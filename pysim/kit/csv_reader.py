"""Parses CSV files as spreadsheets export them, in any locale."""

import csv
import re
from collections import Counter
from collections.abc import Collection
from typing import Any

from pysim.kit.csv_layout import Row, check_no_unit_row, find_header, select_data_rows
from pysim.kit.csv_numbers import Cell, CsvFormatError, convert_columns, parse_number

__all__ = ["CsvFormatError", "read_table"]

_DELIMITERS = "\t;,|，"  # in order of preference
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n|\Z)')  # Excel's optional first line


def _detect_delimiter(source: str) -> str:
    """Return the delimiter that is on the most lines. A tie goes to the most consistent one."""
    unquoted = re.sub(r'(?m)(^|[\t;,|]) *"(?:[^"]|"")*+"', r"\1", source)
    lines = [line for line in unquoted.split("\n") if not line.startswith("# ")]
    # Beside a semicolon or a tab, a comma between digits is part of a number.
    lines = [
        re.sub(r"(?<=\d),(?=\d)", "", line) if re.search("[;\t|]", line) else line for line in lines
    ]

    def score_delimiter(delimiter: str) -> tuple[int, int]:
        counts = Counter(line.count(delimiter) for line in lines if delimiter in line)
        return counts.total(), max(counts.values(), default=0)

    best_delimiter = max(_DELIMITERS, key=score_delimiter)
    # "|" and "，" are common inside text, so they count only if the first line has one.
    first_line = next(filter(None, lines), "")
    if (
        best_delimiter in "|，"
        and best_delimiter not in first_line
        and score_delimiter(best_delimiter)[1] < len(lines) / 2
    ):
        best_delimiter = max("\t;,", key=score_delimiter)
    return best_delimiter if score_delimiter(best_delimiter)[0] else ","


def _parse_rows(source: str, delimiter: str) -> list[Row]:
    """Return every row, including empty ones, without the columns that are empty throughout."""
    escaped = re.escape(delimiter)
    if delimiter != " ":  # the csv module rejects spaces after a closing quote
        source = re.sub(rf'(?m)((?:^|{escaped}) *"(?:[^"]|"")*+") *', r"\1", source)
    lines = source.split("\n")
    # Strict, or an unclosed quote would take the rest of the file as one cell.
    terminated = (line + "\n" for line in lines)
    reader = csv.reader(terminated, delimiter=delimiter, skipinitialspace=True, strict=True)
    records, line = [], 1
    try:
        for record in reader:
            # ="007" is how an export keeps Excel from reading a code as a number.
            cells = [re.sub(r'^="([^"]*)"$', r"\1", cell.strip()) for cell in record]
            records.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise CsvFormatError(
            line, f"this row cannot be read: {error}", "close its quotes"
        ) from None
    used_indexes = {index for _line, cells in records for index, cell in enumerate(cells) if cell}
    rows = []
    for line, cells in records:
        used_cells = [cell for index, cell in enumerate(cells) if index in used_indexes]
        while used_cells and not used_cells[-1]:
            used_cells.pop()
        rows.append(Row(line, used_cells, lines[line - 1]))
    return rows


def _check_shape(header: Row, body: list[Row]) -> None:
    for name, count in Counter(header.cells).items():
        if count > 1:
            hint = "give each its own heading, in a single row"
            raise CsvFormatError(header.line, f'two columns are headed "{name}"', hint)
    for row in body:
        if len(row.cells) > len(header.cells):
            message = f"this row has {len(row.cells)} cells, under {len(header.cells)} headings"
            hint = 'head each column, and "quote" a cell with a comma; or if the headings are not'
            raise CsvFormatError(
                row.line, message, f"{hint} on line {header.line}: rows(header_line=…)"
            )


def _check_not_space_delimited(header: Row, body: list[Row]) -> None:
    word_count = len(header.source.split())
    records = [row.source.split() for row in body if row.cells]
    is_aligned = word_count > 1 and {len(words) for words in records} == {word_count}
    if is_aligned and all(parse_number(words[-1], ".") is not None for words in records):
        message = f'"{header.source[:40]}" could be one heading or {word_count}'
        raise CsvFormatError(
            header.line, message, 'write rows(delimiter=" ") or rows(delimiter=",")'
        )


def read_table(
    source: str,
    decimal: str | None = None,
    text: Collection[str] = (),
    *,
    delimiter: str | None = None,
    header_line: int | None = None,
) -> list[dict[str, Any]]:
    """Parse the CSV text `source` into one {heading: value} dict for each data row.

    Args:
        source: The content of the file.
        decimal: The decimal mark, "." or ",". The default is to infer it.
        text: The headings of the columns that are not converted to numbers.
        delimiter: The cell separator, one character. The default is to detect it.
        header_line: The 1-based line of the headings. The default is to detect it.

    >>> read_table("Flu, 1978\\nDay;Ill\\n1;0,5\\n2;\\n;\\n")
    [{'Day': 1, 'Ill': 0.5}, {'Day': 2, 'Ill': None}]
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal is "." or ",", not "{decimal}"')
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise ValueError(f'delimiter is one character, such as ";", not {delimiter!r}')
    # Python's csv writer ends lines with \r\r\n on Windows. \x1a is the DOS end-of-file mark.
    source = re.sub(r"\r\r\n|\r\n?", "\n", source).replace("\ufeff", "").rstrip("\x1a")
    if "\0" in source:
        line = source.count("\n", 0, source.index("\0")) + 1
        raise CsvFormatError(line, "this line has a NUL character", "save the file as CSV UTF-8")
    if (hint := _DELIMITER_HINT.match(source)) and hint[1] != '"':
        source, delimiter = source[hint.end() :], delimiter or hint[1]
    if header_line is not None:
        if not 1 <= header_line <= source.count("\n") + 1:
            raise ValueError(f"header_line is {header_line}, and the file has no such line")
        source = "\n" * (header_line - 1) + source.split("\n", header_line - 1)[-1]
    chosen_delimiter = delimiter or _detect_delimiter(source)
    rows = _parse_rows(source, chosen_delimiter)
    first_row = next((row for row in rows if row.cells), None)
    if not first_row:
        raise CsvFormatError(1, "this table is empty", "add a first row that names the columns")
    header = first_row if header_line else find_header(rows)
    body = select_data_rows(header, [row for row in rows if row.line > header.line])
    _check_shape(header, body)
    check_no_unit_row(body)
    is_single_column = len(header.cells) == 1
    if is_single_column and not delimiter:
        _check_not_space_delimited(header, body)
    columns = {
        name: [Cell(row.line, "".join(row.cells[index : index + 1])) for row in body]
        for index, name in enumerate(header.cells)
    }
    text_names = [text] if isinstance(text, str) else text
    candidates = {name: cells for name, cells in columns.items() if name not in text_names}
    numbers = convert_columns(candidates, None if is_single_column else chosen_delimiter, decimal)
    values = [numbers.get(name) or [cell.text for cell in cells] for name, cells in columns.items()]
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*values, strict=True)]
