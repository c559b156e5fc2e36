"""A record in each form in which it can leave."""

from inuit.app import archive
from inuit.app.records import listing_of
from inuit.game.game import Game
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import as_bytes, without
from inuit.log.reading import Reading
from inuit.tournament.audit import Games
from inuit.tournament.tournament import Tournament, is_tournament
from inuit.views.as_csv import game_csv, table_csv
from inuit.views.standings import standings_table

FORMATS = ("jsonl", "sheet", "csv", "archive")


def export_record(
    reading: Reading, source: str, form: str, games: Games, *, anonymous: bool
) -> bytes:
    """A game or a tournament in one of the `FORMATS`."""
    if anonymous:
        reading = Reading(
            [without(event) for event in reading.events], reading.lines, reading.flaws
        )
    if form == "jsonl":
        listing_of(reading, source)
        return as_bytes(reading.events)
    if form == "archive":
        return archive.pack(
            Tournament.of(reading, source),
            games,
            anonymous=anonymous,
        )
    if form == "sheet":
        # An illegal game can be written as a sheet, since editing that is how it gets mended.
        return write_sheet(Game.of(reading, source, legal=False)).encode()
    if is_tournament(reading.events):
        return table_csv(standings_table(Tournament.of(reading, source), None, None))
    return game_csv(Game.of(reading, source))
