"""`inuit record`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from inuit.app import games
from inuit.app.recording import RecordingSession
from inuit.cli import shell
from inuit.cli.options import PATH, PATH_OR_NAME, json_option
from inuit.cli.writing import report_saved, writable
from inuit.refusal import Unreadable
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
    repository, ref = shell.repository(), writable(game)
    if sheet:
        whole = games.Sheet(shell.typed_file(sheet), str(sheet), sheet.parent)
        report_saved(game, games.record_sheet(repository, ref, whole), as_json)
        return
    session = RecordingSession(repository, ref)
    if sys.stdin.isatty():
        from inuit.cli.prompts.recording import ask_at_table

        ask_at_table(session)
    else:
        session.take_all(_piped_lines(), "-")
    session.finish()
    if session.game:
        report_saved(game, session.game, as_json)
    elif not sys.stdin.isatty():
        raise Unreadable("no-players").at(source="-")


def _piped_lines() -> Iterator[str]:
    source = sys.stdin.buffer
    while chunk := source.readline(LARGEST_TYPED_FILE):
        if b"\0" in chunk:  # UTF-16 cannot be split into lines before it is decoded.
            chunk += source.read(LARGEST_TYPED_FILE)
        yield from typed_text(chunk, "-").removesuffix("\n").split("\n")
