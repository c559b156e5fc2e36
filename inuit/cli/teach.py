"""`inuit lessons` and `inuit print`."""

from collections.abc import Sequence
from pathlib import Path

import click

from inuit.base import language
from inuit.base.language import _
from inuit.cli import printing, shell
from inuit.cli.options import (
    PATH_OR_NAME,
    Turns,
    force_option,
    output_option,
    read_turns,
    rules_option,
)
from inuit.cli.shift import shift_options
from inuit.features.rulesets import printouts
from inuit.features.study.built_in import LESSONS, lesson, save_lesson
from inuit.features.study.lesson import Lesson
from inuit.features.study.page import lesson_html
from inuit.features.study.worksheet import require_task_count, task_in_turn, worksheet_html
from inuit.game.game import Game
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
    "print worksheet cup -o worksheet.html",
    "print worksheet game.jsonl --turn 5 --turn 12-14 -o worksheet.html",
    group=printouts_group,
)
@click.argument("games", type=PATH_OR_NAME, metavar="GAME...", nargs=-1, required=True)
@click.option(
    "--turn",
    "turns",
    type=read_turns,
    multiple=True,
    metavar="N|A-B",
    help="Turns of one game to ask about; repeat for more. Default: the five that teach most.",
)
@click.option(
    "--anonymous/--names",
    default=True,
    help="Call the players by their colours, which is the default, or by their names.",
)
@output_option
@force_option
def worksheet(
    games: tuple[str, ...],
    turns: tuple[Turns, ...],
    anonymous: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Make a worksheet from your own games, with answers.

    GAME may also be a folder, a tournament or an archive.
    """
    if output:
        printing.require_fit(output, "html", force=force, sources=games)
    if turns and len(games) > 1:
        raise click.UsageError("--turn goes with one game. Leave it out to have turns picked.")
    page = _chosen(games[0], turns, anonymous) if turns else _picked(games, anonymous)
    printing.deliver(page.encode(), "html", output, force=force, sources=games)


def _chosen(source: str, turns: Sequence[Turns], anonymous: bool) -> str:
    game = shell.load(source)
    if anonymous:
        from inuit.cli.anonymous import without_names

        (game,) = without_names([game], [source])
    numbers = [number for asked in turns for number in _rolled(game, asked)]
    require_task_count(len(numbers))
    return worksheet_html([task_in_turn(game, turn) for turn in numbers], game)


def _rolled(game: Game, turns: Turns) -> list[int]:
    """One turn, or those of a range that have a roll to ask about."""
    if turns.first is None:
        return [turns.last or 0]
    return [stage.turn for stage in game.between(*turns) if stage.entry.roll]


def _picked(games: Sequence[str], anonymous: bool) -> str:
    from inuit.cli.collecting import collect
    from inuit.features.finding.teaching import pick_tasks

    collection = collect(games, whole_store=False, forks=False)
    try:
        with printing.progress_bar(_("Reviewing")) as show:
            picks = pick_tasks(collection, names=not anonymous, workers=None, on_progress=show)
    finally:
        printing.complain(*collection.refused)
        printing.warn(*collection.notices())
    for number, pick in enumerate(picks, 1):
        place = _("{game}, turn {turn}", game=pick.source, turn=pick.turn)
        printing.say(f"{number}. {place}", err=True)
    return worksheet_html([pick.task for pick in picks])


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
