"""The rows of an XLSX workbook, as text."""

import io
import itertools
import warnings
import zipfile

from inuit.refusal import Unreadable
from inuit.zipfiles import unpack, unpacking

LARGEST_UNPACKED = 16 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 100


def read_workbook(content: bytes) -> dict[str, list[list[str]]]:
    """Each visible sheet that has anything in it, by name."""
    import openpyxl

    with unpacking(content, LARGEST_UNPACKED) as packed, warnings.catch_warnings():
        if "xl/workbook.xml" not in packed.namelist():
            raise Unreadable("not-a-roster")
        # openpyxl reads some parts whole, so it gets a copy whose sizes are known to be true.
        with zipfile.ZipFile(checked := io.BytesIO(), "w") as copy:
            for member in {it.filename: it for it in packed.infolist()}.values():
                copy.writestr(member.filename, unpack(packed, member))
        warnings.simplefilter("ignore")
        sheets = {}
        for sheet in openpyxl.load_workbook(checked, read_only=True, data_only=True).worksheets[
            :20
        ]:
            sheet.reset_dimensions()
            cells = itertools.islice(
                sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), MOST_ROWS + 1
            )
            rows = [[_text(cell) for cell in row] if any(row) else [] for row in cells]
            if len(rows) > MOST_ROWS and rows[-1]:
                raise Unreadable("too-many-rows", most=MOST_ROWS)
            if sheet.sheet_state == "visible" and any(rows):
                sheets[sheet.title] = rows
        return sheets


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)
