"""The checks of a result slip. The points that a recorded game gives must pass them too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from inuit.base.refusal import Refusal, WrongCall
from inuit.rules.position import Position
from inuit.tournament.state import Table
from inuit.tournament.tournament import Tournament

if TYPE_CHECKING:
    from inuit.tournament.events.results import Result


def check_points(tournament: Tournament, table: Table, result: Result) -> None:
    """Refuse points that the children of a table cannot have made."""
    if len(result.points) != len(table.seats):
        players = [tournament.labels[number] for number in table.seats]
        raise WrongCall("points-count", table=table.number, found=len(result.points), items=players)
    pairs = zip(table.seats, result.points, strict=True)
    scores = {number: points for number, points in pairs if points is not None}
    if len(scores) == 1:
        raise Refusal("points-for-one", table=table.number)
    sea = Position.before_start(tournament.opened.ruleset, 2)
    if sum(scores.values()) > (most := sea.worth(sea.sea)):
        raise Refusal("too-many-points", found=sum(scores.values()), most=most)
    for number in scores:
        tournament.entrant(number)
        if other := tournament.round(result.round).scores_elsewhere(number, table.number):
            raise Refusal("played-elsewhere", name=tournament.labels[number], table=other.number)


def check_corrects(table: Table, result: Result, of_its_kind: Result | None) -> None:
    """A correction needs a result to replace. Anything else must be the first of its kind."""
    if result.corrects and table.result is None:
        raise Refusal("no-result-yet", table=table.number)
    if not result.corrects and of_its_kind:
        raise Refusal("table-has-result", table=table.number, round=result.round)
