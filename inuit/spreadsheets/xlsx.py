"""Excel's XLSX workbooks."""

import io
import itertools
import warnings
import zipfile
from typing import IO

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from inuit.refusal import Unreadable
from inuit.spreadsheets.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    UNCALCULATED,
    CellGrid,
    GridBuilder,
    cell_text,
)
from inuit.zipfiles import unpack

# Strict Open XML differs in its namespaces, of which openpyxl knows only the usual ones.
_FROM_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
_YES = ("1", "true")


def read_xlsx(packed: zipfile.ZipFile) -> list[CellGrid]:
    """Each visible sheet that has anything in it."""
    builder, copy = GridBuilder(), _checked_copy(packed)
    with warnings.catch_warnings(), zipfile.ZipFile(copy) as parts:
        warnings.simplefilter("ignore")
        reader = ExcelReader(copy, read_only=True, data_only=True)
        reader.read()
        paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        for sheet in reader.wb.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                for row, values in enumerate(itertools.islice(rows, MOST_ROWS)):
                    is_empty = values.count(None) == len(values)
                    for column, value in enumerate(() if is_empty else values):
                        if value is not None:
                            builder.put(row, column, unescape(cell_text(value)))
                _read_layout(parts.open(paths[sheet.title]), builder)
                builder.end_sheet(sheet.title)
    return builder.grids


def _checked_copy(packed: zipfile.ZipFile) -> io.BytesIO:
    """A copy whose stated sizes are true, since openpyxl reads some parts whole."""
    with zipfile.ZipFile(checked := io.BytesIO(), "w") as copy:
        for member in {it.filename: it for it in packed.infolist()}.values():
            content = unpack(packed, member)
            for strict, usual in _FROM_STRICT.items():
                content = content.replace(strict, usual)
            copy.writestr(member.filename, content)
    return checked


def _read_layout(part: IO[bytes], builder: GridBuilder) -> None:
    """What is hidden, merged or not calculated.

    openpyxl tells this only of a sheet that it holds whole, with an object for each merged cell.
    """
    row = -1
    for _, element in iterparse(part):
        tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in _YES
        if tag == "col" and hidden:
            last = min(int(element.attrib["max"]), MOST_COLUMNS)
            builder.hidden_columns.update(range(max(int(element.attrib["min"]) - 1, 0), last))
        elif tag == "mergeCell":
            first, _, end = element.attrib["ref"].partition(":")
            (top, left), (bottom, _) = map(coordinate_to_tuple, (first, end or first))
            builder.merge_down(top - 1, left - 1, bottom - top + 1)
        elif tag == "row":
            row = int(float(element.get("r", row + 2))) - 1
            builder.hidden_rows.update([row] * hidden)
            for place, cell in enumerate(element):
                # A formula that gives an empty text has no value either, but it has that type.
                has_value = cell.findtext("{*}v") or cell.find("{*}is") is not None
                if has_value and row >= MOST_ROWS:
                    raise Unreadable("too-many-rows", most=MOST_ROWS)
                if not has_value and cell.get("t") != "str" and cell.find("{*}f") is not None:
                    name = cell.get("r")
                    column = coordinate_to_tuple(name)[1] - 1 if name else place
                    builder.put(row, column, UNCALCULATED)
            element.clear()
