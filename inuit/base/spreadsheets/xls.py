"""The XLS workbooks of Excel 97 to 2003."""

import io

import olefile
import xlrd

from inuit.base.refusal import Refusal, Unreadable
from inuit.base.spreadsheets.grid import MOST_COLUMNS, CellGrid, GridBuilder, cell_text


def read_xls(content: bytes) -> list[CellGrid]:
    """Each visible tab that has anything in it."""
    builder = GridBuilder()
    try:
        book = xlrd.open_workbook(
            file_contents=_workbook_in(content),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            logfile=io.StringIO(),
        )
        for number in range(book.nsheets):
            if not (tab := book.sheet_by_index(number)).visibility:
                _read_tab(tab, book.datemode, builder)
            builder.end_sheet(tab.name)
            book.unload_sheet(number)
    except Refusal:
        raise
    except Exception as error:  # Damage shows as a dozen kinds of error.
        raise Unreadable("damaged-zip", why=str(error) or type(error).__name__) from None
    return builder.grids


def _workbook_in(content: bytes) -> bytes:
    """The workbook, taken out of its OLE container here because xlrd loops on a damaged one."""
    with olefile.OleFileIO(io.BytesIO(content)) as container:
        if container.exists("EncryptedPackage"):
            raise Unreadable("workbook-locked")
        for name in filter(container.exists, ("Workbook", "Book")):
            if container.get_size(name) <= len(content):
                return container.openstream(name).read()
    raise Unreadable("not-a-roster")


def _read_tab(tab: xlrd.sheet.Sheet, epoch: int, builder: GridBuilder) -> None:
    builder.hidden_rows.update(n for n, info in tab.rowinfo_map.items() if info.hidden)
    builder.hidden_columns.update(n for n, info in tab.colinfo_map.items() if info.hidden)
    for row in range(tab.nrows):
        cells = zip(tab.row_types(row)[:MOST_COLUMNS], tab.row_values(row), strict=False)
        for column, (kind, value) in enumerate(cells):
            if value != "":
                builder.put(row, column, _text(kind, value, epoch))
    for top, bottom, left, _ in tab.merged_cells:
        builder.merge_down(top, left, bottom - top)


def _text(kind: int, value: str | float, epoch: int) -> str:
    if kind == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(int(value), "#N/A")
    if kind == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(float(value), epoch)  # type: ignore[arg-type]
        return cell_text(moment.time() if float(value) < 1 else moment)
    return cell_text(bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value)
