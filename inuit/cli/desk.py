"""What the tournament commands share."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from inuit.app.archive import is_archive, open_archive
from inuit.app.desk import Change, Desk
from inuit.app.places import check_store_name
from inuit.cli import shell
from inuit.tournament.seating import unmet_wishes
from inuit.tournament.tournament import Tournament
from inuit.views.language import _
from inuit.views.standings import moves_json

tournament = shell.command_group(
    "tournament",
    "tournament new cup --roster roster.csv",
    "tournament seat cup",
    "tournament result cup --table 1 14 9 17 9",
    "tournament standings cup",
    "export cup -o cup.zip",
)
round_option = click.option(
    "--round", "round_number", type=int, metavar="N", help="The round. Default: the latest."
)


def desk_command(name: str, *examples: str) -> Callable[[Callable[..., None]], click.Command]:
    """Make a tournament command, whose first argument is the tournament's name."""

    def decorate(function: Callable[..., Any]) -> click.Command:
        lines = (f"tournament {example}" for example in examples)
        return shell.command(name, *lines, group=tournament)(
            click.argument("name", metavar="TOURNAMENT")(function)
        )

    return decorate


def desk(name: str) -> Desk:
    """The desk of a stored tournament."""
    return Desk(shell.places().store, check_store_name(name))


def current(name: str) -> Tournament:
    """A tournament to look at: an archive's, a file's, or a stored one with its games' latest."""
    if is_archive(name):
        return Tournament.of(open_archive(name).tournament, name)
    if name.lower().endswith(".jsonl"):
        return Tournament.of(shell.places().stream(name).read(), name)
    at = desk(name)
    now = at.catch_up().after
    for refusal in at.held_up(now):
        shell.complain(refusal)
    return now


def show_changes(changes: Iterable[Change]) -> None:
    """Say what a game's end or correction did to the tournaments that it is played in."""
    for change in changes:
        if change.after.events[-1]["data"].get("corrects"):
            show_moves(change, err=True)
        else:
            shell.say(_("The result counts in {name}.", name=change.name), err=True)


def show_moves(change: Change, *, err: bool = False) -> None:
    """Say whose rank a correction moved."""
    lines = [f"  {move['message']}" for move in moves_json(change.before, change.after)]
    shell.say(
        _("Ranks in {name}:", name=change.name),
        *(lines or ["  " + _("No rank moves.")]),
        err=err,
    )
    if change.after.round().final:
        for wish in unmet_wishes(change.after, change.after.round()):
            shell.complain(wish)
