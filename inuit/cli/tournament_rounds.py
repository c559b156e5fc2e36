"""The tournament commands for seating a round and starting its games."""

import click

from inuit.cli import shell
from inuit.cli.desk import current, desk, desk_command, round_option
from inuit.cli.options import json_option
from inuit.tournament import seating
from inuit.tournament.events import MOST_ENTRANTS, EntrantPinned
from inuit.tournament.tournament import Tournament
from inuit.views.language import _
from inuit.views.tournament import entrants_json, round_json, round_title


@desk_command("seat", "seat cup", "seat cup --final")
@click.option("--again", is_flag=True, help="Seat the latest round again, before play.")
@click.option("--final", is_flag=True, help="Seat the top four.")
@json_option
def seat(name: str, again: bool, final: bool, as_json: bool) -> None:
    """Seat the next round. Every result of the last one must be in."""
    desk(name).catch_up()
    now = (
        desk(name)
        .change(lambda it: it.then(seating.seat_round(it, again=again, final=final)))
        .after
    )
    _show(now, None, as_json)


@desk_command("tables", "tables cup --round 2")
@round_option
@json_option
def tables(name: str, round_number: int | None, as_json: bool) -> None:
    """Show a round's tables with their results."""
    _show(current(name), round_number, as_json)


@desk_command("swap", "swap cup Ada Ben")
@click.argument("children", metavar="CHILD CHILD", nargs=2)
@json_option
def swap(name: str, children: tuple[str, str], as_json: bool) -> None:
    """Let two children change seats in the latest round, before play."""
    change = desk(name).change(
        lambda it: it.then(seating.swapped(it, *(it.find(child).number for child in children)))
    )
    _show(change.after, None, as_json)


@desk_command("pin", "pin cup Ada --table 1", "pin cup Ada")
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
    now = (
        desk(name)
        .change(lambda it: it.then(EntrantPinned(entrant=it.find(child).number, table=table)))
        .after
    )
    label = now.labels[number := now.find(child).number]
    if as_json:
        shell.print_json({"entrants": [entrants_json(now)[number - 1]]})
        return
    shell.say(
        _("{name} is pinned to table {table}.", name=label, table=table)
        if table
        else _("{name} is not pinned.", name=label)
    )


@desk_command("start", "start cup --table 2")
@click.option("--table", type=int, required=True, metavar="N", help="The table.")
@round_option
@json_option
def start(name: str, table: int, round_number: int | None, as_json: bool) -> None:
    """Start a table's game with its players filled in. Its result counts once it is declared."""
    game = desk(name).start_game(round_number, table)[1]
    if as_json:
        shell.print_json({"game": game})
    else:
        shell.say(_('Record it with "inuit record {game}".', game=game))


def _show(now: Tournament, number: int | None, as_json: bool) -> None:
    seated = now.round(number)
    shown = round_json(now, seated)
    if as_json:
        shell.print_json(shown)
        return
    shell.say(round_title(seated))
    for table in shown["tables"]:
        points = table["fish"] or [""] * 4
        players = ", ".join(
            f"{it['label']} {own}".strip()
            for it, own in zip(table["players"], points, strict=False)
        )
        title = _("Table {table}", table=table["table"])
        shell.say_wrapped(f"{title}: {players}{' (!)' if table['disputed'] else ''}")
    shell.say(*(f"{_('warning')}: {wish['message']}" for wish in shown["unmet"]))
