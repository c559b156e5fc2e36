"""What is read from many games at once: seasons, statistics, tables and sites."""

import io
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import HTMLResponse

from inuit.app import seasons
from inuit.app.collecting import GameCollection
from inuit.app.days import Day, stored_day
from inuit.app.publishing import publication_of
from inuit.app.statistics import statistics_of
from inuit.base.zipfiles import zipped
from inuit.endpoints.incoming import StoreName
from inuit.service.access import Organiser
from inuit.service.downloads import download
from inuit.service.incoming_tournaments import NewMatchBody
from inuit.service.routes.tournaments import Number
from inuit.tournament.commands import Author
from inuit.tournament.seasons.season import MOST_DAYS
from inuit.views.analysis_tables import COLUMNS, write_tables
from inuit.views.as_csv import ENCODING
from inuit.views.outgoing.seasons import MatchView, SeasonView, match_view, season_view
from inuit.views.outgoing.sites import SitePreviewView, site_preview_view
from inuit.views.outgoing.statistics import StatisticsView, statistics_view
from inuit.views.site.names import Naming
from inuit.views.site.site import LONGEST_TITLE, Site
from inuit.views.statistics_page import statistics_html

router = APIRouter(tags=["many games"])

_ZIP = "application/zip"
_AS_ZIP: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {_ZIP: {}}}}}


def _days(
    visitor: Organiser, day: Annotated[list[StoreName], Query(min_length=1, max_length=MOST_DAYS)]
) -> list[Day]:
    return [stored_day(visitor.repository, visitor.tournament(it)) for it in day]


def _collection(
    visitor: Organiser,
    record: Annotated[
        list[StoreName],
        Query(max_length=MOST_DAYS, description="Games or tournaments. Default: the whole store."),
    ] = [],  # noqa: B006 (FastAPI copies it)
) -> GameCollection:
    names = [visitor.record(it).label for it in record] or visitor.repository.store.names()
    return GameCollection(visitor.repository, stored=names)


Days = Annotated[Sequence[Day], Depends(_days)]
Games = Annotated[GameCollection, Depends(_collection)]


def _site(
    visitor: Organiser,
    days: Days,
    names: Naming = "short",
    best: Number = None,
    title: Annotated[str | None, Query(max_length=LONGEST_TITLE)] = None,
    anonymous: Annotated[bool, Query(description="No names, whatever `names` says.")] = False,
) -> Site:
    return Site(
        publication_of(visitor.repository, days), "none" if anonymous else names, best, title
    )


@router.get("/season")
def season(
    visitor: Organiser, days: Days, best: Number = None, explain: Number = None
) -> SeasonView:
    """The standings of these days, and the history of the child with the number `explain`."""
    return season_view(seasons.season_of(visitor.repository, days), days, best, explain)


@router.post("/tournaments/{tournament}/matches")
def match(visitor: Organiser, tournament: str, body: NewMatchBody) -> MatchView:
    """Say who an entrant is on another day."""
    day, other_day = visitor.tournament(tournament, body.head), visitor.tournament(body.other_day)
    author = Author(visitor.link.signature(body.by), body.reason)
    return match_view(
        seasons.match(visitor.repository, day, body.entrant, other_day, body.other_entrant, author)
    )


@router.get("/statistics")
def statistics(visitor: Organiser, games: Games) -> StatisticsView:
    """Rolls and catches by player and by table, and whether the dice are unusual."""
    return statistics_view(statistics_of(visitor.repository, games))


@router.get("/statistics/page", response_class=HTMLResponse)
def statistics_page(visitor: Organiser, games: Games) -> str:
    """The same as a page for a lesson on chance."""
    return statistics_html(statistics_of(visitor.repository, games))


@router.get("/tables", **_AS_ZIP)
def tables(games: Games, anonymous: bool = False, excel: bool = False) -> Response:
    """games.csv, turns.csv and actions.csv. `/statistics` tells of any game that is left out."""
    files = {name: io.StringIO() for name in COLUMNS}
    write_tables(files, games, anonymous=anonymous, excel=excel)
    members = ((name, it.getvalue().encode(ENCODING)) for name, it in files.items())
    return download(zipped(members), _ZIP)


@router.get("/site/preview")
def site_preview(site: Annotated[Site, Depends(_site)]) -> SitePreviewView:
    """What a site would be called and call the children, and what to know before publishing it."""
    return site_preview_view(site)


@router.get("/site", **_AS_ZIP)
def site_files(site: Annotated[Site, Depends(_site)]) -> Response:
    """The files that `inuit publish` writes."""
    return download(zipped((name, content()) for name, content in site.files.items()), _ZIP)
