"""`inuit export`."""

from pathlib import Path
from typing import get_args

import click

from inuit.base.refusal import WrongCall
from inuit.cli import printing, shell
from inuit.cli.options import (
    PATH_OR_NAME,
    all_option,
    excel_option,
    force_option,
    forks_option,
    output_option,
)
from inuit.features.exporting import exporting

_BY_SUFFIX = {".txt": "sheet", ".csv": "csv", ".zip": "archive"}


@shell.command(
    "export",
    "export round1 -o round1.jsonl --anonymous",
    "export game.jsonl --format sheet",
    "export game.jsonl -o game.csv --excel --lang de",
    "export cup -o cup.zip",
    "export cup round1/ --format tables -o tables",
)
@click.argument("game", type=PATH_OR_NAME, metavar="GAME", required=False)
@click.argument("more", type=PATH_OR_NAME, metavar="[GAME]...", nargs=-1)
@all_option
@forks_option
@output_option
@click.option(
    "--format",
    "form",
    type=click.Choice([*get_args(exporting.Format), "tables"]),
    help="Default: sheet for .txt, csv for .csv, archive for .zip, else jsonl.",
)
@click.option(
    "--anonymous", is_flag=True, help="Leave out all personal text. The head stays the same."
)
@excel_option
@force_option
def export(
    game: str | None,
    more: tuple[str, ...],
    whole_store: bool,
    forks: bool,
    output: Path | None,
    form: str | None,
    anonymous: bool,
    excel: bool,
    force: bool,
) -> None:
    """A record holds everything; a sheet and a table hold the game as mended.

    GAME may be a tournament, whose archive holds its games and standings too.

    The format "tables" takes any number of games, folders and tournaments, and writes games.csv,
    turns.csv and actions.csv into the folder that -o names.
    """
    if form == "tables":
        from inuit.cli.tables import export_tables  # No other format reads many games.

        games = [] if game is None else [game, *more]
        export_tables(
            games,
            output,
            whole_store=whole_store,
            forks=forks,
            anonymous=anonymous,
            excel=excel,
            force=force,
        )
        return
    if more or whole_store or forks:
        raise WrongCall("one-game-at-a-time")
    if game is None:
        raise click.UsageError("Missing argument 'GAME'.")
    form = form or _BY_SUFFIX.get(
        output.suffix.lower() if output else "", "csv" if excel else "jsonl"
    )
    if excel and form != "csv":
        raise WrongCall("excel-needs-csv")
    repository = shell.repository()
    if repository.locator.means_a_folder(game):
        raise WrongCall("one-game-at-a-time")
    stream = repository.locator.stream(game)
    content, notices = exporting.export(repository, stream, form, anonymous=anonymous, excel=excel)
    printing.deliver(content, form, output, force=force, sources=[game])
    printing.complain(*notices)
    if output:
        exporting.note_written(repository, stream, output)
