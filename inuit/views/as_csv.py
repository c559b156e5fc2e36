"""Tables for spreadsheets."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from inuit.base.language import decimal_mark

ENCODING = "utf-8-sig"
"""The byte order mark tells Excel that it is UTF-8."""
_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def table_csv(rows: Iterable[Sequence[object]], *, excel: bool = False) -> bytes:
    """A whole table as a file's content."""
    row_writer(text := io.StringIO(), excel=excel)(rows)
    return text.getvalue().encode(ENCODING)


def row_writer(file: TextIO, *, excel: bool) -> Callable[[Iterable[Sequence[object]]], None]:
    """A function that adds rows to a file as CSV, in which no text becomes a formula.

    With `excel` it has the separator and the decimal mark of the current language's Excel.
    """
    mark = decimal_mark() if excel else "."
    separator = ";" if mark == "," else ","
    writer = csv.writer(file, delimiter=separator)
    return lambda rows: writer.writerows(
        [_cell(value, separator, mark) for value in row] for row in rows
    )


def _cell(value: object, separator: str, mark: str) -> object:
    if isinstance(value, float):
        return str(value).replace(".", mark)
    if not isinstance(value, str):
        return value
    if mark == "," and re.fullmatch(r"\d+[./-][\d./-]*", value):
        return f"{value}\u00a0"  # Without this space, the class 3/1 becomes a day in January.
    # A spreadsheet that expects the other separator splits the text there, so guard each part.
    other = "," if separator == ";" else ";"
    parts = value.split(other)
    return other.join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in parts
    )
