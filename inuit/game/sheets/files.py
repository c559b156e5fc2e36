"""A sheet's text, from a file of any kind."""

import itertools

from inuit.code_pages import typed_in_any_code_page
from inuit.game.sheets.statements import Statement, statements
from inuit.game.sheets.words import Words
from inuit.refusal import Unreadable
from inuit.rules.actions import SYMBOLS
from inuit.spreadsheets.grid import UNCALCULATED, Grid, is_error
from inuit.spreadsheets.workbooks import read_workbook

_LONGEST_OPENING = 200


def sheet_in(content: bytes, source: str) -> str:
    """The text that was typed. A workbook gives a line for each row, with its cells in quotes."""
    try:
        grids = read_workbook(content)
        return typed_in_any_code_page(content, source) if grids is None else _game_among(grids)
    except Unreadable as refusal:
        raise refusal.at(source=source) from None


def _game_among(grids: list[Grid]) -> str:
    games = [it for it in grids if any(map(_is_of_a_game, statements(_text_of(it))))]
    if len(games := games or grids) > 1:
        raise Unreadable("several-games", items=[it.name for it in games])
    for row in games[0].rows if games else ():
        for error in filter(is_error, row.cells):
            refusal = (
                Unreadable("not-calculated")
                if error == UNCALCULATED
                else Unreadable("cell-has-error", error=error)
            )
            raise refusal.at(line=row.line)
    return "".join(map(_text_of, games))


def _is_of_a_game(line: Statement) -> bool:
    said = itertools.pairwise(Words(line.text[:_LONGEST_OPENING], ()))
    return line.key == "players" or any(
        one.means in SYMBOLS and other.kind == "number" for one, other in said
    )


def _text_of(grid: Grid) -> str:
    """Hidden rows are read too, as a game cannot do without some of its turns."""
    lines = {
        row.line: "\t".join(
            '"{}"'.format(" ".join(it.split()).replace('"', '""')) for it in row.cells
        )
        for row in grid.rows
    }
    return "".join(f"{lines.get(number, '')}\n" for number in range(1, max(lines) + 1))
