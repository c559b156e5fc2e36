"""`inuit export`."""

from functools import partial
from pathlib import Path

import click

from inuit.app import exporting
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, excel_option, force_option, output_option
from inuit.refusal import WrongCall
from inuit.views.as_csv import record_csv

_BY_SUFFIX = {".txt": "sheet", ".csv": "csv", ".zip": "archive"}


@shell.command(
    "export",
    "export round1 -o round1.jsonl --anonymous",
    "export game.jsonl --format sheet",
    "export game.jsonl -o game.csv --excel --lang de",
    "export cup -o cup.zip",
)
@click.argument("game", type=PATH_OR_NAME)
@output_option
@click.option(
    "--format",
    "form",
    type=click.Choice(exporting.FORMATS),
    help="Default: sheet for .txt, csv for .csv, archive for .zip, else jsonl.",
)
@click.option(
    "--anonymous", is_flag=True, help="Leave out all personal text. The head stays the same."
)
@excel_option
@force_option
def export(
    game: str, output: Path | None, form: str | None, anonymous: bool, excel: bool, force: bool
) -> None:
    """A record holds everything; a sheet and a table hold the game as mended.

    GAME may be a tournament, whose archive holds its games and standings too.
    """
    form = form or _BY_SUFFIX.get(
        output.suffix.lower() if output else "", "csv" if excel else "jsonl"
    )
    if excel and form != "csv":
        raise WrongCall("excel-needs-csv")
    repository = shell.repository()
    stream = repository.locator.stream(game)
    content, notices = exporting.export(
        repository, stream, form, partial(record_csv, excel=excel), anonymous=anonymous
    )
    printing.deliver(content, form, output, force=force, source=game)
    printing.complain(*notices)
    if output:
        exporting.note_written(repository, stream, output)
