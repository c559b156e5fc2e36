"""`inuit lessons` and `inuit print`."""

from importlib.resources import files
from pathlib import Path

import click

from inuit.cli import shell
from inuit.cli.options import (
    PATH_OR_NAME,
    anonymous_option,
    force_option,
    output_option,
    rules_option,
)
from inuit.game.game import Game
from inuit.game.ruleset_files import find_rules
from inuit.game.sheets.reader import read_sheet
from inuit.log import disk
from inuit.log.chain import as_bytes
from inuit.refusal import WrongCall
from inuit.views import language, printouts
from inuit.views.columns import columns
from inuit.views.disguise import colour_names, disguised
from inuit.views.language import _
from inuit.views.lesson import lesson_html

LESSONS = ("first-moves", "weather", "luck-or-choice")


@shell.command("lessons", "lessons", "lessons first-moves --lang de")
@click.argument("name", required=False, type=click.Choice(LESSONS))
@force_option
def lessons(name: str | None, force: bool) -> None:
    """A lesson is saved in this folder, as a record and as a page for the class."""
    if name is None:
        shell.say(*columns([[it, _lesson(it).title] for it in LESSONS], "<<"))
        return
    game, record, page = _lesson(name), Path(f"{name}.jsonl"), Path(f"{name}.html")
    if not force and (taken := next(filter(Path.exists, (record, page)), None)):
        raise WrongCall("file-exists", path=str(taken))
    disk.save(record, as_bytes(game.events), overwrite=force)
    disk.save(page, lesson_html(game).encode(), overwrite=force)
    shell.say(_("Saved {record} and {page}. Open the page in a browser.", record=record, page=page))


def _lesson(name: str) -> Game:
    folder = files("inuit.replays")
    translated = folder / language.current.get() / f"{name}.txt"
    sheet = translated if translated.is_file() else folder / f"{name}.txt"
    return read_sheet(sheet.read_text(encoding="utf-8"))


printing = shell.command_group("print", "print board -o board.html")


@shell.command(
    "worksheet", "print worksheet game.jsonl --turn 5 --turn 12 -o worksheet.html", group=printing
)
@click.argument("game", type=PATH_OR_NAME)
@click.option(
    "--turn",
    "turns",
    type=int,
    multiple=True,
    required=True,
    metavar="N",
    help="A turn to ask about; repeat for each.",
)
@anonymous_option
@output_option
@force_option
def worksheet(
    game: str, turns: tuple[int, ...], anonymous: bool, output: Path | None, force: bool
) -> None:
    """Make a worksheet from chosen turns, with a page of answers."""
    played = shell.load(game)
    page = printouts.worksheet_html(
        disguised(played, colour_names([played])) if anonymous else played, turns
    )
    shell.deliver(page.encode(), output, force=force, source=game)


@shell.command("score-sheet", "print score-sheet -o score-sheet.html", group=printing)
@rules_option
@output_option
@force_option
def score_sheet(rules: str, output: Path | None, force: bool) -> None:
    """Make a blank sheet to fill in at a table."""
    shell.deliver(printouts.score_sheet_html(find_rules(rules)).encode(), output, force=force)


@shell.command("board", "print board --rules house.toml -o board.html", group=printing)
@rules_option
@output_option
@force_option
def board(rules: str, output: Path | None, force: bool) -> None:
    """Make a picture of the board with the name of every hole."""
    shell.deliver(printouts.board_html(find_rules(rules)).encode(), output, force=force)
