"""Converts the columns of a CSV table to numbers, and rejects ambiguous ones."""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

_MISSING_VALUES = {"", "-", "–", "—", "..", "na", "n/a", "#n/a", "nan", "null"}
_GROUP_SEPARATORS = "'’ "
# Full-width digits and signs, the minus sign, and thin and non-breaking spaces.
_TO_ASCII = {wide: wide - 0xFEE0 for wide in range(0xFF0B, 0xFF1A)}
_TO_ASCII |= {0xA0: 0x20, 0x2009: 0x20, 0x202F: 0x20, 0x2212: 0x2D}
# 15.03, 9.30, 3.2020, 2020.03 and 1. may be dates, times, section numbers or ordinals.
_DATE_LIKE = re.compile(r"[1-9]\d?\.(\d{0,2}|\d{4})|0\.[0-5]\d|\d{4}\.\d\d?")
# A country calling code of one or two digits, or any longer run of digits.
_PHONE_NUMBER = re.compile(r"\+(1|7|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3,})")
_PHONE_HEADING = r"(?i)phone|t[eé]l[eé]fon|\b(t[eé]l|mobile|fax)\b|dial|code|电话|電話|手机|手機"
_CHANGE_HEADING = r"(?i)(?<!ex)change|delta|diff|gain|growth|increase|offset|Δ|±|[变變]化|增"
_DECIMAL_HINT = 'name the decimal mark: rows(decimal=",") or rows(decimal=".")'


class CsvFormatError(ValueError):
    """A CSV table is malformed or ambiguous at the 1-based `line`."""

    def __init__(self, line: int, message: str, hint: str) -> None:
        super().__init__(f"line {line}: {message}")
        self.line, self.message, self.hint = line, message, hint


class Cell(NamedTuple):
    line: int
    text: str


def _compile_number_pattern(decimal: str, group_separators: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}([{group_separators}])\d{{3}}(?:\1\d{{3}})*"
    lakh = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if decimal == "." else ""
    integer_part = rf"0|[1-9]\d*|{grouped}{lakh}"
    fraction, exponent = rf"[{decimal}]\d*", r"[eE][-+]?\d+"
    return re.compile(
        rf"(?a)[-+]?(?=[{decimal}]?\d)(?:{integer_part})?(?:{fraction})?(?:{exponent})?"
    )


_SEPARATORS = {".": _GROUP_SEPARATORS + ",", ",": _GROUP_SEPARATORS + "."}
_PATTERNS = {mark: _compile_number_pattern(mark, _SEPARATORS[mark]) for mark in _SEPARATORS}


def parse_number(text: str, decimal: str) -> float | None:
    """Parse `text` with the decimal mark `decimal`. Return None if it is not a finite number.

    >>> parse_number("1.234,5", ","), parse_number("1,234", "."), parse_number("007", ".")
    (1234.5, 1234, None)
    """
    text = text.translate(_TO_ASCII)
    if len(text) > 400 or not _PATTERNS[decimal].fullmatch(text):
        return None
    for separator in _SEPARATORS[decimal]:
        text = text.replace(separator, "")
    if text.lstrip("+-").isdigit():
        return int(text)
    number = float(text.replace(",", "."))
    return number if math.isfinite(number) else None


def is_missing(text: str) -> bool:
    return text.lower() in _MISSING_VALUES


def _list_valid_marks(text: str) -> str:
    """Return the decimal marks with which `text` parses as a number, as one string."""
    return "".join(mark for mark in ".," if parse_number(text, mark) is not None)


def _find_phone_number(values: list[Cell]) -> Cell | None:
    """Return a cell that may be a phone number, unless another shows that "+" is a sign."""
    texts = {cell: cell.text.translate(_TO_ASCII).replace(" ", "") for cell in values}
    signed = [cell for cell, text in texts.items() if text[:1] in "+-" or text == "0"]
    if not all(_PHONE_NUMBER.fullmatch(texts[cell]) for cell in signed):
        return None
    return next((cell for cell in signed if len(texts[cell]) > 2), None)


def _is_numeric_column(name: str, cells: list[Cell]) -> bool:
    """Return whether every cell is a number or a missing value.

    Raises an error if a minority of the cells are text, so that a typo cannot silently convert the
    column to text, or if conversion could drop the "+" of a phone number.
    """
    values = [cell for cell in cells if not is_missing(cell.text)]
    if not values:
        return not any(cell.text in ("Na", "Nan", "Null") for cell in cells)  # ordinary words
    phone_number = None if re.search(_CHANGE_HEADING, name) else _find_phone_number(values)
    if phone_number and re.search(_PHONE_HEADING, name):
        return False
    text_cells = [cell for cell in values if not _list_valid_marks(cell.text)]
    has_codes = any(cell.text.isdigit() for cell in text_cells)  # such as 007
    if text_cells and len(text_cells) * 2 < len(values) and not has_codes:
        raise _make_not_a_number_error(name, text_cells[0])
    if phone_number and not text_cells:
        message = f"{phone_number.text[:40]} could be a phone number or a positive number"
        hint = f'keep the column as text: rows(text=["{name}"]), or delete each "+"'
        raise CsvFormatError(phone_number.line, message, hint)
    return not text_cells


