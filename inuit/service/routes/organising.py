"""Adding to tournaments."""

from typing import Annotated

from fastapi import APIRouter, Path

from inuit.app import tournaments
from inuit.app.repository import Change
from inuit.refusal import Unreadable
from inuit.service import incoming
from inuit.service.access import Organiser, Scribe, Visitor
from inuit.tournament.entries import Child
from inuit.tournament.events import Settings
from inuit.tournament.rosters.reader import read_rosters
from inuit.tournament.tournament import Tournament
from inuit.views.outgoing.rosters import OpenedTournamentView, opened_view
from inuit.views.outgoing.tournaments import TournamentView, move_views, tournament_view
from inuit.views.refusals import where

router = APIRouter(tags=["tournaments"])


@router.post("/tournaments")
def create_tournament(visitor: Organiser, body: incoming.NewTournamentBody) -> OpenedTournamentView:
    """Open a tournament. With `dry_run`, only show what its roster is read as."""
    try:
        roster = read_rosters(body.files(), body.layout())
    except Unreadable as refusal:  # A refusal's body has no key for the file that it is about.
        if place := where(refusal.place).rstrip(": "):
            refusal.hint("see-roster", place=place)
        raise
    settings = Settings(
        tie_breaks=tuple(body.tie_breaks),
        classes_apart=body.classes_apart,
        groups_separate=body.groups_separate,
    )
    new = tournaments.NewTournament(
        roster.children, body.ruleset(), settings, body.title, body.seed
    )
    opened = tournaments.create(
        visitor.repository, body.name, new, dry_run=body.dry_run, may_be_retry=True
    )
    shown = tournament_view(visitor.status(opened), visitor.link.has_table)
    return OpenedTournamentView(**vars(shown) | vars(opened_view(opened, roster)))


@router.post("/tournaments/{tournament}/entrants")
def list_entrant(visitor: Organiser, tournament: str, body: incoming.EntryBody) -> TournamentView:
    """Add a late entrant, or correct an entrant's details."""
    repository, ref = visitor.repository, visitor.tournament(tournament, body.head)
    child = Child(body.name, body.school_class, body.group)
    if body.entrant is None:
        return _shown(visitor, tournaments.enter(repository, ref, child))
    by = visitor.link.signature(body.by)
    return _shown(visitor, tournaments.amend(repository, ref, body.entrant, child, body.reason, by))


@router.post("/tournaments/{tournament}/presence")
def change_presence(
    visitor: Organiser, tournament: str, body: incoming.AttendanceBody
) -> TournamentView:
    """Check entrants in or out, let them sit out a round, or withdraw them."""
    ref = visitor.tournament(tournament, body.head)
    return _shown(
        visitor, tournaments.set_presence(visitor.repository, ref, body.entrants, body.presence)
    )


@router.post("/tournaments/{tournament}/pins")
def pin(visitor: Organiser, tournament: str, body: incoming.PinBody) -> TournamentView:
    """Keep an entrant at one table from the next seating on."""
    ref = visitor.tournament(tournament, body.head)
    return _shown(visitor, tournaments.pin(visitor.repository, ref, body.entrant, body.table))


@router.post("/tournaments/{tournament}/rounds")
def seat(visitor: Organiser, tournament: str, body: incoming.SeatingBody) -> TournamentView:
    """Seat a round."""
    repository, ref = visitor.repository, visitor.tournament(tournament, body.head)
    if body.swap:
        return _shown(visitor, tournaments.swap(repository, ref, *body.swap))
    return _shown(visitor, tournaments.seat(repository, ref, again=body.again, final=body.final))


@router.post("/tournaments/{tournament}/results")
def enter_slip(visitor: Organiser, tournament: str, body: incoming.SlipBody) -> TournamentView:
    """Enter a slip, or correct a table's result."""
    ref, by = visitor.tournament(tournament, body.head), visitor.link.signature(body.by)
    entry = tournaments.ResultEntry(body.round, body.table, body.game_head or None, body.reason, by)
    return _shown(visitor, tournaments.enter_slip(visitor.repository, ref, entry, body.points))


@router.post("/tournaments/{tournament}/tables/{table}/game")
def start_table(
    visitor: Scribe, tournament: str, table: Annotated[int, Path(ge=1, le=10**6)]
) -> TournamentView:
    """Start a table's game in the latest round. It needs no head, as a table has only one game."""
    ref = visitor.tournament(tournament)
    visitor.link.require_table(table)
    return _shown(visitor, tournaments.start_game(visitor.repository, ref, None, table)[0])


def _shown(visitor: Visitor, change: Change[Tournament]) -> TournamentView:
    return tournament_view(visitor.status(change.after), visitor.link.has_table, move_views(change))
