"""Exporting a record in each form in which it can leave."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from inuit.app.loading import ANY_GAME, GAME
from inuit.app.locator import is_stored
from inuit.app.records import TOURNAMENT, type_of
from inuit.app.repository import Repository
from inuit.base.files import LARGEST_TYPED_FILE
from inuit.base.refusal import Notice, Unreadable, notice
from inuit.base.zipfiles import unpacking
from inuit.features.importing import archive
from inuit.features.tournaments.days import stored_games
from inuit.features.tournaments.game_files import read_caught_up
from inuit.features.tournaments.rankings import standings_table
from inuit.game.entry import Stage
from inuit.game.game import Game
from inuit.game.sheets.writer import write_actions, write_sheet
from inuit.log.chain import LARGEST_RECORD, as_bytes, without
from inuit.log.streams import Stream
from inuit.rules.events import HoleFished, TurnMissed, TurnSkipped
from inuit.tournament.tournament import Tournament, is_tournament
from inuit.views.as_csv import table_csv

Format: TypeAlias = Literal["jsonl", "sheet", "csv", "archive"]


class Exported(NamedTuple):
    """An export, and what whoever asked for it should know."""

    content: bytes
    notices: Sequence[Notice]


def export(
    repository: Repository,
    stream: Stream,
    form: str,
    *,
    anonymous: bool,
    excel: bool,
) -> Exported:
    """A game or a tournament in some `Format`. With `excel`, a table suits the language's Excel."""
    reading, source = read_caught_up(repository, stream), stream.label
    notices = []
    if anonymous:
        reading = replace(reading, events=[without(event) for event in reading.events])
        notices.append(notice("texts-left-out"))
    if form == "jsonl":
        content = as_bytes(type_of(reading).read(reading, source).events)
    elif form == "archive":
        tournament = TOURNAMENT.read(reading, source)
        content = archive.pack(tournament, stored_games(repository), anonymous=anonymous)
    elif form == "sheet":
        # An illegal game can be written as a sheet, since editing that is how it gets corrected.
        content = write_sheet(ANY_GAME.read(reading, source)).encode()
    else:
        kind = TOURNAMENT if is_tournament(reading.events) else GAME
        content = record_csv(kind.read(reading, source), excel=excel)
    if not _can_be_read_back(form, content):
        notices.append(notice("too-large-to-read"))
    return Exported(content, notices)


def _can_be_read_back(form: str, content: bytes) -> bool:
    if form == "archive":
        try:
            with unpacking(content, archive.LARGEST_UNPACKED):
                pass
        except Unreadable:
            return False
    return form == "csv" or len(content) <= (
        LARGEST_TYPED_FILE if form == "sheet" else LARGEST_RECORD
    )


def note_written(repository: Repository, stream: Stream, path: Path) -> None:
    """Stop following a handed-in file that an export has replaced, since that is only a copy."""
    if is_stored(stream) and path.resolve() in repository.store.origins().values():
        repository.store.forget_origin(path.resolve())


def record_csv(record: Game | Tournament, *, excel: bool = False) -> bytes:
    """A game's turns, or a tournament's standings."""
    rows = game_rows(record) if isinstance(record, Game) else standings_table(record, None, None)
    return table_csv(rows, excel=excel)


def game_rows(game: Game) -> list[Sequence[object]]:
    """A row for each turn. What was not seen is an empty cell, and points count what was seen."""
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
    catches = [action.catch for action in turn.entry.actions if isinstance(action, HoleFished)]
    if isinstance(turn.entry.events[0], TurnMissed) or None in catches:
        return None, None
    return sum(fish.big for fish in catches if fish), sum(fish.small for fish in catches if fish)
