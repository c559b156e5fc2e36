"""Exporting a record in each form in which it can leave."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from inuit.app import archive
from inuit.app.auditing import stored_games
from inuit.app.loading import ANY_GAME, GAME
from inuit.app.locator import is_stored
from inuit.app.records import TOURNAMENT, type_of
from inuit.app.repository import Repository
from inuit.app.results import read_caught_up
from inuit.game.game import Game
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import as_bytes, without
from inuit.log.stream import Stream
from inuit.tournament.tournament import Tournament, is_tournament

FORMATS = ("jsonl", "sheet", "csv", "archive")


def export(
    repository: Repository,
    stream: Stream,
    form: str,
    as_csv: Callable[[Game | Tournament], bytes],
    *,
    anonymous: bool,
) -> bytes:
    """A game or a tournament in one of the `FORMATS`. `as_csv` is the view that makes a table."""
    reading, source = read_caught_up(repository, stream), stream.label
    if anonymous:
        reading = replace(reading, events=[without(event) for event in reading.events])
    if form == "jsonl":
        return as_bytes(type_of(reading).read(reading, source).events)
    if form == "archive":
        return archive.pack(
            TOURNAMENT.read(reading, source), stored_games(repository), anonymous=anonymous
        )
    if form == "sheet":
        # An illegal game can be written as a sheet, since editing that is how it gets corrected.
        return write_sheet(ANY_GAME.read(reading, source)).encode()
    return as_csv((TOURNAMENT if is_tournament(reading.events) else GAME).read(reading, source))


def note_written(repository: Repository, stream: Stream, path: Path) -> None:
    """An export is only a copy, even if it lies where a file lay that was handed in."""
    if is_stored(stream) and path.resolve() in repository.store.origins().values():
        repository.store.forget_origin(path.resolve())
