"""Which ranks of a season the open disputes of its days could still move."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from inuit.tournament.events.results import DisputeSettled
from inuit.tournament.seasons.season import Season
from inuit.tournament.seasons.standings import season_rankings, season_standings
from inuit.tournament.state import Round, Source, Table


class Dispute(NamedTuple):
    """A table whose slip and record disagree. `day` is the place of its day in the season."""

    day: int
    round: Round
    table: Table


def disputes_by_child(season: Season, best: int | None) -> dict[int, list[Dispute]]:
    """For each child, the disputes whose other outcome would change her rank or her points."""
    disputes = [Dispute(at, *it) for at, day in enumerate(season.days) for it in day.disputes()]
    if not disputes:
        return {}
    now = _outcomes(season, best, [])

    def moved_by(overturned: Sequence[Dispute]) -> list[int]:
        return [
            child for child, it in _outcomes(season, best, overturned).items() if it != now[child]
        ]

    found: dict[int, list[Dispute]] = {}
    for dispute in disputes:
        for child in moved_by([dispute]):
            found.setdefault(child, []).append(dispute)
    for child in moved_by(disputes) if disputes[1:] else ():  # Some ranks move only by several.
        found.setdefault(child, disputes)
    return found


def _outcomes(
    season: Season, best: int | None, overturned: Sequence[Dispute]
) -> dict[int, tuple[int, Fraction]]:
    """Each child's rank and points, if the other source counted at those tables."""
    days = [day.copy() for day in season.days]
    for day, seated, table in overturned:
        other: Source = "record" if table.kind == "slip" else "slip"
        DisputeSettled(round=seated.number, table=table.number, counts=other).apply(days[day])
    rankings = season_rankings(season, season_standings(season, best, days))
    return {row.child.details.number: (row.rank, row.points) for it in rankings for row in it.rows}
