"""The tournament commands for seating a round and starting its games."""

import click

from inuit.app import tournaments
from inuit.app.status import TournamentStatus
from inuit.cli import printing, shell
from inuit.cli.options import json_option
from inuit.cli.tournament.group import (
    change,
    current,
    round_option,
    status_after,
    tournament_command,
)
from inuit.tournament.events import MOST_ENTRANTS
from inuit.views.language import _
from inuit.views.outgoing.tournaments import (
    StartedView,
    entrants_view,
    seating_view,
)
from inuit.views.terminal.tournaments import table_lines
from inuit.views.tournament import round_title


@tournament_command("seat", "seat cup", "seat cup --final")
@click.option("--again", is_flag=True, help="Seat the latest round again, before play.")
@click.option("--final", is_flag=True, help="Seat the top four.")
@json_option
def seat(name: str, again: bool, final: bool, as_json: bool) -> None:
    """Seat the next round. Every result of the last one must be in."""
    _show(status_after(change(name, tournaments.seat, again=again, final=final)), None, as_json)


@tournament_command("tables", "tables cup --round 2")
@round_option
@json_option
def tables(name: str, round_number: int | None, as_json: bool) -> None:
    """Show a round's tables with their results."""
    _show(current(name), round_number, as_json)


@tournament_command("swap", "swap cup Ada Ben")
@click.argument("children", metavar="CHILD CHILD", nargs=2)
@json_option
def swap(name: str, children: tuple[str, str], as_json: bool) -> None:
    """Let two children change seats in the latest round, before play."""
    _show(status_after(change(name, tournaments.swap, *children)), None, as_json)


@tournament_command("pin", "pin cup Ada --table 1", "pin cup Ada")
@click.argument("child")
@click.option(
    "--table",
    type=click.IntRange(1, MOST_ENTRANTS),
    metavar="N",
    help="The table. Leave it out to unpin.",
)
@json_option
def pin(name: str, child: str, table: int | None, as_json: bool) -> None:
    """Keep a child at one table from the next seating on."""
    shown = entrants_view(change(name, tournaments.pin, child, table).after, [child])
    label = shown.entrants[0].label
    pinned = _("{name} is pinned to table {table}.", name=label, table=table)
    printing.show(as_json, shown, [pinned if table else _("{name} is not pinned.", name=label)])


@tournament_command("start", "start cup --table 2")
@click.option("--table", type=int, required=True, metavar="N", help="The table.")
@round_option
@json_option
def start(name: str, table: int, round_number: int | None, as_json: bool) -> None:
    """Start a table's game with its players filled in. Its result counts once it is declared."""
    repository = shell.repository()
    _change, game = tournaments.start_game(
        repository, tournaments.find(repository, name), round_number, table
    )
    printing.show(
        as_json, StartedView(game=game), [_('Record it with "inuit record {game}".', game=game)]
    )


def _show(status: TournamentStatus, number: int | None, as_json: bool) -> None:
    shown = seating_view(status, number)
    if as_json:
        printing.print_json(shown)
        return
    printing.say(round_title(status.tournament.round(number)))
    printing.say_wrapped(*table_lines(shown))
    printing.say(*(f"{_('warning')}: {wish.message}" for wish in shown.unmet))
