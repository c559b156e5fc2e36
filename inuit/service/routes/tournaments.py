"""Looking at tournaments."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from fastapi.responses import HTMLResponse

from inuit.app import listing
from inuit.base.refusal import Forbidden
from inuit.endpoints.incoming import Limit, Name, Offset, Shift
from inuit.service.access import Anyone, Organiser, Watcher
from inuit.views import tournament_printouts
from inuit.views.outgoing.for_links import round_for, standings_for, tournament_for
from inuit.views.outgoing.history import HistoryView, history_view
from inuit.views.outgoing.records import ListedTournamentView, listed_tournament_view
from inuit.views.outgoing.standings import StandingsView, standings_view
from inuit.views.outgoing.tournaments import RoundView, TournamentView, round_view, tournament_view
from inuit.views.outgoing.view import Page

router = APIRouter(tags=["tournaments"])

Number = Annotated[int | None, Query(ge=1, le=10**6)]
RoundNumber = Annotated[int | None, Query(alias="round", ge=1, le=10**6)]


@router.get("/tournaments")
def list_tournaments(
    visitor: Organiser, limit: Limit = 50, offset: Offset = 0
) -> Page[ListedTournamentView]:
    """The stored tournaments, newest first."""
    rows = listing.tournaments(visitor.repository, limit + 1, offset)
    return Page[ListedTournamentView].of(map(listed_tournament_view, rows), limit, offset)


@router.get("/tournaments/{tournament}")
def overview(visitor: Anyone, tournament: str) -> TournamentView:
    """The entrants, and the latest round with each table's progress."""
    whole = tournament_view(visitor.sees_tournament(tournament), visitor.link.has_table)
    return tournament_for(visitor.link, whole)


@router.get("/tournaments/{tournament}/rounds/{number}")
def one_round(
    visitor: Anyone, tournament: str, number: Annotated[int, Path(ge=1, le=10**6)]
) -> RoundView:
    """A round's tables."""
    whole = round_view(visitor.sees_tournament(tournament), number, visitor.link.has_table)
    return round_for(visitor.link, whole)


@router.get("/tournaments/{tournament}/standings")
def standings(
    visitor: Watcher,
    tournament: str,
    after: RoundNumber = None,
    group: Name | None = None,
    explain: Number = None,
) -> StandingsView:
    """The standings, now or after a round; and why the entrant `explain` has their rank.

    Only the organiser may ask for a `group`, or to `explain`.
    """
    if (group or explain) and visitor.link.role != "organiser":
        raise Forbidden("not-allowed")
    whole = standings_view(visitor.sees_tournament(tournament), after, group, explain)
    return standings_for(visitor.link, whole)


@router.get("/tournaments/{tournament}/history")
def history(visitor: Organiser, tournament: str) -> HistoryView:
    """What was changed, when, by whom and why."""
    return history_view(visitor.repository.load(visitor.tournament(tournament)))


@router.get("/tournaments/{tournament}/printouts/{kind}", response_class=HTMLResponse)
def printout(
    visitor: Organiser,
    tournament: str,
    kind: Literal["seating", "slips", "standings", "certificates", "ice-paper"],
    number: RoundNumber = None,
    group: Name | None = None,
    right: Shift = 0,
    down: Shift = 0,
) -> str:
    """A page to print. `right` and `down` move the names on ice paper, in millimetres."""
    ref = visitor.tournament(tournament)
    status = visitor.status(visitor.repository.load(ref))
    return tournament_printouts.printout(
        status, kind, ref.stream.label, number, group, (right, down)
    )
