"""Adding a season up: each day's place points or a child's best, and what disputes could move."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from inuit.features.seasons.season import Season, SeasonChild
from inuit.tournament.entries import label_key
from inuit.tournament.events.results import DisputeSettled
from inuit.tournament.standings import Standing, is_ranked_by_group, rankings, with_ranks
from inuit.tournament.state import Round, Source, Table
from inuit.tournament.tournament import Tournament


class SeasonStanding(NamedTuple):
    """One row. Children with equal points share a rank."""

    rank: int
    child: SeasonChild
    points: Fraction
    days: Sequence[Standing | None]
    """Her row in each day's standings, as those were announced."""
    dropped: frozenset[int]
    """The indexes of the days that she played, and that are not among her best."""


class SeasonRanking(NamedTuple):
    """The standings of one age group. With no `group`, of everyone or of those who have none."""

    group: str | None
    rows: Sequence[SeasonStanding]


def season_standings(
    season: Season, best: int | None = None, outcomes: Sequence[Tournament] = ()
) -> list[SeasonStanding]:
    """Everyone's standings. With `best`, only that many of a child's days count.

    `outcomes`, if given, are copies of the days with other results, and are ranked instead.
    """
    of_days = [
        {row.entrant.number: row for ranking in rankings(day) for row in ranking.rows}
        for day in outcomes or season.days
    ]
    return _ranked(
        [
            _added_up(
                child,
                [
                    entrant and own[entrant.number]
                    for entrant, own in zip(child.entrants, of_days, strict=True)
                ],
                best,
            )
            for child in season.children.values()
        ]
    )


def season_rankings(
    season: Season, rows: Sequence[SeasonStanding], best: int | None = None
) -> list[SeasonRanking]:
    """The standings as they are announced: by age group, if the latest day is ranked so.

    Points count in the group in which they were won, so a child may be in several rankings.
    """
    if not is_ranked_by_group(season.days[-1]):
        return [SeasonRanking(None, rows)]
    groups: dict[str, list[SeasonStanding]] = {}
    titles: dict[str, str] = {}
    for row in sorted(rows, key=lambda row: row.child.details.number):
        labels = _groups_by_day(row.child)
        keys = list(map(label_key, labels))
        played = [at for at, own in enumerate(row.days) if own and own.played]
        for key, label in {keys[at]: labels[at] for at in (*played, -1)}.items():
            days = [own if its == key else None for own, its in zip(row.days, keys, strict=True)]
            groups.setdefault(key, []).append(
                _added_up(row.child, days, best)._replace(rank=row.rank)
            )
            titles.setdefault(key, label)
    # As on a single day, the only child with no group keeps her overall rank.
    return [
        SeasonRanking(titles[key] or None, _ranked(own) if key or own[1:] else own)
        for key, own in sorted(groups.items(), key=lambda pair: not pair[0])
    ]


def _groups_by_day(child: SeasonChild) -> list[str]:
    """Her age group on each day. A day without one goes with her next, or else her last."""
    named = {at: own.group for at, own in enumerate(child.entrants) if own and own.group}
    last = named[max(named)] if named else ""
    return [
        next((group for since, group in named.items() if since >= at), last)
        for at in range(len(child.entrants))
    ]


def _added_up(
    child: SeasonChild, days: Sequence[Standing | None], best: int | None
) -> SeasonStanding:
    points = {at: row.points for at, row in enumerate(days) if row and row.played}
    in_order = sorted(points, key=lambda at: -points[at])
    total = sum((points[at] for at in in_order[:best]), Fraction())
    return SeasonStanding(0, child, total, days, frozenset(in_order[best:] if best else ()))


def _ranked(rows: Sequence[SeasonStanding]) -> list[SeasonStanding]:
    by_number = sorted(rows, key=lambda row: row.child.details.number)
    return [row._replace(rank=n) for n, row in with_ranks(by_number, lambda row: (row.points,))]


class Dispute(NamedTuple):
    """A table whose slip and record disagree. `day` is the index of its day in the season."""

    day: int
    round: Round
    table: Table


def disputes_by_child(season: Season, best: int | None) -> dict[int, list[Dispute]]:
    """For each child, the disputes whose other outcome would change her rank or her points."""
    disputes = [
        Dispute(at, *place) for at, day in enumerate(season.days) for place in day.disputes()
    ]
    if not disputes:
        return {}
    now = _outcomes(season, best, [])

    def moved_by(overturned: Sequence[Dispute]) -> list[int]:
        outcomes = _outcomes(season, best, overturned).items()
        return list({place[0]: None for place, outcome in outcomes if outcome != now.get(place)})

    found: dict[int, list[Dispute]] = {}
    for dispute in disputes:
        for child in moved_by([dispute]):
            found.setdefault(child, []).append(dispute)
    # Some ranks move only if several disputes are overturned together.
    for child in moved_by(disputes) if disputes[1:] else ():
        found.setdefault(child, disputes)
    return found


def _outcomes(
    season: Season, best: int | None, overturned: Sequence[Dispute]
) -> dict[tuple[int, str | None], tuple[int, Fraction]]:
    """Each child's rank and points in each group, if these disputes went the other way."""
    days = [day.copy() for day in season.days]
    for day, seated, table in overturned:
        other: Source = "record" if table.kind == "slip" else "slip"
        DisputeSettled(round=seated.number, table=table.number, counts=other).apply(days[day])
    rankings = season_rankings(season, season_standings(season, best, days), best)
    return {
        (row.child.details.number, ranking.group): (row.rank, row.points)
        for ranking in rankings
        for row in ranking.rows
    }
