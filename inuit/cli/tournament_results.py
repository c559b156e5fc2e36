"""The tournament commands for results."""

from collections.abc import Callable
from typing import Any

import click

from inuit.app.desk import Change
from inuit.app.importing import import_record
from inuit.app.places import is_path
from inuit.cli import shell
from inuit.cli.desk import desk, desk_command, round_option, show_moves
from inuit.cli.options import (
    by_option,
    json_option,
)
from inuit.game.findings import read_head
from inuit.game.game import Game
from inuit.refusal import Refusal
from inuit.tournament import records
from inuit.tournament.entries import signature
from inuit.tournament.events import SlipEntered
from inuit.tournament.tournament import Tournament
from inuit.views import tournament as views
from inuit.views.language import _, listed
from inuit.views.standings import moves_json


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


@desk_command(
    "result", "result cup --table 1 14 9 17 9", "result cup --table 2 --game table2.jsonl"
)
@_result_options
def result(name: str, as_json: bool, **given: Any) -> None:
    """Enter a slip's POINTS in seat order, or a recorded game. Of both, the game counts."""
    _report(
        _enter(name, None, **given), given["round_number"], given["table"], as_json, corrected=False
    )


@desk_command("correct", "correct cup --round 1 --table 1 14 9 7 9 --reason 'misread a 7'")
@_result_options
@click.option("--reason", required=True, metavar="TEXT", help="Why the result was wrong.")
@by_option
def correct(name: str, reason: str, by: str | None, as_json: bool, **given: Any) -> None:
    """Replace a table's result, and say whose rank moves. Past seatings stay as they were."""
    _report(
        _enter(name, signature(reason, shell.who(by)), **given),
        given["round_number"],
        given["table"],
        as_json,
        corrected=True,
    )


def _enter(
    name: str,
    why: dict[str, str | None] | None,
    points: tuple[int, ...],
    table: int,
    round_number: int | None,
    game: str | None,
    head: str | None,
) -> Change:
    if bool(points) == bool(game):
        raise click.UsageError("Give either each player's POINTS, or --game.")
    at, slip_head = desk(name), head and read_head(head)
    reading = shell.places().stream(game).read() if game else None

    def decide(known: Tournament) -> Tournament:
        number, found = known.round(round_number).number, known.table(round_number, table)
        if game is None or reading is None:
            return known.then(
                SlipEntered(
                    round=number,
                    table=table,
                    points=points,
                    head=slip_head,
                    corrects=bool(why),
                    personal=why or {},
                )
            )
        if slip_head:
            records.require_head(reading.events, slip_head)
        try:
            tied = known.then(records.tie(known, number, found, Game.of(reading, game), why))
        except Refusal as refusal:
            raise refusal.at(source=game) from None
        if game == "-" or is_path(game):
            import_record(at.store, reading, game, f"{name}-{number}-{table}")
        return tied

    return at.change(decide)


def _report(
    change: Change, round_number: int | None, number: int, as_json: bool, *, corrected: bool
) -> None:
    now = change.after
    seated, table = now.round(round_number), now.table(round_number, number)
    if table.slip and table.record and table.disputed:
        shell.complain(
            Refusal(
                "slip-disagrees",
                round=seated.number,
                table=number,
                slip=table.slip.points,
                points=table.record.points,
            )
        )
    if as_json:
        moved = moves_json(change.before, now) if corrected else []
        shell.print_json(
            {
                "round": seated.number,
                **views.table_json(now, table),
                "missing": seated.missing,
                "moved": moved,
            }
        )
        return
    scores = zip(table.seats, table.result.points if table.result else (), strict=True)
    shell.say(
        f"{views.round_title(seated)}, {_('Table {table}', table=number)}: "
        + ", ".join(f"{now.labels[it]} {points}" for it, points in scores)
    )
    if corrected:
        show_moves(change)
    elif seated.missing:
        shell.say(_("Tables still to come: {tables}.", tables=listed(seated.missing)))
    else:
        shell.say(_("Every result of this round is in."))
