"""The tournament commands for who takes part."""

from collections.abc import Iterable, Sequence

import click

from inuit.cli import shell
from inuit.cli.desk import current, desk, desk_command
from inuit.cli.options import by_option, json_option
from inuit.tournament import entries
from inuit.tournament.events import Presence, PresenceChanged
from inuit.tournament.roster import Child
from inuit.tournament.tournament import Tournament
from inuit.views.columns import columns
from inuit.views.language import _
from inuit.views.tournament import PRESENCE, entrants_json


@desk_command("entrants", "entrants cup")
@json_option
def entrants(name: str, as_json: bool) -> None:
    """List the entrants. A CHILD in other commands is a name or a number from this list."""
    now = current(name)
    show_entrants(now, now.entrants, as_json)


@desk_command("enter", "enter cup 'Mei Ling' --class 3b")
@click.argument("child")
@click.option("--class", "school_class", metavar="TEXT", help="The class or club.")
@click.option("--group", metavar="TEXT", help="The age group.")
@json_option
def enter(
    name: str, child: str, school_class: str | None, group: str | None, as_json: bool
) -> None:
    """Add a late entrant, who is seated from the next seating on."""
    now = (
        desk(name)
        .change(lambda it: entries.enter_late(it, Child(child, school_class, group)))
        .after
    )
    show_entrants(now, [len(now.entrants)], as_json)


@desk_command("amend", "amend cup Adda --name Ada --reason typo")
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
    change = desk(name).change(
        lambda it: entries.amend(it, it.find(child).number, details, reason, shell.who(by))
    )
    show_entrants(change.after, [change.before.find(child).number], as_json)


@desk_command("check-in", "check-in cup Ada Ben 7")
@click.argument("children", metavar="CHILD...", nargs=-1, required=True)
@json_option
def check_in(name: str, children: Sequence[str], as_json: bool) -> None:
    """Say who is here; all others are absent until they return."""
    now = (
        desk(name)
        .change(lambda it: entries.check_in(it, {it.find(child).number for child in children}))
        .after
    )
    show_entrants(now, now.entrants, as_json)


def _presence_command(command: str, presence: Presence, summary: str) -> None:
    def change(name: str, children: Sequence[str], as_json: bool) -> None:
        def decide(known: Tournament) -> Tournament:
            return known.then(
                *(
                    PresenceChanged(entrant=known.find(it).number, presence=presence)
                    for it in children
                )
            )

        now = desk(name).change(decide).after
        show_entrants(now, [now.find(child).number for child in children], as_json)

    change.__doc__ = summary
    several = click.argument("children", metavar="CHILD...", nargs=-1, required=True)
    desk_command(command, f"{command} cup Ada")(several(json_option(change)))


_presence_command("sit-out", "sitting-out", "Leave children out of the next seating only.")
_presence_command("withdraw", "withdrawn", "Seat children no more. They keep their points.")
_presence_command("return", "present", "Seat children again who were absent or had withdrawn.")


def show_entrants(now: Tournament, numbers: Iterable[int], as_json: bool) -> None:
    """Print the entrants with these numbers."""
    everyone = entrants_json(now)
    rows = [everyone[number - 1] for number in numbers]
    if as_json:
        shell.print_json({"entrants": rows})
        return
    cells = [
        [
            it["entrant"],
            it["name"],
            it["class"] or "",
            it["group"] or "",
            _(PRESENCE[it["presence"]]),
        ]
        for it in rows
    ]
    shell.say(
        *columns([[_("No."), _("Name"), _("Class"), _("Group"), _("State")], *cells], "><<<<")
    )
