"""A sheet's text, from a file of any kind."""

import codecs
import csv
import io
import itertools
from collections.abc import Sequence
from pathlib import Path

from inuit.base.files import Decoded, typed_text
from inuit.base.refusal import Unreadable
from inuit.base.spreadsheets.grid import CellGrid, Row
from inuit.base.spreadsheets.workbooks import read_workbook
from inuit.game.sheets.keys import keyed
from inuit.game.sheets.words import Words
from inuit.rules.actions import SYMBOLS

_LONGEST_OPENING = 200


def sheet_in(content: bytes, source: str) -> Decoded:
    """The text that was typed. A workbook is given as CSV, since a sheet is text everywhere."""
    try:
        grids = read_workbook(content)
        return typed_text(content, source) if grids is None else Decoded(_game_among(grids))
    except Unreadable as refusal:
        raise refusal.at(source=source) from None


def saved_like(content: bytes, path: Path, was: str, text: str) -> bytes | None:
    """A file's content with another text, if it is plain UTF-8 that still says what it `was`."""
    said = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    if said != was or path.suffix.lower() in (".csv", ".tsv"):
        return None
    lines = text.replace("\n", "\r\n") if b"\r\n" in content else text
    return lines.encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8")


def _game_among(grids: Sequence[CellGrid]) -> str:
    games = [grid for grid in grids if any(map(_is_of_a_game, grid.rows))] or grids
    if len(games) > 1:
        raise Unreadable("several-games", items=[grid.name for grid in games])
    return _as_csv(games[0]) if games else ""


def _is_of_a_game(row: Row) -> bool:
    text = " ".join(row.filled)[:_LONGEST_OPENING]
    said = itertools.pairwise(Words(text, ()))
    has_roll = any(one.means in SYMBOLS and other.kind == "number" for one, other in said)
    return has_roll or keyed(text, ())[0] == "players"


def _as_csv(grid: CellGrid) -> str:
    """Hidden rows are read too, as a game cannot do without some of its turns."""
    cells = {row.line: [" ".join(cell.split()) for cell in row.cells] for row in grid.rows}
    writer = csv.writer(
        text := io.StringIO(), delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n"
    )
    writer.writerows(cells.get(line, ()) for line in range(1, max(cells) + 1))
    return text.getvalue()
