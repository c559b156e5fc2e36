"""LibreOffice's ODS workbooks."""

import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from inuit.base.spreadsheets.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    UNCALCULATED,
    CellGrid,
    GridBuilder,
)
from inuit.base.zipfiles import unpack

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}{tag}" for tag in ("s", "tab", "line-break")}


def read_ods(packed: zipfile.ZipFile) -> list[CellGrid]:
    """Each visible tab that has anything in it."""
    document, builder = fromstring(unpack(packed, packed.getinfo("content.xml"))), GridBuilder()
    hiding = {
        style.get(f"{_STYLE}name")
        for style in document.iterfind(f"{_OFFICE}automatic-styles/{_STYLE}style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    for table in document.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") not in hiding:
            _read_table(table, builder)
            builder.end_sheet(table.get(f"{_TABLE}name", ""))
    return builder.grids


def _read_table(table: Element, builder: GridBuilder) -> None:
    for columns, element in _repeated(table.iter(f"{_TABLE}table-column"), "columns", MOST_COLUMNS):
        builder.hidden_columns.update(columns if _is_hidden(element) else ())
    for rows, element in _repeated(table.iter(f"{_TABLE}table-row"), "rows", MOST_ROWS + 1):
        for columns, cell in _repeated(iter(element), "columns", MOST_COLUMNS):
            if columns.start >= MOST_COLUMNS:
                break
            text = _text(cell) if cell.tag == f"{_TABLE}table-cell" else ""
            for row in rows if text else ():
                builder.hidden_rows.update([row] * _is_hidden(element))
                for column in columns:
                    builder.put(row, column, text)
                    builder.merge_down(
                        row, column, int(cell.get(f"{_TABLE}number-rows-spanned", 1))
                    )


def _repeated(elements: Iterator[Element], what: str, most: int) -> Iterator[tuple[range, Element]]:
    """Each element with the rows or columns that it stands for. Those past `most` count as one."""
    start = 0
    for element in elements:
        end = start + max(int(element.get(f"{_TABLE}number-{what}-repeated", 1)), 1)
        yield range(min(start, most), min(end, most + 1)), element
        start = end


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _text(cell: Element) -> str:
    if day := cell.get(f"{_OFFICE}date-value"):
        return day.removesuffix("T00:00:00")
    paragraphs = cell.findall(f"{_TEXT}p")
    if not paragraphs:
        is_bare = cell.get(f"{_TABLE}formula") and not cell.get(f"{_OFFICE}value-type")
        return UNCALCULATED if is_bare else cell.get(f"{_OFFICE}value", "")
    for element in cell.iter():
        if element.tag in _SPACES:
            element.text = " "
    return "\n".join("".join(paragraph.itertext()) for paragraph in paragraphs)
