"""The tournament commands for who takes part."""

from collections.abc import Iterable, Sequence

import click

from inuit.app import tournaments
from inuit.cli import printing, shell
from inuit.cli.options import by_option, json_option
from inuit.cli.tournament.group import change, current, tournament_command
from inuit.tournament.entries import Child
from inuit.tournament.events import Presence
from inuit.tournament.tournament import Tournament
from inuit.views.outgoing.tournaments import entrants_view
from inuit.views.terminal.tournaments import entrant_lines


@tournament_command("entrants", "entrants cup")
@json_option
def entrants(name: str, as_json: bool) -> None:
    """List the entrants. A CHILD in other commands is a name or a number from this list."""
    show_entrants(current(name).tournament, None, as_json)


@tournament_command("enter", 'enter cup "Mei Ling" --class 3b')
@click.argument("child")
@click.option("--class", "school_class", metavar="TEXT", help="The class or club.")
@click.option("--group", metavar="TEXT", help="The age group.")
@json_option
def enter(
    name: str, child: str, school_class: str | None, group: str | None, as_json: bool
) -> None:
    """Add a late entrant, who is seated from the next seating on."""
    now = change(name, tournaments.enter, Child(child, school_class, group)).after
    show_entrants(now, [len(now.entrants)], as_json)


@tournament_command("amend", "amend cup Adda --name Ada --reason typo")
@click.argument("child")
@click.option("--name", "new_name", default="", metavar="TEXT", help="The right name.")
@click.option("--class", "school_class", metavar="TEXT", help="The right class or club.")
@click.option("--group", metavar="TEXT", help="The right age group.")
@click.option("--reason", required=True, metavar="TEXT", help="Why it was wrong.")
@by_option
@json_option
def amend(
    name: str,
    child: str,
    new_name: str,
    school_class: str | None,
    group: str | None,
    reason: str,
    by: str | None,
    as_json: bool,
) -> None:
    """Mend an entrant's name, class or group."""
    details = Child(new_name, school_class, group)
    made = change(name, tournaments.amend, child, details, reason, shell.who(by))
    show_entrants(made.after, [(made.before or made.after).find(child).number], as_json)


@tournament_command("check-in", "check-in cup Ada Ben 7")
@click.argument("children", metavar="CHILD...", nargs=-1, required=True)
@json_option
def check_in(name: str, children: Sequence[str], as_json: bool) -> None:
    """Say who is here; all others are absent until they return."""
    show_entrants(change(name, tournaments.check_in, children).after, None, as_json)


def _presence_command(command: str, presence: Presence, summary: str) -> None:
    def run(name: str, children: Sequence[str], as_json: bool) -> None:
        show_entrants(
            change(name, tournaments.set_presence, children, presence).after, children, as_json
        )

    run.__doc__ = summary
    several = click.argument("children", metavar="CHILD...", nargs=-1, required=True)
    tournament_command(command, f"{command} cup Ada")(several(json_option(run)))


_presence_command("sit-out", "sitting-out", "Leave children out of the next seating only.")
_presence_command("withdraw", "withdrawn", "Seat children no more. They keep their points.")
_presence_command("return", "present", "Seat children again who were absent or had withdrawn.")


def show_entrants(now: Tournament, who: Iterable[int | str] | None, as_json: bool) -> None:
    """Print these entrants, or with None all."""
    shown = entrants_view(now, who)
    printing.show(as_json, shown, entrant_lines(shown))
