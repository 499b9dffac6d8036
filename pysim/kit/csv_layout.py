"""Finds the header and the data rows of a CSV table. Only rows that cannot be data are skipped."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from pysim.kit.csv_numbers import CsvFormatError, is_missing

_VALUE = re.compile(r"[-+−$€£]?[.,]?\d[-\d\s.,:/'’TZ+eE]*%?")  # a number, a date or a time
_YEAR = re.compile(r"(1[5-9]|2[01])\d\d")
_COMMENT = re.compile(r"#(\s|#|$)")
_SEPARATOR_LINE = re.compile(r"#[-#=*_\s]*")
_NOTE_LABEL = re.compile(
    r"(?i)(©|(data )?(sources?|notes?|quellen?|fuentes?|fonte|(資料|资料|数据)?[來来]源|出典"
    r"|[備备]?[註注])\s*[:：])"
)


class Row(NamedTuple):
    line: int
    cells: list[str]  # without trailing empty cells, so an empty row has none
    source: str  # the row's first line in the file, unparsed


def _get_cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _list_value_columns(rows: list[Row], column_count: int) -> dict[int, list[str]]:
    """Return the cell texts of each column that is mostly numbers, dates or times, by index."""
    columns = {}
    for index in range(column_count):
        texts = [text for row in rows if not is_missing(text := _get_cell(row, index))]
        if sum(bool(_VALUE.fullmatch(text)) for text in texts) * 2 > len(texts):
            columns[index] = texts
    return columns


def _classify_row(row: Row, rows_below: list[Row]) -> str:
    """Compare `row` with the columns below it: "header", "data" or "unknown"."""
    columns = _list_value_columns(rows_below[:200], len(row.cells))
    names = [row.cells[index] for index in columns if not is_missing(row.cells[index])]
    if not names:
        return "data" if all(map(_VALUE.fullmatch, row.cells)) else "unknown"
    if not all(map(_VALUE.fullmatch, names)):
        return "header"
    has_label = not _VALUE.fullmatch(row.cells[0]) and len(row.cells) > 1
    values = [text for texts in columns.values() for text in texts]
    if has_label and all(map(_YEAR.fullmatch, names)) and not any(map(_YEAR.fullmatch, values[:1])):
        is_ordered = names in (sorted(set(names)), sorted(set(names), reverse=True))
        is_outlier = not any(re.fullmatch(r"\d{3,}", text) for text in values)
        return "header" if is_ordered and (len(names) > 1 or is_outlier) else "data"
    is_index = not row.cells[0] and names in (
        [str(number) for number in range(start, start + len(names))] for start in (0, 1)
    )
    return "header" if is_index else "data"


def _make_header_error(row: Row, message: str, hint: str) -> CsvFormatError:
    return CsvFormatError(
        row.line, message, f"{hint}, or name the line of the headings: rows(header_line=…)"
    )


def _make_title_error(row: Row) -> CsvFormatError:
    message = f'"{row.source[:40]}" could be a title or the headings'
    hint = 'delete a title, "quote" each cell that has a comma'
    return _make_header_error(row, message, hint)


def find_header(rows: list[Row]) -> Row:
    """Return the header row, skipping titles and comments where the rows below identify them."""
    nonempty_rows = [row for row in rows if row.cells]
    uncommented = [
        row for row in nonempty_rows if not row.cells[0].startswith("#")
    ] or nonempty_rows
    is_single_column = all(len(row.cells) == 1 for row in uncommented)
    width_counts = Counter(len(row.cells) for row in uncommented)
    usual_width = width_counts.most_common(1)[0][0]
    index = 0
    for index, row in enumerate(nonempty_rows[:-1]):
        next_row = nonempty_rows[index + 1]
        if row.cells[0].startswith("#"):
            fits_table = len(row.cells) == len(next_row.cells) >= usual_width
            if not fits_table or _COMMENT.match(next_row.source):
                if _COMMENT.match(row.source) or len(row.cells) < usual_width:
                    continue
            elif _COMMENT.match(row.source):
                kind = _classify_row(next_row, nonempty_rows[index + 2 :])
                if kind == "header":
                    continue
                if kind == "unknown" and row.cells[0] != "#":
                    raise _make_title_error(row)
        if len(row.cells) > 1 or is_single_column:
            break
    else:
        index = len(nonempty_rows) - 1
    header, rows_above, rows_below = (
        nonempty_rows[index],
        nonempty_rows[:index],
        nonempty_rows[index + 1 :],
    )
    kind = _classify_row(header, rows_below)
    titles = [row for row in rows_above if not _COMMENT.match(row.source)]
    if titles and kind != "header":
        has_gap = header.line > rows_above[-1].line + 1
        if kind == "data" or not has_gap or ", " in header.source or not rows_below:
            raise _make_title_error(titles[0])
    if kind == "data":
        message = f'this table has no headings: "{header.source[:40]}" looks like a row of data'
        raise _make_header_error(header, message, "add a first row that names the columns")
    if rows_below and rows_below[0].line > header.line + 1:
        is_prose = ", " in header.source and ", " not in rows_below[0].source
        if is_prose or (is_single_column and not _VALUE.fullmatch(rows_below[0].cells[0])):
            raise _make_title_error(header)
    return header


def _select_single_column_rows(rows: list[Row]) -> list[Row]:
    """Return `rows` without trailing empty lines. Any other empty line is a missing value."""
    while rows and not rows[-1].source.strip():
        rows = rows[:-1]
    if len(rows) > 3 and not any(row.source.strip() for row in rows[::2]):
        message = "every other line is empty, which could be spacing or missing values"
        raise CsvFormatError(rows[0].line, message, 'delete the empty lines, or write "" on each')
    for previous, row in pairwise(rows):
        if not previous.cells and _NOTE_LABEL.match(_get_cell(row, 0)):
            raise _make_note_error(row)
    return rows


def _make_note_error(row: Row) -> CsvFormatError:
    message = f'"{row.cells[0][:40]}" could be a note or a row of data'
    hint = 'start a note with "# ", or write NA in another cell of a row of data'
    return CsvFormatError(row.line, message, hint)


def _make_comment_error(row: Row) -> CsvFormatError:
    message = f'"{row.cells[0][:40]}" could be a comment or a row of data'
    hint = "move a comment above the headings, or write NA in the empty cells of a row of data"
    return CsvFormatError(row.line, message, hint)


def select_data_rows(header: Row, rows: list[Row]) -> list[Row]:
    """Return `rows` without empty rows, comments, and labeled notes at the end of the table."""
    if len(header.cells) == 1:
        return _select_single_column_rows(rows)
    complete_rows = [
        row
        for row in rows
        if len(row.cells) > 1
        and (len(row.cells) == len(header.cells) or not _COMMENT.match(row.source))
        and not (_NOTE_LABEL.match(row.cells[0]) and len(row.cells) < len(header.cells))
    ]
    keys = [row.cells[0] for row in complete_rows]
    allows_comments = not any(key.startswith("#") for key in keys)
    allows_notes = bool(keys) and not any(map(_NOTE_LABEL.match, keys))
    has_value_keys = bool(keys) and all(map(_VALUE.fullmatch, keys))
    max_word_count = max((len(key.split()) for key in keys), default=0)
    max_length = max(map(len, keys), default=0)
    complete_lines = {row.line for row in complete_rows}
    last_line = max(complete_lines, default=header.line)
    selected = []
    is_below_gap = False
    for row in rows:
        if not row.cells:
            is_below_gap = row.line > last_line
            continue
        if row.cells == header.cells:
            raise CsvFormatError(row.line, "this row repeats the headings", "delete it")
        if row.line not in complete_lines and keys:
            text = row.cells[0]
            if text == "```":
                continue
            is_comment = allows_comments and _COMMENT.match(text)
            text = text.lstrip("#").strip() if is_comment else text
            is_labelled = allows_notes and _NOTE_LABEL.match(text)
            is_prose = len(text.split()) > max_word_count + 1 or len(text) > 2 * max_length + 10
            if is_comment:
                if has_value_keys:
                    could_be_key = bool(_VALUE.fullmatch(text))
                else:  # before a digit, "#" may be a number sign, as in "# 1 seed"
                    could_be_key = text[:1].isdigit() or not (is_labelled or is_prose)
                if could_be_key and not is_below_gap and not _SEPARATOR_LINE.fullmatch(row.source):
                    raise _make_comment_error(row)
                continue
            if is_below_gap and (is_labelled or (has_value_keys and is_prose)):
                continue
            if is_labelled or (row.line > last_line and is_prose):
                raise _make_note_error(row)
        selected.append(row)
    return selected


def check_no_unit_row(body: list[Row]) -> None:
    """Raise an error if `body` starts with a row of units, such as ",(kg)", which is not data."""
    cells = [cell for row in body[:1] for cell in row.cells if cell]
    is_unit = re.compile(r"\(.+\)|\[.+\]").fullmatch
    if cells and all(map(is_unit, cells)) and not any(map(is_unit, body[-1].cells)):
        message = f'"{cells[0][:40]}" is not a number or other data, but looks like a unit'
        raise CsvFormatError(body[0].line, message, "move the units into the headings")
