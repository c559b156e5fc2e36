"""A record in each form in which it can leave."""

from dataclasses import replace

from inuit.app import archive
from inuit.app.auditing import stored_games
from inuit.app.loading import ANY_GAME, GAME
from inuit.app.records import TOURNAMENT, type_of
from inuit.app.repository import Repository
from inuit.app.results import read_caught_up
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import as_bytes, without
from inuit.log.stream import Stream
from inuit.tournament.tournament import is_tournament
from inuit.views.as_csv import game_csv, standings_csv

FORMATS = ("jsonl", "sheet", "csv", "archive")


def export(repository: Repository, stream: Stream, form: str, *, anonymous: bool) -> bytes:
    """A game or a tournament in one of the `FORMATS`."""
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
    if is_tournament(reading.events):
        return standings_csv(TOURNAMENT.read(reading, source), None, None)
    return game_csv(GAME.read(reading, source))
