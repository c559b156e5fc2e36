"""CSV, with any of the separators in use."""

import csv
import io
import itertools
import re
from collections.abc import Iterator

from inuit.base.refusal import Unreadable, notice
from inuit.base.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, CellGrid, Row

SEPARATORS = "\t;|,"
"""The later a separator stands here, the more likely it is to be part of a text."""

DECLARATION = re.compile(f'"?sep=([{SEPARATORS}])"?$', re.IGNORECASE | re.MULTILINE)
"""A first line that tells Excel the separator."""


def read_delimited(text: str, separator: str) -> CellGrid:
    """The rows of a text, split at one separator."""
    if text.count("\n") > MOST_ROWS:
        raise Unreadable("too-many-rows", most=MOST_ROWS)
    rows = list(rows_in(text, separator))
    # A quote that is never closed swallows every line after it, and so drops children from a list.
    if rows and text.count('"') % 2 and any("\n" in cell for cell in rows[-1].cells):
        raise Unreadable("bad-csv", why=notice("quote-not-closed")).at(line=rows[-1].line)
    return CellGrid(None, rows)


def rows_in(text: str, separator: str) -> Iterator[Row]:
    """Each row that has something in it, read lazily."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for line, cells in enumerate(itertools.islice(reader, MOST_ROWS + 1), 1):
            if any(cells := [cell.strip() for cell in cells[:MOST_COLUMNS]]):
                yield Row(line, cells)
    except csv.Error as error:
        raise Unreadable("bad-csv", why=str(error)) from None
