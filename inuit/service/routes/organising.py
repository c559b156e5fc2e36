"""Adding to tournaments."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVarTuple

from fastapi import APIRouter, Path

from inuit.app import tournaments
from inuit.app.records import TournamentRef
from inuit.app.repository import Change, Repository
from inuit.app.tournaments import Author, ResultEntry
from inuit.endpoints.visitor import Visitor
from inuit.service import incoming_tournaments as bodies
from inuit.service.access import Organiser, Scribe
from inuit.tournament.entries import Child
from inuit.tournament.tournament import Tournament
from inuit.views.outgoing.for_links import tournament_for
from inuit.views.outgoing.tournaments import TournamentView, move_views, tournament_view

router = APIRouter(tags=["tournaments"])

_Given = TypeVarTuple("_Given")


@router.post("/tournaments/{tournament}/settings")
def change_settings(
    visitor: Organiser, tournament: str, body: bodies.NewSettingsBody
) -> TournamentView:
    """Change the tie-breaks, or what the seating keeps apart."""
    return _change(visitor, tournament, body, tournaments.change_settings, body.wishes())


@router.post("/tournaments/{tournament}/entrants")
def list_entrant(visitor: Organiser, tournament: str, body: bodies.EntryBody) -> TournamentView:
    """Add a late entrant, or correct an entrant's details."""
    child = Child(body.name, body.school_class, body.group)
    if body.entrant is None:
        return _change(visitor, tournament, body, tournaments.enter, child)
    return _change(visitor, tournament, body, tournaments.amend, body.entrant, child)


@router.post("/tournaments/{tournament}/removals")
def remove_entrant(visitor: Organiser, tournament: str, body: bodies.RemovalBody) -> TournamentView:
    """Take an entrant who never played off the list."""
    return _change(visitor, tournament, body, tournaments.remove, body.entrant)


@router.post("/tournaments/{tournament}/presence")
def change_presence(
    visitor: Organiser, tournament: str, body: bodies.AttendanceBody
) -> TournamentView:
    """Check entrants in or out, let them sit out a round, or withdraw them."""
    return _change(
        visitor, tournament, body, tournaments.set_presence, body.entrants, body.presence
    )


@router.post("/tournaments/{tournament}/pins")
def pin(visitor: Organiser, tournament: str, body: bodies.PinBody) -> TournamentView:
    """Keep an entrant at one table from the next seating on."""
    return _change(visitor, tournament, body, tournaments.pin, body.entrant, body.table)


@router.post("/tournaments/{tournament}/rounds")
def seat(visitor: Organiser, tournament: str, body: bodies.SeatingBody) -> TournamentView:
    """Seat a round."""
    if body.swap:
        return _change(visitor, tournament, body, tournaments.swap, *body.swap)
    return _change(
        visitor, tournament, body, partial(tournaments.seat, again=body.again, final=body.final)
    )


@router.post("/tournaments/{tournament}/unseatings")
def unseat(visitor: Organiser, tournament: str, body: bodies.SignedBody) -> TournamentView:
    """Take back the latest round or the final, which nobody has begun."""
    return _change(visitor, tournament, body, tournaments.unseat)


@router.post("/tournaments/{tournament}/moves")
def move(visitor: Organiser, tournament: str, body: bodies.NewSeatBody) -> TournamentView:
    """Seat an entrant at a table that has room and has not begun."""
    return _change(visitor, tournament, body, tournaments.move, body.entrant, body.table)


@router.post("/tournaments/{tournament}/clock")
def set_clock(visitor: Organiser, tournament: str, body: bodies.ClockBody) -> TournamentView:
    """Start the latest round's clock, or take it away."""
    return _change(visitor, tournament, body, tournaments.set_clock, body.minutes or None)


@router.post("/tournaments/{tournament}/end")
def end(visitor: Organiser, tournament: str, body: bodies.SignedBody) -> TournamentView:
    """End the day without a final."""
    return _change(visitor, tournament, body, tournaments.end)


@router.post("/tournaments/{tournament}/results")
def enter_slip(visitor: Organiser, tournament: str, body: bodies.SlipBody) -> TournamentView:
    """Enter a slip or a stored game, or correct a table's result."""
    corrects = body.reason is not None if body.corrects is None else body.corrects
    entry = ResultEntry(body.round, body.table, body.game_head or None, corrects)
    if body.game:
        return _change(
            visitor, tournament, body, tournaments.hand_in_game, entry, visitor.record(body.game)
        )
    return _change(visitor, tournament, body, tournaments.enter_slip, entry, body.points)


@router.post("/tournaments/{tournament}/verdicts")
def settle(visitor: Organiser, tournament: str, body: bodies.VerdictBody) -> TournamentView:
    """Say whether a table's slip or its record counts."""
    return _change(
        visitor,
        tournament,
        body,
        tournaments.settle,
        ResultEntry(body.round, body.table),
        body.counts,
    )


@router.post("/tournaments/{tournament}/clearings")
def clear(visitor: Organiser, tournament: str, body: bodies.AtTableBody) -> TournamentView:
    """Take back a table's result, or set its game aside if it has none."""
    use_case = partial(tournaments.clear, keep_record=body.keep_record)
    return _change(visitor, tournament, body, use_case, ResultEntry(body.round, body.table))


@router.post("/tournaments/{tournament}/tables/{table}/game")
def start_table(
    visitor: Scribe, tournament: str, table: Annotated[int, Path(ge=1, le=10**6)]
) -> TournamentView:
    """Start a table's game in the latest round. It needs no head, as a table has only one game."""
    ref = visitor.tournament(tournament)
    visitor.link.require_table(table)
    return _shown(visitor, tournaments.start_game(visitor.repository, ref, None, table)[0])


def _change(
    visitor: Visitor,
    tournament: str,
    body: bodies.SignedBody,
    use_case: Callable[[Repository, TournamentRef, *_Given, Author], Change[Tournament]],
    *given: *_Given,
) -> TournamentView:
    """Run a use case at the head that a request names, under its signature."""
    ref = visitor.tournament(tournament, body.head)
    author = Author(visitor.link.signature(body.by), body.reason)
    return _shown(visitor, use_case(visitor.repository, ref, *given, author))


def _shown(visitor: Visitor, change: Change[Tournament]) -> TournamentView:
    whole = tournament_view(
        visitor.status(change.after), visitor.link.has_table, move_views(change)
    )
    return tournament_for(visitor.link, whole)
