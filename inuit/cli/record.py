"""`inuit record`."""

import itertools
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from inuit.app.scribe import Scribe
from inuit.cli import shell
from inuit.cli.options import PATH, PATH_OR_NAME, json_option
from inuit.cli.writing import carry_out, report_saved, tell_tournaments, writable
from inuit.game.sheets.statements import HEADER, statements_in
from inuit.refusal import Refusal, Unreadable
from inuit.text import LARGEST_TYPED_FILE, typed_text


@shell.command("record", "record game.jsonl", "record game.jsonl --from sheet.txt")
@click.argument("game", type=PATH_OR_NAME)
@click.option(
    "--from", "sheet", type=PATH, metavar="SHEET", help="Record a whole sheet, or none of it."
)
@json_option
def record(game: str, sheet: Path | None, as_json: bool) -> None:
    """In a terminal it asks for a line a turn; type "help" there. Lines can also be piped in.

    Each accepted line is stored before the next is read.
    """
    scribe = Scribe(writable(game))
    if sheet:
        scribe.take_sheet(shell.typed_file(sheet), str(sheet), sheet.parent)
    elif sys.stdin.isatty():
        from inuit.cli.table_prompt import ask_at_table

        ask_at_table(scribe)
    else:
        _take_piped(scribe)
    scribe.finish()
    if scribe.game:
        report_saved(game, scribe.game, as_json)
        tell_tournaments(scribe.stream, scribe.game)
    elif not sys.stdin.isatty():
        raise Unreadable("no-players").at(source="-")


def _take_piped(scribe: Scribe) -> None:
    """Stop at the first refusal, since the lines after it would go to the wrong players."""
    for_statements, for_sheet = itertools.tee(_piped_lines())
    for number, statement in enumerate(statements_in(for_statements)):
        if number == 0 and scribe.game and statement.key in HEADER and statement.key != "start":
            scribe.take_sheet("\n".join(for_sheet), "-", Path())
            return
        try:
            if not carry_out(scribe, statement):
                return
        except Refusal as refusal:
            refusal.at(source="-", line=statement.line)
            raise refusal.hint("rest-not-recorded" if scribe.game else "nothing-recorded") from None


def _piped_lines() -> Iterator[str]:
    source = sys.stdin.buffer
    while chunk := source.readline(LARGEST_TYPED_FILE):
        if b"\0" in chunk:  # UTF-16 cannot be split into lines before it is decoded.
            chunk += source.read(LARGEST_TYPED_FILE)
        yield from typed_text(chunk, "-").removesuffix("\n").split("\n")
