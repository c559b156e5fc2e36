"""`inuit lessons` and `inuit print`."""

from pathlib import Path

import click

from inuit.base import language
from inuit.base.language import _
from inuit.cli import printing, shell
from inuit.cli.anonymous import without_names
from inuit.cli.options import (
    PATH_OR_NAME,
    anonymous_option,
    force_option,
    output_option,
    rules_option,
)
from inuit.cli.shift import shift_options
from inuit.features.rulesets import printouts
from inuit.features.study.built_in import LESSONS, lesson, save_lesson
from inuit.features.study.lesson import Lesson
from inuit.features.study.page import lesson_html
from inuit.features.study.worksheet import tasks_in_turns, worksheet_html
from inuit.views.terminal.columns import columns


@shell.command("lessons", "lessons", "lessons first-moves --lang de")
@click.argument("name", required=False, type=click.Choice(LESSONS))
@force_option
def lessons(name: str | None, force: bool) -> None:
    """A lesson is saved in this folder, as a record and as a page for the class."""
    if name is None:
        printing.say(
            *columns(
                [
                    [lesson_name, lesson(lesson_name, language.current.get()).title]
                    for lesson_name in LESSONS
                ],
                "<<",
            )
        )
        return
    game = lesson(name, language.current.get())
    record, page = save_lesson(name, game, lesson_html(Lesson.of(game)), overwrite=force)
    printing.say(
        _("Saved {record} and {page}. Open the page in a browser.", record=record, page=page)
    )


printouts_group = shell.command_group("print", "print board -o board.html")


@shell.command(
    "worksheet",
    "print worksheet game.jsonl --turn 5 --turn 12 -o worksheet.html",
    group=printouts_group,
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
    if anonymous:
        (played,) = without_names([played])
    page = worksheet_html(played, tasks_in_turns(played, turns))
    printing.deliver(page.encode(), "html", output, force=force, sources=[game])


@shell.command("score-sheet", "print score-sheet -o score-sheet.html", group=printouts_group)
@rules_option
@output_option
@force_option
def score_sheet(rules: str | None, output: Path | None, force: bool) -> None:
    """Make a blank sheet to fill in at a table."""
    ruleset = shell.rules_finder().find(rules)
    printing.deliver(
        printouts.score_sheet_html(ruleset, Path(rules or ruleset.name).name).encode(),
        "html",
        output,
        force=force,
    )


@shell.command("board", "print board --rules house.toml -o board.html", group=printouts_group)
@rules_option
@output_option
@force_option
def board(rules: str | None, output: Path | None, force: bool) -> None:
    """Make a picture of the board with the name of every hole."""
    printing.deliver(
        printouts.board_html(shell.rules_finder().find(rules)).encode(), "html", output, force=force
    )


@shell.command(
    "ice-paper",
    "print ice-paper --rules our-box -o ice.html",
    "print ice-paper --right 1.5 --down -1 -o ice.html",
    group=printouts_group,
)
@rules_option
@shift_options
@output_option
@force_option
def print_ice_paper(
    rules: str | None, right: float, down: float, output: Path | None, force: bool
) -> None:
    """Make the A4 sheet to play through, with each hole's name."""
    ruleset = shell.rules_finder().find(rules)
    page = printouts.ice_paper_html(ruleset, (right, down))
    printing.deliver(page.encode(), "html", output, force=force)
    printing.warn(*printouts.out_of_reach(ruleset, (right, down)))
