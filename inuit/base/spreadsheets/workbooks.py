"""Tells a workbook by its content, whatever its name, and hands it to the reader of its kind."""

import zipfile

from inuit.base.refusal import Unreadable
from inuit.base.spreadsheets.grid import LARGEST_UNPACKED, CellGrid
from inuit.base.zipfiles import is_zip, unpack, unpacking

_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def read_workbook(content: bytes) -> list[CellGrid] | None:
    """The visible tabs that have anything in them. None if this is no XLSX, ODS or XLS file.

    Each reader is imported only for its kind of file, as its library is slow to load.
    """
    if content.startswith(_OLD_OFFICE):
        from inuit.base.spreadsheets.xls import read_xls

        return read_xls(content)
    if not is_zip(content):
        return None
    with unpacking(content, LARGEST_UNPACKED) as packed:
        names = packed.namelist()
        if "xl/workbook.xml" in names:
            from inuit.base.spreadsheets.xlsx import read_xlsx

            return read_xlsx(packed)
        if b"encryption-data" in _part(packed, "META-INF/manifest.xml"):
            raise Unreadable("workbook-locked")
        if "content.xml" in names and b"spreadsheet" in _part(packed, "mimetype"):
            from inuit.base.spreadsheets.ods import read_ods

            return read_ods(packed)
    raise Unreadable("not-a-roster")


def _part(packed: zipfile.ZipFile, name: str) -> bytes:
    return unpack(packed, packed.getinfo(name)) if name in packed.namelist() else b""
