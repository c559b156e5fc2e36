"""Tables for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from inuit.game.entry import Entry
from inuit.game.game import Game
from inuit.game.sheets.writer import write_actions
from inuit.rules.events import HoleFished, TurnMissed, TurnSkipped
from inuit.tournament.tournament import Tournament
from inuit.views.language import decimal_mark
from inuit.views.outgoing.standings import standing_views

_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def table_csv(rows: Iterable[Sequence[object]], *, excel: bool = False) -> bytes:
    """CSV in which no text becomes a formula. The byte order mark tells Excel that it is UTF-8.

    With `excel` it has the separator and the decimal mark of the current language's Excel.
    """
    mark = decimal_mark() if excel else "."
    separator, text = ";" if mark == "," else ",", io.StringIO()
    cells = ([_cell(it, separator, mark) for it in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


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
    for entry, turn, before, after, _breaches in game.turns:
        seat, roll = entry.events[0].seat, entry.roll  # type: ignore[attr-defined]
        if roll:
            actions = write_actions(entry.actions, "choose")
            played = [roll.symbol, roll.white, roll.blue, roll.sign, actions]
        else:
            played = ["skip" if isinstance(entry.events[0], TurnSkipped) else "unseen", *[None] * 4]
        tubs = zip(after.tubs[seat], before.tubs[seat], strict=True)
        caught = [None if _has_unseen_catch(entry) else now - was for now, was in tubs]
        rulings = " / ".join(reason or "(erased)" for reason in entry.rulings)
        remarks = [rulings, " / ".join(entry.notes), "yes" if entry.corrected else None]
        rows.append([turn, game.names[seat], *played, *caught, *after.points, *remarks])
    return rows


def _has_unseen_catch(entry: Entry) -> bool:
    dips = (it for it in entry.actions if isinstance(it, HoleFished))
    return isinstance(entry.events[0], TurnMissed) or any(it.catch is None for it in dips)


def standings_rows(
    tournament: Tournament, after: int | None, group: str | None
) -> list[Sequence[object]]:
    """The standings, with numbers as numbers."""
    columns = ["rank", "entrant", "name", "class", "group", "points", "share", "wins", "opponents"]
    numbers = [it.number for it in tournament.rounds[:after]]
    rows: list[Sequence[object]] = [
        [*columns, *(f"fish {number}" for number in numbers), "group rank", "presence"]
    ]
    for row in standing_views(tournament, after, group):
        fish = {it.round: it.fish for it in row.results}
        figures = (round(it, 4) for it in (row.points, row.share, row.wins, row.opponents))
        who = [row.rank, row.entrant, row.name, row.school_class, row.group]
        rows.append([*who, *figures, *map(fish.get, numbers), row.group_rank, row.presence])
    return rows
