"""CSV, with any of the separators in use."""

import csv
import io
import re

from inuit.refusal import Unreadable, notice
from inuit.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, Grid, Row

SEPARATORS = "\t;|,"
"""The later a separator stands here, the more likely it is to be part of a text."""

DECLARATION = re.compile(f'"?sep=([{SEPARATORS}])"?$', re.IGNORECASE | re.MULTILINE)
"""A first line that tells Excel the separator."""


def read_delimited(text: str, separator: str) -> Grid:
    """The rows of a text, split at one separator."""
    if text.count("\n") > MOST_ROWS:
        raise Unreadable("too-many-rows", most=MOST_ROWS)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        records = [cells[:MOST_COLUMNS] for cells in reader]
    except csv.Error as error:
        raise Unreadable("bad-csv", why=str(error)) from None
    # A quote that is never closed swallows every line after it, and with them children.
    if text.count('"') % 2 and any("\n" in cell.strip() for it in records[-1:] for cell in it):
        raise Unreadable("bad-csv", why=notice("quote-not-closed")).at(line=len(records))
    rows = (Row(line, [cell.strip() for cell in it]) for line, it in enumerate(records, 1))
    return Grid(None, [row for row in rows if any(row.cells)])
