"""`inuit correct`, `inuit undo` and `inuit note`."""

import sys
from pathlib import Path
from typing import Literal

import click

from inuit.base.language import _
from inuit.base.refusal import Refusal, notice
from inuit.cli import printing, shell
from inuit.cli.options import PATH, PATH_OR_NAME, by_option, json_option
from inuit.cli.writing import report_saved, writable
from inuit.features.recording import games
from inuit.game.game import Game
from inuit.views.terminal.event_log import last_correction
from inuit.views.terminal.games import noted


@shell.command(
    "correct",
    'correct game.jsonl --turn 13 "hack 2+1 b3 b4" --reason "typo"',
    'correct game.jsonl --turn 9 --insert unseen --reassign --reason "missed"',
    'correct game.jsonl "players: Ada, Benno" --reason "full name"',
    'correct game.jsonl --remove stop --reason "we played on"',
    'correct game.jsonl --from edited.txt --reason "checked against the paper"',
)
@click.argument("game", type=PATH_OR_NAME)
@click.argument("line", required=False)
@click.option("--turn", type=int, metavar="N", help="The turn; or the one that a sighting follows.")
@click.option("--insert", is_flag=True, help="Insert LINE as turn N, or a sighting after it.")
@click.option(
    "--remove", is_flag=True, help="Remove turn N, or the seen, leave, stop or result line."
)
@click.option(
    "--reassign", is_flag=True, help="Give later turns to the players whose turns they become."
)
@click.option("--from", "sheet", type=PATH, metavar="SHEET", help="An edited export of the game.")
@click.option("--reason", required=True, metavar="TEXT", help="Why the record was wrong.")
@by_option
@click.option("--yes", is_flag=True, help="Do not ask after showing a sheet's differences.")
@json_option
def correct(
    game: str,
    line: str | None,
    turn: int | None,
    insert: bool,
    remove: bool,
    reassign: bool,
    sheet: Path | None,
    reason: str,
    by: str | None,
    yes: bool,
    as_json: bool,
) -> None:
    """LINE is any line of a sheet, and replaces the one of its kind.

    Every later turn is judged again; if one would become illegal, nothing is written.
    """
    wanted: games.LineEdit | games.Sheet
    if sheet is None:
        if (insert and remove) or not (line or remove):
            raise click.UsageError(
                "Give the right LINE, or --insert and a LINE, --remove or --from."
            )
        op: Literal["insert", "remove", "replace"] = (
            "insert" if insert else "remove" if remove else "replace"
        )
        wanted = games.LineEdit(op, line or "", turn, reassign, shell.rules_finder())
    elif line or turn is not None or insert or remove:
        raise click.UsageError("--from takes no LINE, --turn, --insert or --remove.")
    else:
        wanted = games.Sheet(shell.sheet_file(sheet), str(sheet), shell.rules_finder(sheet.parent))

    def review(corrected: Game) -> None:
        printing.say(*last_correction(corrected))
        if sheet and not yes and sys.stdin.isatty() and not shell.ask(_("Record this correction?")):
            raise Refusal("called-off")

    ref = writable(game, legal=False)
    made = games.correct(
        shell.repository(), ref, wanted, reason, shell.who(by), None if as_json else review
    )
    if not made.added:
        printing.complain(notice("corrected-already" if insert or remove else "nothing-to-mend"))
    report_saved(game, made.after, as_json, made.added)


@shell.command("undo", "undo game.jsonl")
@click.argument("game", type=PATH_OR_NAME)
@by_option
@json_option
def undo(game: str, by: str | None, as_json: bool) -> None:
    """This too is a correction. A stop and a result after that turn go with it."""
    after = games.undo(shell.repository(), writable(game, legal=False), shell.who(by))
    if not as_json:
        printing.say(*last_correction(after))
    report_saved(game, after, as_json)


@shell.command("note", 'note game.jsonl --turn 12 "Why not d5?"')
@click.argument("game", type=PATH_OR_NAME)
@click.argument("text")
@click.option("--turn", type=int, metavar="N", help="The turn; 0 is the start. Default: the last.")
@json_option
def note(game: str, text: str, turn: int | None, as_json: bool) -> None:
    """The remark stays with its turn even if a correction changes the turn's number."""
    after = games.add_note(shell.repository(), writable(game), text, turn)
    if not as_json:
        printing.say(*noted(after))
    report_saved(game, after, as_json)
