"""The tournament commands for results."""

from collections.abc import Callable
from typing import Any

import click

from inuit.app import tournaments
from inuit.cli import printing, shell
from inuit.cli.options import by_option, json_option
from inuit.cli.tournament.group import (
    change,
    round_option,
    status_after,
    tournament_command,
)
from inuit.views.outgoing.tournaments import entered_view
from inuit.views.terminal.tournaments import (
    entered_lines,
    entered_notices,
)


def _points(_context: object, _argument: object, typed: tuple[str, ...]) -> tuple[int, ...]:
    words = " ".join(typed).replace(",", " ").split()
    if wrong := [word for word in words if not word.isdecimal() or len(word) > 6]:
        raise click.BadParameter(f"{wrong[0]!r} is not a number of points.")
    return tuple(map(int, words))


def _result_options(function: Callable[..., None]) -> Any:
    for option in (
        json_option,
        click.option(
            "--head", metavar="HASH", help="The head on the slip, which the game must hold."
        ),
        click.option("--game", metavar="GAME", help="A recorded game, in place of POINTS."),
        round_option,
        click.option("--table", type=int, required=True, metavar="N", help="The table."),
        click.argument("points", nargs=-1, callback=_points),
    ):
        function = option(function)
    return function


@tournament_command(
    "result", "result cup --table 1 14 9 17 9", "result cup --table 2 --game table2.jsonl"
)
@_result_options
@by_option
def result(name: str, by: str | None, **given: Any) -> None:
    """Enter a slip's POINTS in seat order, or a recorded game. Of both, the game counts."""
    _enter(name, None, shell.who(by), **given)


@tournament_command("correct", 'correct cup --round 1 --table 1 14 9 7 9 --reason "misread a 7"')
@_result_options
@click.option("--reason", required=True, metavar="TEXT", help="Why the result was wrong.")
@by_option
def correct(name: str, reason: str, by: str | None, **given: Any) -> None:
    """Replace a table's result, and say whose rank moves. Past seatings stay as they were."""
    _enter(name, reason, shell.who(by), **given)


def _enter(
    name: str,
    reason: str | None,
    by: str | None,
    points: tuple[int, ...],
    table: int,
    round_number: int | None,
    game: str | None,
    head: str | None,
    as_json: bool,
) -> None:
    if bool(points) == bool(game):
        raise click.UsageError("Give either each player's POINTS, or --game.")
    entry = tournaments.ResultEntry(round_number, table, head, reason, by)
    if game:
        made = change(name, tournaments.hand_in_game, entry, game)
    else:
        made = change(name, tournaments.enter_slip, entry, points)
    shown = entered_view(status_after(made), made, round_number, table)
    printing.show(as_json, shown, entered_lines(made, round_number, table))
    printing.complain(*entered_notices(made, round_number, table))