def _make_not_a_number_error(name: str, cell: Cell) -> CsvFormatError:
    message = f'"{cell.text[:40]}" is not a number, as the rest of "{name}" is'
    hint = f'correct it, or keep them all as text: rows(text=["{name}"])'
    return CsvFormatError(cell.line, message, hint)


class _NumericColumn:
    """The evidence that one column gives about its decimal mark."""

    def __init__(self, name: str, cells: list[Cell]) -> None:
        self.name, self.cells = name, cells
        self.ambiguous: list[Cell] = []  # such as 1,234
        self.evidence: dict[str, list[Cell]] = {}  # cells that are valid under one mark only
        for cell in cells:
            if re.search("[.,．，]", cell.text) and (marks := _list_valid_marks(cell.text)):
                if len(marks) == 1:
                    self.evidence.setdefault(marks, []).append(cell)
                else:
                    self.ambiguous.append(cell)
        if len(self.evidence) > 1:
            raise _make_not_a_number_error(name, min(reversed(self.evidence.values()), key=len)[0])
        self.mark = next(iter(self.evidence), None)
        self.is_date_like = self.mark == "." and all(
            _DATE_LIKE.fullmatch(cell.text) for cell in self.evidence["."]
        )

    def has_thousands_format(self) -> bool:
        """Return whether the column has values like both 980 and 1,250.

        The comma is then a thousands separator: a decimal format would pad both values or neither.
        """
        has_integer = any(re.fullmatch(r"-?[1-9]\d\d", cell.text) for cell in self.cells)
        return has_integer and any(re.search(r",\d\d0$", cell.text) for cell in self.ambiguous)


def _infer_marks(columns: list[_NumericColumn], delimiter: str | None) -> dict[str, str]:
    """Return the decimal mark of each column, by name. An omitted column holds text."""
    comma_columns = [column for column in columns if column.mark == ","]
    point_columns = [column for column in columns if column.mark == "."]
    if delimiter != ",":
        if comma_columns:
            columns = [column for column in columns if not column.is_date_like]
        point_columns = [column for column in point_columns if not column.is_date_like]
    if comma_columns and point_columns:
        comma, point = comma_columns[0].evidence[","][0], point_columns[0].evidence["."][0]
        message = f"{comma.text} and {point.text} (line {point.line}) need different decimal marks"
        raise CsvFormatError(comma.line, message, _DECIMAL_HINT)
    file_mark = "," if comma_columns else "." if point_columns else None
    if (
        not file_mark
        and delimiter == ","
        and any(column.has_thousands_format() for column in columns)
    ):
        file_mark = "."
    for column in columns:
        if column.mark or file_mark:
            continue
        for cell in column.ambiguous:
            # Between commas, an unquoted 1.234 is the standard form of a fraction.
            if delimiter != "," or "." not in cell.text:
                message = f"{cell.text} could be a fraction or thousands"
                raise CsvFormatError(cell.line, message, _DECIMAL_HINT)
    return {column.name: column.mark or file_mark or "." for column in columns}


def convert_columns(
    columns: Mapping[str, list[Cell]], delimiter: str | None, decimal: str | None
) -> dict[str, list[Any]]:
    """Return the values of the numeric columns. `delimiter` is None for a one-column table."""
    numeric_columns = {
        name: cells for name, cells in columns.items() if _is_numeric_column(name, cells)
    }
    if decimal:
        marks = dict.fromkeys(numeric_columns, decimal)
    else:
        marks = _infer_marks([_NumericColumn(*item) for item in numeric_columns.items()], delimiter)
    converted = {}
    for name, mark in marks.items():
        numbers = [parse_number(cell.text, mark) for cell in numeric_columns[name]]
        invalid_cells = [
            cell
            for cell, number in zip(numeric_columns[name], numbers, strict=True)
            if number is None and not is_missing(cell.text)
        ]
        if not invalid_cells:
            converted[name] = numbers
        elif len(invalid_cells) < len(numbers) - numbers.count(None):
            raise _make_not_a_number_error(name, invalid_cells[0])
    return converted
