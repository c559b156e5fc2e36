"""Writes the same sheets as each kind of spreadsheet file."""

import datetime
import html
import io
import zipfile
from typing import NamedTuple

import openpyxl
import xlwt


class Tab(NamedTuple):
    """A sheet. Rows and columns count from 0, and a merge is a row, a column and a height."""

    rows: list
    name: str = "Sheet1"
    hidden: tuple = ()
    merges: tuple = ()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return content.getvalue()


def rewritten(content, *pairs):
    """A ZIP file with some texts replaced in all its parts."""
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        parts = {name: packed.read(name).decode() for name in packed.namelist()}
    for old, new in pairs:
        assert any(old in text for text in parts.values()), old
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    return zipped(parts)


def xlsx(*tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for tab in tabs:
        sheet = book.create_sheet(tab.name)
        for row in tab.rows:
            sheet.append([None if cell == "" else cell for cell in row])
        for row in tab.hidden:
            sheet.row_dimensions[row + 1].hidden = True
        for row, column, height in tab.merges:
            sheet.merge_cells(None, row + 1, column + 1, row + height, column + 1)
    book.save(content := io.BytesIO())
    return content.getvalue()


def strict_xlsx(*tabs):
    usual, strict = "http://schemas.openxmlformats.org", "http://purl.oclc.org/ooxml"
    return rewritten(
        xlsx(*tabs),
        (f"{usual}/spreadsheetml/2006/main", f"{strict}/spreadsheetml/main"),
        (f"{usual}/officeDocument/2006/relationships", f"{strict}/officeDocument/relationships"),
        ("<workbook ", '<workbook conformance="strict" '),
    )


def xls(*tabs):
    book = xlwt.Workbook()
    for tab in tabs:
        sheet = book.add_sheet(tab.name, cell_overwrite_ok=True)
        for row, column, height in tab.merges:
            sheet.merge(row, row + height - 1, column, column)
        for row, column, cell, _ in _cells(tab):
            style = xlwt.easyxf(
                num_format_str="D.M.YY" if isinstance(cell, datetime.date) else "General"
            )
            sheet.write(row, column, cell, style)
        for row in tab.hidden:
            sheet.row(row).hidden = True
    book.save(content := io.BytesIO())
    return content.getvalue()


def ods(*tabs):
    tables = ""
    for tab in tabs:
        cells = {(row, column): (cell, height) for row, column, cell, height in _cells(tab)}
        tables += f'<t:table t:name="{html.escape(tab.name)}">'
        for row, own in enumerate(tab.rows):
            tables += f'<t:table-row t:visibility="{"filter" if row in tab.hidden else "visible"}">'
            for column in range(len(own)):
                cell, height = cells.get((row, column), (None, 0))
                text = f'<t:table-cell t:number-rows-spanned="{height}"><x:p>{html.escape(str(cell))}</x:p></t:table-cell>'
                tables += text if height else "<t:covered-table-cell/>"
            tables += "</t:table-row>"
        tables += "</t:table>"
    return ods_of(tables)


def ods_of(tables):
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in [("o", "office"), ("t", "table"), ("x", "text")]
    )
    body = f"<o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<o:document-content {spaces}>{body}</o:document-content>",
        }
    )


def html_table(tab):
    rows = [f"<tr{' hidden' * (row in tab.hidden)}>" for row in range(len(tab.rows))]
    for row, _, cell, height in _cells(tab):
        rows[row] += f'<td rowspan="{height}">{html.escape(str(cell))}'
    return f"<html><body><table>{''.join(rows)}</table>".encode()


def _cells(tab):
    """Each cell that no merged one covers, with its height."""
    heights = {(row, column): height for row, column, height in tab.merges}
    covered = {
        (row + down, column) for row, column, height in tab.merges for down in range(1, height)
    }
    for row, cells in enumerate(tab.rows):
        for column, cell in enumerate(cells):
            if (row, column) not in covered:
                yield row, column, cell, heights.get((row, column), 1)


WORKBOOKS = [xlsx, strict_xlsx, xls, ods]
