"""Looking at tournaments."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Path, Query
from fastapi.responses import HTMLResponse

from inuit.app.listing import tournament_row
from inuit.game.game import Game
from inuit.log.marks import marks_of
from inuit.log.store import Filter
from inuit.refusal import Refusal
from inuit.service import incoming, outgoing, showing
from inuit.service.access import Anyone, Organiser, Paged, Visitor
from inuit.tournament import records
from inuit.tournament.tournament import Tournament
from inuit.views import tournament as views
from inuit.views import tournament_printouts
from inuit.views.refusals import sentence
from inuit.views.standings import explanation, standings_json, standings_rows

router = APIRouter(tags=["tournaments"])

Number = Annotated[int | None, Query(ge=1, le=10**6)]
RoundNumber = Annotated[int | None, Query(alias="round", ge=1, le=10**6)]


@router.get("/tournaments", response_model=outgoing.Page[outgoing.ListedTournament])
def list_tournaments(visitor: Organiser, paging: Paged) -> Any:
    """The stored tournaments, newest first."""
    return paging.page(
        lambda *part: [
            tournament_row(it) for it in visitor.store.listed(Filter("tournament"), *part)
        ]
    )


@router.get("/tournaments/{tournament}", response_model=outgoing.Tournament)
def overview(visitor: Anyone, tournament: str) -> Any:
    """The entrants, and the latest round with each table's progress."""
    return tournament_view(visitor, visitor.tournament(tournament)[1])


@router.get("/tournaments/{tournament}/rounds/{number}", response_model=outgoing.Round)
def one_round(
    visitor: Anyone, tournament: str, number: Annotated[int, Path(ge=1, le=10**6)]
) -> Any:
    """A round's tables."""
    return _round_view(
        visitor, showing.tournament_for(visitor.link, visitor.tournament(tournament)[1]), number
    )


@router.get("/tournaments/{tournament}/standings", response_model=outgoing.Standings)
def standings(
    visitor: Anyone,
    tournament: str,
    after: RoundNumber = None,
    group: incoming.Name | None = None,
    explain: Number = None,
) -> Any:
    """The standings, now or after a round; and why the entrant `explain` has their rank."""
    seen = showing.tournament_for(visitor.link, visitor.tournament(tournament)[1])
    why = explanation(seen, seen.entrant(explain).number, after, group) if explain else ()
    return standings_json(seen, after, group) | {
        "rows": standings_rows(seen, after, group),
        "explanation": list(why),
    }


@router.get("/tournaments/{tournament}/printouts/{kind}", response_class=HTMLResponse)
def printout(
    visitor: Organiser,
    tournament: str,
    kind: Literal["seating", "slips", "standings", "certificates"],
    number: RoundNumber = None,
    group: incoming.Name | None = None,
) -> str:
    """A page to print."""
    mark, found = visitor.tournament(tournament)
    return tournament_printouts.printout(found, kind, mark.name, number, group)


def tournament_view(visitor: Visitor, tournament: Tournament) -> dict[str, Any]:
    """A tournament as the visitor may see it."""
    seen = showing.tournament_for(visitor.link, tournament)
    return {
        "id": seen.opened.id,
        "head": seen.head,
        "events": len(seen.events),
        "title": seen.title,
        "rounds": len(seen.rounds),
        "entrants": views.entrants_json(seen),
        "latest": _round_view(visitor, seen, None) if seen.rounds else None,
    }


def _round_view(visitor: Visitor, tournament: Tournament, number: int | None) -> dict[str, Any]:
    seated, link = tournament.round(number), visitor.link
    shown = views.round_json(tournament, seated)
    shown["title"] = views.round_title(seated)
    visible = [
        it.game
        for it in seated.tables
        if it.game and (link.role != "scribe" or it.number == link.place)
    ]
    marks = marks_of(visitor.store, visible)
    for table, row in zip(seated.tables, shown["tables"], strict=True):
        if table.game in marks:
            game = showing.game_for(link, visitor.shelf.game(marks[table.game]))
            row["game"] = showing.position_view(game)
            row["trouble"] = _trouble(game) if row["game"]["declared"] else None
    return shown


def _trouble(game: Game) -> str | None:
    """Why a game whose result was declared cannot count."""
    try:
        records.final_points(game)
    except Refusal as refusal:
        return ": ".join(filter(None, [refusal.place.player, sentence(refusal)]))
    return None
