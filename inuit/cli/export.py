"""`inuit export`."""

from pathlib import Path

import click

from inuit.app.records import listing_of
from inuit.cli import shell
from inuit.cli.options import force_option, output_option
from inuit.game.game import Game
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import as_bytes, without
from inuit.views.as_csv import game_csv

_BY_SUFFIX = {".txt": "sheet", ".csv": "csv"}


@shell.command(
    "export", "export round1 -o round1.jsonl --anonymous", "export game.jsonl --format sheet"
)
@click.argument("game")
@output_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "sheet", "csv"]),
    help="Default: sheet for a .txt file, csv for a .csv file, else jsonl.",
)
@click.option(
    "--anonymous", is_flag=True, help="Leave out all personal text. The head stays the same."
)
@force_option
def export(game: str, output: Path | None, form: str | None, anonymous: bool, force: bool) -> None:
    """A record holds everything; a sheet and a table hold the game as mended."""
    stream = shell.places().stream(game)
    reading = stream.read()
    if anonymous:
        reading.events = [without(event) for event in reading.events]
    form = form or _BY_SUFFIX.get(output.suffix.lower() if output else "", "jsonl")
    if form == "jsonl":
        listing_of(reading, stream.label)
        content = as_bytes(reading.events)
    elif form == "csv":
        content = game_csv(Game.of(reading, stream.label))
    else:
        # An illegal game can be written as a sheet, since editing that is how it gets mended.
        content = write_sheet(Game.of(reading, stream.label, legal=False)).encode()
    shell.deliver(content, output, force=force, source=game)
