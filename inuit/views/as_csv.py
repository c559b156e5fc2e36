"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

from inuit.game.game import Game
from inuit.game.sheets.writer import write_actions
from inuit.rules.events import TurnSkipped
from inuit.tournament.tournament import Tournament
from inuit.views.outgoing.standings import standing_views

_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def table_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV in which no text becomes a formula. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_harmless(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _harmless(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon, a spreadsheet begins a new cell after each.
    parts = cell.split(";")
    return ";".join(f"'{it}" if it.lstrip(' "').startswith(_FORMULA_STARTS) else it for it in parts)


def record_csv(record: Game | Tournament) -> bytes:
    """A game's turns, or a tournament's standings."""
    return game_csv(record) if isinstance(record, Game) else standings_csv(record, None, None)


def game_csv(game: Game) -> bytes:
    """A row a turn. What was not seen is an empty cell."""
    columns = ["turn", "player", "symbol", "white", "blue", "sign", "actions", "big", "small"]
    rows: list[Sequence[object]] = [
        [*columns, *(f"points {name}" for name in game.names), "ruling", "note", "mended"]
    ]
    for entry, turn, before, after, _ in game.turns:
        seat, roll = entry.events[0].seat, entry.roll  # type: ignore[attr-defined]
        if roll:
            actions = write_actions(entry.actions, "choose")
            played = [roll.symbol, roll.white, roll.blue, roll.sign, actions]
        else:
            played = ["skip" if isinstance(entry.events[0], TurnSkipped) else "unseen", *[None] * 4]
        caught = [now - was for now, was in zip(after.tubs[seat], before.tubs[seat], strict=True)]
        rulings = " / ".join(reason or "(erased)" for reason in entry.rulings)
        remarks = [rulings, " / ".join(entry.notes), "yes" if entry.corrected else None]
        rows.append([turn, game.names[seat], *played, *caught, *after.points, *remarks])
    return table_csv(rows)


def standings_csv(tournament: Tournament, after: int | None, group: str | None) -> bytes:
    """The standings, with numbers as numbers."""
    columns = ["rank", "entrant", "name", "class", "group", "points", "share", "wins", "opponents"]
    numbers = [it.number for it in tournament.rounds[:after]]
    rows: list[Sequence[object]] = [[*columns, *(f"fish {number}" for number in numbers)]]
    for row in standing_views(tournament, after, group):
        fish = {it.round: it.fish for it in row.results}
        figures = (round(it, 4) for it in (row.points, row.share, row.wins, row.opponents))
        who = [row.rank, row.entrant, row.name, row.school_class, row.group]
        rows.append([*who, *figures, *map(fish.get, numbers)])
    return table_csv(rows)
