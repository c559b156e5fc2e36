"""Adding to tournaments."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Path

from inuit.app.desk import Desk
from inuit.app.places import check_store_name
from inuit.game.findings import read_head
from inuit.refusal import Forbidden
from inuit.service import incoming, outgoing
from inuit.service.access import Organiser, Scribe, Visitor, expecting
from inuit.service.routes.tournaments import tournament_view
from inuit.tournament import entries, seating
from inuit.tournament.events import EntrantPinned, PresenceChanged, Settings, SlipEntered
from inuit.tournament.roster import Child, Layout, read_roster
from inuit.tournament.tournament import Tournament
from inuit.views.standings import moves_json

router = APIRouter(tags=["tournaments"])


@router.post("/tournaments", response_model=outgoing.Tournament)
def create_tournament(visitor: Organiser, body: incoming.NewTournament) -> Any:
    """Open a tournament. With `dry_run`, only show what its roster is read as."""
    layout = Layout(body.columns, body.skip, body.sheet)
    children = read_roster(body.roster, "roster", layout) if body.roster is not None else []
    settings = Settings(
        tie_breaks=tuple(body.tie_breaks),
        classes_apart=body.classes_apart,
        groups_separate=body.groups_separate,
    )
    opened = entries.open_tournament(children, body.ruleset(), settings, body.title, body.seed)
    desk = Desk(visitor.store, check_store_name(body.name))
    if not body.dry_run and desk.stream.exists():
        stored = desk.read()
        # A retry draws another id, so it is known by all else that it says.
        if (stored.title, stored.settings, stored.entrants, stored.rounds) == (
            opened.title,
            opened.settings,
            opened.entrants,
            [],
        ):
            return tournament_view(visitor, stored)
    return tournament_view(visitor, opened if body.dry_run else desk.save(None, opened))


@router.post("/tournaments/{tournament}/entrants", response_model=outgoing.Tournament)
def list_entrant(visitor: Organiser, tournament: str, body: incoming.Entry) -> Any:
    """Add a late entrant, or mend an entrant's details."""
    child, number = Child(body.name, body.school_class, body.group), body.entrant
    if number is None:
        return _write(visitor, tournament, body, lambda it: entries.enter_late(it, child))
    return _write(
        visitor, tournament, body, lambda it: entries.amend(it, number, child, body.reason, body.by)
    )


@router.post("/tournaments/{tournament}/presence", response_model=outgoing.Tournament)
def change_presence(visitor: Organiser, tournament: str, body: incoming.Attendance) -> Any:
    """Check entrants in or out, let them sit out a round, or withdraw them."""
    events = [
        PresenceChanged(entrant=number, presence=body.presence) for number in set(body.entrants)
    ]
    return _write(visitor, tournament, body, lambda it: it.then(*events))


@router.post("/tournaments/{tournament}/pins", response_model=outgoing.Tournament)
def pin(visitor: Organiser, tournament: str, body: incoming.Pin) -> Any:
    """Keep an entrant at one table from the next seating on."""
    return _write(
        visitor,
        tournament,
        body,
        lambda it: it.then(EntrantPinned(entrant=body.entrant, table=body.table)),
    )


@router.post("/tournaments/{tournament}/rounds", response_model=outgoing.Tournament)
def seat(visitor: Organiser, tournament: str, body: incoming.Seating) -> Any:
    """Seat a round."""

    def decide(known: Tournament) -> Tournament:
        if body.swap:
            return known.then(seating.swapped(known, *body.swap))
        return known.then(seating.seat_round(known, again=body.again, final=body.final))

    Desk(visitor.store, visitor.tournament(tournament)[0].name).catch_up()
    return _write(visitor, tournament, body, decide)


@router.post("/tournaments/{tournament}/results", response_model=outgoing.Tournament)
def enter_slip(visitor: Organiser, tournament: str, body: incoming.Slip) -> Any:
    """Enter a slip, or correct a table's result."""
    why = {} if body.reason is None else entries.signature(body.reason, body.by or "organiser")
    head = read_head(body.game_head) if body.game_head else None

    def decide(known: Tournament) -> Tournament:
        number = known.round(body.round).number
        return known.then(
            SlipEntered(
                round=number,
                table=body.table,
                points=tuple(body.points),
                head=head,
                corrects=bool(why),
                personal=why,
            )
        )

    return _write(visitor, tournament, body, decide, with_moves=bool(why))


@router.post("/tournaments/{tournament}/tables/{table}/game", response_model=outgoing.Tournament)
def start_table(
    visitor: Scribe, tournament: str, table: Annotated[int, Path(ge=1, le=10**6)]
) -> Any:
    """Start a table's game in the latest round. It needs no head, as a table has only one game."""
    mark, _ = visitor.tournament(tournament)
    if visitor.link.role == "scribe" and visitor.link.place != table:
        raise Forbidden("not-allowed")
    after = Desk(visitor.store, mark.name).start_game(None, table)[0]
    return tournament_view(visitor, visitor.shelf.wrote(mark, after))


def _write(
    visitor: Visitor,
    ref: str,
    body: incoming.Write,
    decide: Callable[[Tournament], Tournament],
    *,
    with_moves: bool = False,
) -> Any:
    mark, current = visitor.tournament(ref)
    with expecting(current, body.head) as length:
        known = (
            current if length == len(current.events) else Tournament.fold(current.events[:length])
        )
        after = Desk(visitor.store, mark.name).save(known, decide(known))
    moved = moves_json(known, after) if with_moves else []
    return tournament_view(visitor, visitor.shelf.wrote(mark, after)) | {"moved": moved}
