"""The cells of a workbook's tab as text, and the limits on them."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inuit.base.refusal import Unreadable

LARGEST_UNPACKED = 16 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 100
MOST_SHEETS = 100
UNCALCULATED = "#FORMULA!"
"""Stands for a formula whose value the file does not hold."""

_ERROR = re.compile(
    r"#(N/A|NV|NAME\?|(REF|BEZUG|VALUE|WERT|DIV/0|NUM|ZAHL|NULL|SPILL|ÜBERLAUF|CALC|ERROR|FORMULA)!)"
    r"|Err:\d{3}"
)
_GUARD = re.compile(r"""(^|[;,])'(?=[ "]{0,9}[-=+@])""")
_SIZE_OF_A_CELL = 16


class Row(NamedTuple):
    """A row that has something in it. `line` is its number, counted from 1."""

    line: int
    cells: Sequence[str]
    hidden: bool = False
    merged: frozenset[int] = frozenset()
    """The columns in which it shares a cell with the row above."""

    def cell(self, column: int) -> str:
        """The text in a column, counted from 0."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The texts of the cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def has_text(self) -> bool:
        """Whether it has a letter or a digit, and is not only a ruled line or a box to tick."""
        return any(map(str.isalnum, "".join(self.cells)))


class CellGrid(NamedTuple):
    """One tab of a workbook. A grid that was read from text has no name."""

    name: str | None
    rows: Sequence[Row]
    hidden_columns: frozenset[int] = frozenset()


def is_error(cell: str) -> bool:
    """Whether a cell shows an error, such as `#N/A`, in place of a value."""
    return bool(_ERROR.fullmatch(cell))


def without_guard(cell: str) -> str:
    """A cell without the apostrophes that keep a text from being taken for a formula."""
    return _GUARD.sub(r"\1", cell) if "'" in cell else cell


def column_letter(column: int) -> str:
    """What a spreadsheet calls a column: A for 0, and AA for 26."""
    first, last = divmod(column, 26)
    return (column_letter(first - 1) if first else "") + chr(ord("A") + last)


def cell_text(value: object) -> str:
    """A cell's value as text."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case datetime.time() if not value.second:
            return value.isoformat("minutes")
    return str(value)


class GridBuilder:
    """Collects a workbook's tabs a cell at a time. Rows and columns count from 0.

    A few bytes can repeat or merge a cell a million times, so the size is counted here.
    """

    def __init__(self) -> None:
        self.grids: list[CellGrid] = []
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self._cells: dict[int, dict[int, str]] = defaultdict(dict)
        self._merged: dict[int, set[int]] = defaultdict(set)
        self._size = self._tabs = 0

    def put(self, row: int, column: int, text: str) -> None:
        """Fill a cell of the current tab."""
        if column >= MOST_COLUMNS or not text:
            return
        if row >= MOST_ROWS:
            raise Unreadable("too-many-rows", most=MOST_ROWS)
        self._size += len(text) + _SIZE_OF_A_CELL
        if self._size > LARGEST_UNPACKED:
            raise _too_large()
        self._cells[row][column] = text.strip()

    def merge_down(self, row: int, column: int, height: int) -> None:
        """Copy a merged cell's text into the rows below it that the cell spans."""
        if text := self._cells.get(row, {}).get(column):
            for below in range(row + 1, min(row + height, MOST_ROWS)):
                self.put(below, column, text)
                self._merged[below].add(column)

    def end_sheet(self, name: str | None) -> None:
        """Keep the current tab, unless it is empty, and begin the next."""
        self._tabs += 1
        if self._tabs > MOST_SHEETS:
            raise _too_large()
        rows = [
            Row(
                number + 1,
                [cells.get(column, "") for column in range(max(cells) + 1)],
                number in self.hidden_rows,
                frozenset(self._merged[number]),
            )
            for number, cells in sorted(self._cells.items())
            if any(text and column not in self._merged[number] for column, text in cells.items())
        ]
        if rows:
            self.grids.append(CellGrid(name, rows, frozenset(self.hidden_columns)))
        for part in (self._cells, self._merged, self.hidden_rows, self.hidden_columns):
            part.clear()


def _too_large() -> Unreadable:
    return Unreadable("workbook-too-large", sheets=MOST_SHEETS, most=LARGEST_UNPACKED // 2**20)
