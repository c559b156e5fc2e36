"""`inuit record`."""

import io
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

import click

from inuit.app.locator import is_path
from inuit.base.files import LARGEST_TYPED_FILE, typed_text
from inuit.base.refusal import Unreadable, notice
from inuit.cli import printing, shell
from inuit.cli.options import PATH, PATH_OR_NAME, json_option, rules_option
from inuit.cli.writing import report_saved, writable
from inuit.features.recording import games
from inuit.features.recording.session import RecordingSession
from inuit.game.sheets.doubts import doubts_about_encoding
from inuit.game.sheets.reader import check_sheet

_CHUNK = 2**16


@shell.command(
    "record",
    "record game.jsonl",
    "record game.jsonl --from sheet.txt",
    "record game.jsonl --rules our-box",
    stores=lambda given: not is_path(given["game"]),
)
@click.argument("game", type=PATH_OR_NAME)
@click.option(
    "--from",
    "sheet",
    type=PATH,
    metavar="SHEET",
    help="Record a whole sheet, or none of it: text, CSV or a workbook.",
)
@rules_option
@json_option
def record(game: str, sheet: Path | None, rules: str | None, as_json: bool) -> None:
    """In a terminal it asks for a line a turn; type "help" there. Lines can also be piped in.

    Each accepted line is stored before inuit waits for the next.
    """
    repository, ref = shell.repository(), writable(game)
    finder = shell.rules_finder(sheet.parent if sheet else Path())
    if rules:
        asked = games.rules_asked_for(repository, ref, shell.rules_finder(), rules)
        finder = replace(finder, game_rules=asked, must_match=True)
    if sheet:
        ref = games.with_known(ref, repository.load(ref) if ref.stream.exists() else None)
        check = partial(check_sheet, game=ref.known, source=str(sheet), finder=finder)
        checked = shell.worked_through(sheet, shell.sheet_file(sheet), check, may_ask=not as_json)
        made = games.record_checked(repository, ref, checked)
        report_saved(game, made.after, as_json, made.added, checked.findings)
        if checked.header.place.table and made.before is None:
            printing.complain(notice("counts-for-no-table"))
        return
    session = RecordingSession(repository, ref, finder)
    if sys.stdin.isatty():
        from inuit.cli.prompts.recording import ask_at_table

        ask_at_table(session)
    else:
        session.take_all(_piped_lines(), "-")
    session.finish()
    if session.game:
        printing.warn(*session.new_doubts())
        report_saved(game, session.game, as_json)
    elif not sys.stdin.isatty():
        raise Unreadable("no-players").at(source="-")


def _piped_lines() -> Iterator[str | None]:
    """The lines on standard input, with a None each time before it waits for more of them."""
    source, begun = cast("io.BufferedReader", sys.stdin.buffer), b""
    while chunk := source.read1(_CHUNK):
        if b"\0" in chunk:  # UTF-16 cannot be split into lines before it is decoded.
            begun = shell.rest_of_input(begun + chunk)
            break
        whole, end, begun = (begun + chunk).rpartition(b"\n")
        if len(begun) > LARGEST_TYPED_FILE:
            raise Unreadable("file-too-large", most=LARGEST_TYPED_FILE // 2**20).at(source="-")
        yield from [*_lines_in(whole + end), None]
    yield from _lines_in(begun)


def _lines_in(content: bytes) -> list[str]:
    lines = typed_text(content, "-")
    printing.warn(*doubts_about_encoding(lines))
    return lines.text.removesuffix("\n").split("\n") if content else []
