"""Tables for spreadsheets."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from inuit.base.language import decimal_mark
from inuit.game.game import Game
from inuit.game.sheets.writer import write_actions
from inuit.game.stages import Stage
from inuit.rules.events import HoleFished, TurnMissed, TurnSkipped
from inuit.tournament.tournament import Tournament
from inuit.views.outgoing.standings import standing_views

ENCODING = "utf-8-sig"
"""The byte order mark tells Excel that it is UTF-8."""
_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def table_csv(rows: Iterable[Sequence[object]], *, excel: bool = False) -> bytes:
    """A whole table as a file's content."""
    row_writer(text := io.StringIO(), excel=excel)(rows)
    return text.getvalue().encode(ENCODING)


def row_writer(file: TextIO, *, excel: bool) -> Callable[[Iterable[Sequence[object]]], None]:
    """A function that adds rows to a file as CSV, in which no text becomes a formula.

    With `excel` it has the separator and the decimal mark of the current language's Excel.
    """
    mark = decimal_mark() if excel else "."
    separator = ";" if mark == "," else ","
    writer = csv.writer(file, delimiter=separator)
    return lambda rows: writer.writerows([_cell(it, separator, mark) for it in row] for row in rows)


def _cell(value: object, separator: str, mark: str) -> object:
    if isinstance(value, float):
        return str(value).replace(".", mark)
    if not isinstance(value, str):
        return value
    if mark == "," and re.fullmatch(r"\d+[./-][\d./-]*", value):
        return f"{value}\u00a0"  # Without this space, the class 3/1 becomes a day in January.
    # A spreadsheet that expects the other separator begins a new cell after each.
    other = "," if separator == ";" else ";"
    parts = value.split(other)
    return other.join(
        f"'{it}" if it.lstrip(' "').startswith(_FORMULA_STARTS) else it for it in parts
    )


def record_csv(record: Game | Tournament, *, excel: bool = False) -> bytes:
    """A game's turns, or a tournament's standings."""
    rows = game_rows(record) if isinstance(record, Game) else standings_rows(record, None, None)
    return table_csv(rows, excel=excel)


def game_rows(game: Game) -> list[Sequence[object]]:
    """A row a turn. What was not seen is an empty cell, and points count what was seen."""
    columns = ["turn", "player", "symbol", "white", "blue", "sign", "actions", "big", "small"]
    rows: list[Sequence[object]] = [
        [*columns, *(f"points {name}" for name in game.names), "ruling", "note", "mended"]
    ]
    for stage in game.turns:
        entry, seat = stage.entry, stage.seat
        assert seat is not None
        if roll := entry.roll:
            actions = write_actions(entry.actions, "choose")
            played = [roll.symbol, roll.white, roll.blue, roll.sign, actions]
        else:
            played = [kind_without_roll(stage), *[None] * 4]
        rulings = " / ".join(reason or "(erased)" for reason in entry.rulings)
        remarks = [rulings, " / ".join(entry.notes), "yes" if entry.corrected else None]
        fish = [*caught_in(stage), *stage.after.points]
        rows.append([stage.turn, game.names[seat], *played, *fish, *remarks])
    return rows


def kind_without_roll(turn: Stage) -> str:
    """A sheet's word for a turn that has no roll."""
    return "skip" if isinstance(turn.entry.events[0], TurnSkipped) else "unseen"


def caught_in(turn: Stage) -> Sequence[int | None]:
    """The big and the small fish of a turn, unless some catch of it was not seen."""
    catches = [it.catch for it in turn.entry.actions if isinstance(it, HoleFished)]
    if isinstance(turn.entry.events[0], TurnMissed) or None in catches:
        return None, None
    return sum(it.big for it in catches if it), sum(it.small for it in catches if it)


def standings_rows(
    tournament: Tournament, after: int | None, group: str | None
) -> list[Sequence[object]]:
    """The standings, with numbers as numbers."""
    columns = ["rank", "entrant", "name", "class", "group", "points", "share", "wins", "opponents"]
    numbers = [it.number for it in tournament.rounds[:after]]
    rows: list[Sequence[object]] = [
        [*columns, *(f"fish {number}" for number in numbers), "group_rank", "presence"]
    ]
    for row in standing_views(tournament, after, group):
        fish = {it.round: it.fish for it in row.results}
        figures = (round(it, 4) for it in (row.points, row.share, row.wins, row.opponents))
        who = [row.rank, row.entrant, row.name, row.school_class, row.group]
        rows.append([*who, *figures, *map(fish.get, numbers), row.group_rank, row.presence])
    return rows
