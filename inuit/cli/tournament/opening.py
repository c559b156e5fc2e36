"""The tournament commands for opening one, its settings, and the list of all."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from inuit.base.files import LARGEST_TYPED_FILE, read_bytes
from inuit.base.language import _
from inuit.base.text import shell_word
from inuit.cli import printing, shell
from inuit.cli.options import PATH, PATH_OR_NAME, json_option, rules_option
from inuit.cli.tournament.group import authored, change, tournament, tournament_command
from inuit.cli.tournament_lines import entrant_lines
from inuit.features.listing import listing
from inuit.features.listing.listing import ListedTournamentView, listed_tournament_view
from inuit.features.tournaments.opening import (
    OpenedTournamentView,
    create,
    opened_view,
    opening_warnings,
    rules_and_settings,
)
from inuit.features.tournaments.views import SettingsView, settings_view
from inuit.tournament.commands import Author
from inuit.tournament.commands.days import ChangeSettings, NewTournament
from inuit.tournament.rosters.roster import Layout, NameChoice, RosterFile
from inuit.tournament.state import TIE_BREAKS
from inuit.views.terminal.columns import columns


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


@tournament_command(
    "new",
    "new cup --roster roster.csv",
    "new day2 --from day1",
    "new cup --roster classes.xlsx --sheet 3a --sheet 3b --dry-run",
    "new cup --roster list.csv --columns last,first,class --classes-apart",
    stores=lambda given: not given["dry_run"],
)
@click.option(
    "--roster",
    "paths",
    type=PATH,
    multiple=True,
    metavar="FILE",
    help="A spreadsheet or a plain list of names. Repeat it to combine several.",
)
@click.option(
    "--from",
    "source",
    type=PATH_OR_NAME,
    metavar="TOURNAMENT",
    help="An earlier day, whose entrants, rules and settings are carried over.",
)
@click.option(
    "--columns",
    "roles",
    multiple=True,
    metavar="LIST",
    help="What each column is: name, last-first, first, last, class, group or -.",
)
@click.option(
    "--skip",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Leave out the roster's first N lines.",
)
@click.option(
    "--sheet",
    "sheets",
    multiple=True,
    metavar="NAME",
    help="The sheet of a workbook. Repeat it to combine several.",
)
@click.option(
    "--encoding", metavar="NAME", help="The code page of an old text file, such as mac-roman."
)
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
    paths: Sequence[Path],
    source: str | None,
    roles: Sequence[str],
    skip: int,
    sheets: Sequence[str],
    encoding: str | None,
    title: str | None,
    rules: str | None,
    seed: int | None,
    dry_run: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Open a tournament, and show what was read from its roster.

    With --from, a roster adds the children who are new.
    """
    # No other command needs to load these.
    from inuit.features.tournaments.days import day_meant_by, open_day
    from inuit.tournament.rosters.reader import read_rosters

    files = [RosterFile(str(path), read_bytes(path, LARGEST_TYPED_FILE)) for path in paths]
    choose = _ask_for_names if sys.stdin.isatty() and not as_json else None
    roster = read_rosters(files, Layout(roles, skip, sheets, encoding), choose)
    repository = shell.repository()
    source = source and day_meant_by(repository, source)
    earlier = open_day(repository, repository.locator.stream(source)).tournament if source else None
    finder = shell.rules_finder()
    named = finder.find(rules) if rules else None
    ruleset, wanted = rules_and_settings(earlier, named, ChangeSettings(**given), finder)
    details = NewTournament(roster.children, ruleset, wanted, title, seed, earlier)
    opened = create(repository, name, details, dry_run=dry_run)
    shown = opened_view(opened, roster, earlier)
    printing.show(as_json, shown, opened_lines(shown))
    if not as_json:
        printing.warn(*opening_warnings(opened, roster, earlier))
    if not as_json and not dry_run:
        step = _(
            'Entrants: {n}. Next: "inuit tournament seat {name}".',
            n=len(opened.entrants),
            name=shell_word(name),
        )
        printing.say("", step)


def _ask_for_names(source: str, choices: Sequence[NameChoice]) -> NameChoice:
    question = _("Which column of {source} holds the children's names?", source=source)
    return choices[
        shell.choose(question, [f"{choice.headings}: {choice.example}, ..." for choice in choices])
    ]


@tournament_command("settings", "settings cup --tie-breaks wins,share")
@_setting_options
@authored()
@json_option
def settings(name: str, author: Author, as_json: bool, **given: Any) -> None:
    """Show or change the tie-breaks, and what the seating keeps apart."""
    shown = settings_view(change(name, ChangeSettings(**given), author).after)
    printing.show(as_json, shown, settings_lines(shown))


@shell.command("list", "tournament list", group=tournament)
@json_option
def list_all(as_json: bool) -> None:
    """List the tournaments in the store."""
    rows = [listed_tournament_view(row) for row in listing.tournaments(shell.repository())]
    if as_json:
        printing.print_json(*rows)
    else:
        printing.say(*tournament_list(rows))


def tournament_list(rows: Sequence[ListedTournamentView]) -> list[str]:
    """The list of tournaments."""
    cells = [[row.tournament, row.date, row.entrants, row.rounds, row.title or ""] for row in rows]
    return columns(
        [[_("Name"), _("Date"), _("Entrants"), _("Rounds"), _("Title")], *cells], "<<>><"
    )


def opened_lines(shown: OpenedTournamentView) -> Iterator[str]:
    """The entrants, and then how each list was read."""
    yield from entrant_lines(shown.entrants)
    for found in shown.rosters:
        yield from ("", found.summary[0], *(f"  {line}" for line in found.summary[1:]))


def settings_lines(shown: SettingsView) -> list[str]:
    """Each setting under its key."""
    return columns(
        [[key, ",".join(value) if isinstance(value, list) else value] for key, value in shown], "<<"
    )
