"""The tournament commands for its roster and settings."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from inuit.app.listing import tournament_row
from inuit.cli import shell
from inuit.cli.desk import current, desk, desk_command, tournament
from inuit.cli.options import PATH, by_option, json_option, rules_option
from inuit.game.rulebooks import find_rules
from inuit.log.store import Filter
from inuit.text import LARGEST_TYPED_FILE, read_bytes
from inuit.tournament import entries
from inuit.tournament.events import TIE_BREAKS, Presence, PresenceChanged, Settings, SettingsChanged
from inuit.tournament.roster import Child, Layout, read_roster
from inuit.tournament.tournament import Tournament
from inuit.views.columns import columns
from inuit.views.language import _
from inuit.views.tournament import PRESENCE, entrants_json


def _tie_breaks(_context: object, _option: object, typed: str | None) -> tuple[str, ...] | None:
    names = None if typed is None else tuple(dict.fromkeys(typed.lower().replace(",", " ").split()))
    if names and names != ("none",) and not set(names) <= set(TIE_BREAKS):
        raise click.BadParameter(f"Name some of {', '.join(TIE_BREAKS)}; or none.")
    return () if names == ("none",) else names


def _setting_options(function: Any) -> Any:
    for option in (
        click.option(
            "--groups-separate/--groups-mixed",
            default=None,
            help="Seat each age group by itself. Default: mixed.",
        ),
        click.option(
            "--classes-apart/--classes-mixed",
            default=None,
            help="Keep classmates apart. Default: mixed.",
        ),
        click.option(
            "--tie-breaks",
            callback=_tie_breaks,
            metavar="LIST",
            help=f"In order. Default: {','.join(TIE_BREAKS)}.",
        ),
    ):
        function = option(function)
    return function


def _settings(base: Settings, given: dict[str, Any]) -> Settings:
    return base.model_copy(update={key: value for key, value in given.items() if value is not None})


@desk_command(
    "new",
    "new cup --roster roster.csv",
    "new cup --roster list.csv --columns last,first,class --classes-apart",
)
@click.option("--roster", type=PATH, metavar="FILE", help="CSV, XLSX or a plain list of names.")
@click.option(
    "--columns",
    "roles",
    metavar="LIST",
    help="What each column is: name, first, last, class, group or -.",
)
@click.option(
    "--skip",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Leave out the roster's first N lines.",
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--title", metavar="TEXT", help="For printouts and certificates.")
@rules_option
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32),
    metavar="N",
    help="Decides the lots in seating. Default: a new seed.",
)
@_setting_options
@click.option("--dry-run", is_flag=True, help="Only show what would be read.")
@json_option
def new(
    name: str,
    roster: Path | None,
    roles: str | None,
    skip: int,
    sheet: str | None,
    title: str | None,
    rules: str,
    seed: int | None,
    dry_run: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Open a tournament, and show what was read from its roster."""
    children = (
        read_roster(read_bytes(roster, LARGEST_TYPED_FILE), str(roster), Layout(roles, skip, sheet))
        if roster
        else []
    )
    opened = entries.open_tournament(
        children, find_rules(rules), _settings(entries.USUAL, given), title, seed
    )
    if not dry_run:
        desk(name).save(None, opened)
    _show(opened, opened.entrants, as_json)
    if not as_json and not dry_run:
        shell.say(
            "",
            _('Entrants: {n}. Next: "inuit tournament seat {name}".', n=len(children), name=name),
        )


@desk_command("settings", "settings cup --tie-breaks wins,share")
@_setting_options
@json_option
def settings(name: str, as_json: bool, **given: Any) -> None:
    """Show or change the tie-breaks, and what the seating keeps apart."""

    def decide(known: Tournament) -> Tournament:
        wanted = _settings(known.settings, given)
        return known if wanted == known.settings else known.then(SettingsChanged(settings=wanted))

    now = desk(name).change(decide).after
    shown = {**now.settings.model_dump(), "seed": now.opened.seed, "rules": now.opened.ruleset.name}
    if as_json:
        shell.print_json(shown)
    else:
        shell.say(
            *columns(
                [[key, ",".join(it) if isinstance(it, tuple) else it] for key, it in shown.items()],
                "<<",
            )
        )


@shell.command("list", "tournament list", group=tournament)
@json_option
def list_all(as_json: bool) -> None:
    """List the tournaments in the store."""
    rows = [tournament_row(it) for it in shell.places().store.listed(Filter("tournament"))]
    if as_json:
        for row in rows:
            shell.print_json(row)
    else:
        cells = [
            [row["tournament"], row["date"], row["entrants"], row["rounds"], row["title"] or ""]
            for row in rows
        ]
        shell.say(
            *columns(
                [[_("Name"), _("Date"), _("Entrants"), _("Rounds"), _("Title")], *cells], "<<>><"
            )
        )


@desk_command("entrants", "entrants cup")
@json_option
def entrants(name: str, as_json: bool) -> None:
    """List the entrants. A CHILD in other commands is a name or a number from this list."""
    now = current(name)
    _show(now, now.entrants, as_json)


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
    _show(now, [len(now.entrants)], as_json)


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
    _show(change.after, [change.before.find(child).number], as_json)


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
    _show(now, now.entrants, as_json)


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
        _show(now, [now.find(child).number for child in children], as_json)

    change.__doc__ = summary
    several = click.argument("children", metavar="CHILD...", nargs=-1, required=True)
    desk_command(command, f"{command} cup Ada")(several(json_option(change)))


_presence_command("sit-out", "sitting-out", "Leave children out of the next seating only.")
_presence_command("withdraw", "withdrawn", "Seat children no more. They keep their points.")
_presence_command("return", "present", "Seat children again who were absent or had withdrawn.")


def _show(now: Tournament, numbers: Iterable[int], as_json: bool) -> None:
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
