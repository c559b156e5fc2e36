"""The tournament command that hands in typed score sheets."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from inuit.base.language import _, listed
from inuit.cli import printing, shell
from inuit.cli.options import PATH, by_option, json_option
from inuit.cli.tournament.group import tournament_command
from inuit.features.tournaments import running
from inuit.features.tournaments.handing_in import HandIn, RefusedSheet
from inuit.features.tournaments.sheet_views import counted_view, refused_sheet_view
from inuit.tournament.commands import Author
from inuit.tournament.tournament import Tournament


@tournament_command("sheets", "sheets cup typed/", "sheets cup round2/table5.txt")
@click.argument("paths", type=PATH, metavar="FOLDER|SHEET...", nargs=-1, required=True)
@by_option
@json_option
def hand_in_sheets(name: str, paths: Sequence[Path], by: str | None, as_json: bool) -> None:
    """Hand in typed score sheets, each at the round and table that it names.

    Each is counted, disagrees with its slip, or is refused, with repairs to choose from. Run it
    again after mending: a sheet that has changed becomes a correction.
    """
    repository, shown = shell.repository(), []
    for made in hand_in_to(name, Author(shell.who(by)), may_ask=not as_json).folders(paths):
        view = refused_sheet_view(*made) if isinstance(made, RefusedSheet) else counted_view(made)
        printing.show(as_json, view, view.message.split("\n"))
        shown.append(view)
    if not as_json:
        outcomes = [view.outcome for view in shown]
        counts = {it: outcomes.count(it) for it in ("counted", "disagrees", "refused")}
        summary = _(
            "Counted: {counted}. Against the slip: {disagrees}. Refused: {refused}.", **counts
        )
        printing.say(summary, *_still_to_come(repository.load(running.find(repository, name))))
    raise click.exceptions.Exit(int(any(view.problems for view in shown)))


def hand_in_to(name: str, author: Author, *, may_ask: bool) -> HandIn:
    """Hands files in, after their typist has worked through what is wrong with them."""
    mend = partial(shell.worked_through, may_ask=may_ask)
    return HandIn(shell.repository(), name, author, printing.warn, mend)


def _still_to_come(tournament: Tournament) -> Iterator[str]:
    for seated in tournament.rounds:
        if tables := [it.number for it in seated.tables if it.seats[1:] and not it.record]:
            yield _(
                "Round {round}: tables with no sheet yet: {tables}.",
                round=seated.number,
                tables=listed(tables),
            )
