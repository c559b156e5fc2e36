"""The routes of statistics."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from inuit.app.routes import Routes, StoreName
from inuit.app.visitor import Visitor
from inuit.features.seasons.season import MOST_DAYS
from inuit.features.statistics.collecting import GameCollection
from inuit.features.statistics.counting import statistics_of
from inuit.features.statistics.page import statistics_html
from inuit.features.statistics.views import StatisticsView, statistics_view

routes = Routes("statistics")
Records = Annotated[
    Sequence[StoreName],
    Field(max_length=MOST_DAYS, description="Games or tournaments. Default: the whole store."),
]


@routes.get("/statistics")
def statistics(visitor: Visitor, record: Records = ()) -> StatisticsView:
    """Rolls and catches by player and by table, and whether the dice are unusual."""
    return statistics_view(statistics_of(visitor.repository, collection_for(visitor, record)))


@routes.get("/statistics/page", private=True)
def statistics_page(visitor: Visitor, record: Records = ()) -> str:
    """The statistics as a page for a lesson on chance."""
    return statistics_html(statistics_of(visitor.repository, collection_for(visitor, record)))


def collection_for(visitor: Visitor, records: Sequence[str]) -> GameCollection:
    """The games of the records that a request names, or else of the whole store."""
    names = [visitor.record(record).label for record in records]
    return GameCollection(visitor.repository, stored=names, whole_store=not names)
