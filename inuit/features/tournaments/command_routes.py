"""The routes that open a tournament and change it. Most take a command as it is declared."""

from typing import Any

from pydantic import Field, create_model
from pydantic.alias_generators import to_snake

from inuit.app.locator import store_name_from
from inuit.app.repository import Change
from inuit.app.routes import Body, Name, Ordinal, Routes, StoreName, Text, WriteBody, WriteId
from inuit.app.visitor import Visitor
from inuit.base.models import Count
from inuit.base.refusal import Unreadable
from inuit.features.rosters.routes import RostersBody
from inuit.features.rulesets.keeping import finder_in
from inuit.features.rulesets.routes import Ruled
from inuit.features.tournaments import running
from inuit.features.tournaments.for_links import find_for, status_for, tournament_for
from inuit.features.tournaments.opening import (
    OpenedTournamentView,
    create,
    opened_view,
    rules_and_settings,
)
from inuit.features.tournaments.views import TournamentView, move_views, tournament_view
from inuit.tournament.commands import (
    Author,
    TournamentCommand,
    Who,
    days,
    entrants,
    results,
    rounds,
)
from inuit.tournament.commands.days import ChangeSettings, NewTournament
from inuit.tournament.commands.entrants import Amend, Enter
from inuit.tournament.commands.results import EnterSlip, StartGame
from inuit.tournament.commands.rounds import Seat, Swap
from inuit.tournament.rosters.reader import read_rosters
from inuit.tournament.state import MOST_ENTRANTS, Number
from inuit.tournament.tournament import Tournament
from inuit.views.refusals import where

routes = Routes("tournaments")


class AuthoredBody(Body):
    """A change, with who makes it and why."""

    reason: Text | None = None
    by: Name | None = None

    def author(self, visitor: Visitor) -> Author:
        """Who signs the change. Anyone can type a name, so the visitor's link always signs too."""
        return Author(visitor.link.signature(self.by), self.reason)


class SignedBody(AuthoredBody, WriteBody):
    """A change with its author, and the head that it expects."""


class EntryBody(Enter, SignedBody):
    """A late entrant; or with `entrant` and `reason`, mended details."""

    entrant: Who | None = None
    short_name: Name | None = Field(default=None, description="What a published site calls her.")
    same_child: bool | None = Field(
        default=None, description="Needed for a quite different name, if she is on other days."
    )


class SeatingBody(Seat, SignedBody):
    """Seat the next round, the final or the latest round `again`; or `swap` two entrants."""

    swap: tuple[Who, Who] | None = None


class SlipBody(EnterSlip, SignedBody):
    """A slip's `points` in seat order, with null for who did not play; or else a stored `game`."""

    game: StoreName | None = None


class NewTournamentBody(ChangeSettings, RostersBody, Ruled):
    """What `inuit tournament new` takes. Without a `name`, it is named after its title."""

    name: StoreName | None = None
    title: Text | None = None
    leave_out: list[Number] = Field(
        default=[], max_length=MOST_ENTRANTS, description="Children of the rosters, counted from 1."
    )
    earlier: StoreName | None = Field(
        default=None,
        alias="from",
        description="A day whose entrants are carried over, with any rules and settings left out.",
    )
    seed: Count | None = None
    dry_run: bool = False


@routes.post("/tournaments")
def create_tournament(visitor: Visitor, body: NewTournamentBody) -> OpenedTournamentView:
    """Open a tournament. With `dry_run`, only show what its roster is read as."""
    try:
        roster = read_rosters(body.files(), body.layout())
    except Unreadable as refusal:  # An error response has no key for the file, so a hint names it.
        if place := where(refusal.place).rstrip(": "):
            refusal.hint("see-roster", place=place)
        raise
    earlier = visitor.repository.load(find_for(visitor, body.earlier)) if body.earlier else None
    finder = finder_in(visitor.repository)
    named = body.ruleset(finder) if body.rules or body.rules_toml else None
    rules, settings = rules_and_settings(earlier, named, body, finder)
    new = NewTournament(
        roster.without(body.leave_out), rules, settings, body.title, body.seed, earlier
    )
    name = body.name or store_name_from(body.title or "tournament")
    opened = create(visitor.repository, name, new, dry_run=body.dry_run, may_be_retry=True)
    return opened_view(opened, roster, earlier)


@routes.post("/tournaments/{tournament}/entrants")
def list_entrant(visitor: Visitor, tournament: str, body: EntryBody) -> TournamentView:
    """Add a late entrant, or correct an entrant's details."""
    details = body.model_dump(include=set(Amend.model_fields))
    return _execute(visitor, tournament, body if body.entrant is None else Amend(**details), body)


@routes.post("/tournaments/{tournament}/rounds")
def seat(visitor: Visitor, tournament: str, body: SeatingBody) -> TournamentView:
    """Seat a round, or let two entrants change seats."""
    command = Swap(one=body.swap[0], other=body.swap[1]) if body.swap else body
    return _execute(visitor, tournament, command, body)


@routes.post("/tournaments/{tournament}/results")
def enter_slip(visitor: Visitor, tournament: str, body: SlipBody) -> TournamentView:
    """Enter a slip or a stored game, or correct a table's result."""
    if body.game is None:
        return _execute(visitor, tournament, body, body)
    game, ref = visitor.record(body.game), find_for(visitor, tournament, body.head, body.write_id)
    change = running.hand_in_game(visitor.repository, ref, body, game, body.author(visitor))
    return _shown(visitor, change)


@routes.post("/tournaments/{tournament}/tables/{table}/game", "scribe")
def start_table(visitor: Visitor, tournament: str, table: Ordinal) -> TournamentView:
    """Start a table's game in the latest round. It needs no head, as a table has only one game."""
    ref = find_for(visitor, tournament)
    visitor.link.require_table(table)
    return _shown(visitor, running.start_game(visitor.repository, ref, StartGame(table=table))[0])


@routes.get("/tournaments/{tournament}/writes/{write_id}", private=True)
def arrival(visitor: Visitor, tournament: str, write_id: WriteId) -> TournamentView | None:
    """The answer that a write got, or null if it is not stored."""
    change = visitor.repository.change_by(find_for(visitor, tournament), write_id)
    return change and _shown(visitor, change)


def _execute(
    visitor: Visitor, tournament: str, command: TournamentCommand, signed: SignedBody
) -> TournamentView:
    ref = find_for(visitor, tournament, signed.head, signed.write_id)
    change = running.execute(visitor.repository, ref, command, signed.author(visitor))
    return _shown(visitor, change)


def _shown(visitor: Visitor, change: Change[Tournament]) -> TournamentView:
    whole = tournament_view(
        status_for(visitor, change.after), visitor.link.has_table, move_views(change)
    )
    return tournament_for(visitor.link, whole)


def _add_route(command: type[TournamentCommand]) -> None:
    """Serve a command, with the keys of a `SignedBody` beside its own."""

    def execute(visitor: Visitor, tournament: str, body: Any) -> TournamentView:
        return _execute(visitor, tournament, body, body)

    body = create_model(f"{command.__name__}Command", __base__=(command, SignedBody))
    execute.__annotations__["body"] = body
    execute.__name__, execute.__doc__ = to_snake(command.__name__), command.__doc__
    routes.post(f"/tournaments/{{tournament}}/{command.route}")(execute)


for _command in TournamentCommand.declared_in(days, entrants, results, rounds):
    if _command.route:
        _add_route(_command)
