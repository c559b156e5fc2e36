"""The routes of a tournament: those that show it, with those that open and change it."""

from inuit.app import links
from inuit.app.routes import ANYONE, Name, Ordinal, Routes
from inuit.app.visitor import Visitor
from inuit.base.refusal import Forbidden
from inuit.features.links.views import issued_link_view
from inuit.features.rulesets.routes import Shift
from inuit.features.tournaments import command_routes, printouts, sheet_routes
from inuit.features.tournaments.for_links import (
    find_for,
    round_for,
    standings_for,
    status_for,
    tournament_for,
)
from inuit.features.tournaments.history import HistoryView, history_view
from inuit.features.tournaments.rankings import StandingsView, standings_view
from inuit.features.tournaments.views import RoundView, TournamentView, round_view, tournament_view
from inuit.views.pages import render
from inuit.views.scenes import SceneView, present_scene

routes = Routes("tournaments")
routes += command_routes.routes
routes += sheet_routes.routes


@routes.get("/tournaments/{tournament}", *ANYONE)
def overview(visitor: Visitor, tournament: str) -> TournamentView:
    """The entrants, and the latest round with each table's progress."""
    whole = tournament_view(status_for(visitor, tournament), visitor.link.has_table)
    return tournament_for(visitor.link, whole)


@routes.get("/tournaments/{tournament}/rounds/{number}", *ANYONE)
def one_round(visitor: Visitor, tournament: str, number: Ordinal) -> RoundView:
    """A round's tables."""
    whole = round_view(status_for(visitor, tournament), number, visitor.link.has_table)
    return round_for(visitor.link, whole)


@routes.get("/tournaments/{tournament}/scenes", "watcher", private=True)
def scenes(visitor: Visitor, tournament: str) -> dict[str, SceneView]:
    """What the wall draws of each game in the latest round, by the game's id."""
    status = status_for(visitor, tournament)
    games = (
        status.game_at(table) for seated in status.tournament.rounds[-1:] for table in seated.tables
    )
    return {game.id: present_scene(game.position) for game in games if game}


@routes.get("/tournaments/{tournament}/standings", "watcher")
def standings(
    visitor: Visitor,
    tournament: str,
    round: Ordinal | None = None,  # noqa: A002 (as in the query)
    group: Name | None = None,
    explain: Ordinal | None = None,
) -> StandingsView:
    """The standings, now or after a round; and why the entrant `explain` has their rank.

    Only the organiser may ask for a `group`, or to `explain`.
    """
    if (group or explain) and visitor.link.role != "organiser":
        raise Forbidden("not-allowed")
    whole = standings_view(status_for(visitor, tournament), round, group, explain)
    return standings_for(visitor.link, whole)


@routes.get("/tournaments/{tournament}/history")
def history(visitor: Visitor, tournament: str) -> HistoryView:
    """What was changed, when, by whom and why."""
    return history_view(visitor.repository.load(find_for(visitor, tournament)))


@routes.get("/tournaments/{tournament}/printouts/{kind}", private=True)
def printout(
    visitor: Visitor,
    tournament: str,
    kind: printouts.Printout,
    round: Ordinal | None = None,  # noqa: A002 (as in the query)
    group: Name | None = None,
    right: Shift = 0,
    down: Shift = 0,
) -> str:
    """A page to print. `right` and `down` move the names on ice paper, in millimetres."""
    ref = find_for(visitor, tournament)
    status = status_for(visitor, visitor.repository.load(ref))
    return printouts.printout(status, kind, ref.stream.label, round, group, (right, down))


@routes.post("/tournaments/{tournament}/cards", private=True)
def table_cards(visitor: Visitor, tournament: str) -> str:
    """A page of QR codes: a new scribe's link for each table, good for every round."""
    repository, ref = visitor.repository, find_for(visitor, tournament)
    cards = [
        issued_link_view(issued, visitor.base_url)
        for issued in links.issue_for_tables(repository, ref)
    ]
    return render("cards.html", title=repository.load(ref).title or ref.stream.label, cards=cards)
