"""The routes of seasons."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from inuit.app.routes import Ordinal, Routes, StoreName
from inuit.app.visitor import Visitor
from inuit.base.models import Digest
from inuit.features.seasons.days import match_entrant, season_of
from inuit.features.seasons.season import MOST_DAYS
from inuit.features.seasons.views import MatchView, SeasonView, match_view, season_html, season_view
from inuit.features.tournaments.command_routes import AuthoredBody
from inuit.features.tournaments.days import Day, stored_day
from inuit.features.tournaments.for_links import find_for
from inuit.tournament.commands import Who
from inuit.tournament.state import Number

routes = Routes("seasons")
DayNames = Annotated[list[StoreName], Field(min_length=1, max_length=MOST_DAYS)]


class NewMatchBody(AuthoredBody):
    """Which entrant of another day a child is; with null, none of them."""

    head: Digest | None = Field(default=None, description="It is checked if it is given.")
    entrant: Who
    other_day: StoreName
    other_entrant: Who | None
    erase: bool = Field(default=False, description="Needed to match a name with an erased child.")


class ChildBody(AuthoredBody):
    """An entrant of one day, and her number on each of some others; with null, she has none."""

    day: StoreName
    entrant: Number
    others: dict[StoreName, Number | None] = Field(min_length=1, max_length=MOST_DAYS)
    season: DayNames = Field(description="The ids of the days that the page shows.")
    erase: bool = False


@routes.get("/season")
def season(
    visitor: Visitor, day: DayNames, best: Ordinal | None = None, explain: Ordinal | None = None
) -> SeasonView:
    """The standings of these days, and the history of the child with the number `explain`."""
    days = days_for(visitor, day)
    return season_view(season_of(visitor.repository, days), days, best, explain)


@routes.post("/tournaments/{tournament}/matches")
def match(visitor: Visitor, tournament: str, body: NewMatchBody) -> MatchView:
    """Say who an entrant is on another day."""
    day, other_day = find_for(visitor, tournament, body.head), find_for(visitor, body.other_day)
    others = [(other_day, body.other_entrant)]
    return match_view(
        match_entrant(
            visitor.repository,
            day,
            body.entrant,
            others,
            body.author(visitor),
            may_erase=body.erase,
        )
    )


@routes.post("/season/children", private=True)
def say_who(visitor: Visitor, body: ChildBody) -> MatchView:
    """Say who a child is on several days at once."""
    day = find_for(visitor, body.day)
    others = [(find_for(visitor, name), number) for name, number in body.others.items()]
    author = body.author(visitor)
    return match_view(
        match_entrant(
            visitor.repository, day, body.entrant, others, author, body.season, may_erase=body.erase
        )
    )


@routes.get("/season/printout", private=True)
def printout(visitor: Visitor, day: DayNames, best: Ordinal | None = None) -> str:
    """The standings of these days as a page to print."""
    days = days_for(visitor, day)
    return season_html(season_view(season_of(visitor.repository, days), days, best, None))


def days_for(visitor: Visitor, names: Sequence[str]) -> list[Day]:
    """The days that a request names."""
    return [stored_day(visitor.repository, find_for(visitor, name)) for name in names]
