"""The routes that list the store."""

from typing import Literal

from inuit.app.routes import Limit, Name, Offset, Routes
from inuit.app.visitor import Visitor
from inuit.base.models import Day
from inuit.features.listing import listing
from inuit.features.listing.listing import (
    ListedGameView,
    ListedTournamentView,
    listed_game_view,
    listed_tournament_view,
)
from inuit.views.typed import Page

routes = Routes("store")


@routes.get("/games")
def list_games(
    visitor: Visitor,
    player: Name | None = None,
    state: Literal["playing", "finished", "stopped"] | None = None,
    since: Day | None = None,
    until: Day | None = None,
    forks: bool = False,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[ListedGameView]:
    """The stored games, newest first. Forks are left out, unless `forks` is true."""
    wanted = listing.GameFilter(player, state, since, until, forks)
    rows = listing.games(visitor.repository, wanted, limit + 1, offset)
    return Page[ListedGameView].of(map(listed_game_view, rows), limit, offset)


@routes.get("/tournaments")
def list_tournaments(
    visitor: Visitor, limit: Limit = 50, offset: Offset = 0
) -> Page[ListedTournamentView]:
    """The stored tournaments, newest first."""
    rows = listing.tournaments(visitor.repository, limit + 1, offset)
    return Page[ListedTournamentView].of(map(listed_tournament_view, rows), limit, offset)
