"""Standings: place points and tie-breaks, as exact fractions."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple, TypeVar

from inuit.base.refusal import WrongCall
from inuit.base.text import normalise_name
from inuit.tournament.state import MOST_ENTRANTS, Entrant, Round, Table
from inuit.tournament.tournament import Tournament

Row = TypeVar("Row")

PLACE_POINTS = {4: (5, 3, 2, 1), 3: (5, 3, 1), 2: (5, 1)}


class Played(NamedTuple):
    """What one table brought one entrant."""

    round: Round
    table: Table
    fish: int
    place: int
    points: Fraction
    share: Fraction
    win: Fraction

    @property
    def is_tied(self) -> bool:
        """Whether another child at the table has the same place."""
        return list(self.table.scores.values()).count(self.fish) > 1


class Standing(NamedTuple):
    """One row of the standings. A final decides the order of its players, and adds no points."""

    rank: int
    entrant: Entrant
    points: Fraction
    share: Fraction
    wins: Fraction
    opponents: Fraction
    played: Sequence[Played]
    final: Played | None

    @property
    def results(self) -> list[Played]:
        """What each of her tables brought her, the final's too."""
        return [*self.played, self.final] if self.final else list(self.played)


class Ranking(NamedTuple):
    """The standings of one age group. With no `group`, of everyone or of those who have none."""

    group: str | None
    rows: Sequence[Standing]


def place_points(fish: Sequence[int]) -> list[Fraction]:
    """Each player's place points. Tied players share those of their places."""
    scale, order = PLACE_POINTS[len(fish)], sorted(fish, reverse=True)
    return [
        Fraction(sum(scale[order.index(own) :][: fish.count(own)]), fish.count(own)) for own in fish
    ]


def standings(
    tournament: Tournament, after: int | None = None, group: str | None = None
) -> list[Standing]:
    """The standings after a round, or with every result so far; of all, or of one age group."""
    rounds = (
        tournament.rounds if after is None else tournament.rounds[: tournament.round(after).number]
    )
    history = _history(tournament, rounds)
    regular = {
        n: [result for result in played if not result.round.final] for n, played in history.items()
    }
    totals = {
        n: sum((result.points for result in played), Fraction()) for n, played in regular.items()
    }
    rows = [
        Standing(
            rank=0,
            entrant=entrant,
            points=totals[n],
            share=_mean([result.share for result in regular[n]]),
            wins=sum((result.win for result in regular[n]), Fraction()),
            opponents=_mean(
                [
                    totals[other]
                    for result in regular[n]
                    for other in result.table.players
                    if other != n
                ]
            ),
            played=regular[n],
            final=next((result for result in history[n] if result.round.final), None),
        )
        for n, entrant in _entrants(tournament, group).items()
    ]
    return _ranked(rows, tournament)


def rankings(
    tournament: Tournament, after: int | None = None, group: str | None = None
) -> list[Ranking]:
    """The standings as they are announced: one for each age group that is seated by itself."""
    rows = standings(tournament, after, group)
    if group is not None or not is_ranked_by_group(tournament):
        return [Ranking(group and rows[0].entrant.group, rows)]
    by_group: dict[int, list[Standing]] = {}
    for row in rows:
        by_group.setdefault(row.entrant.group_number or MOST_ENTRANTS + 1, []).append(row)
    # The only child with no group keeps her overall rank, or she would be first of one.
    return [
        Ranking(min(row.entrant for row in own).group, _ranked(own, tournament))
        if len(own) > 1 or own[0].entrant.group
        else Ranking(None, own)
        for _, own in sorted(by_group.items())
    ]


def is_ranked_by_group(tournament: Tournament) -> bool:
    """Whether each age group has ranks of its own."""
    return tournament.settings.groups_separate and bool(groups(tournament))


def merits(row: Standing, tournament: Tournament) -> tuple[Fraction, ...]:
    """What entrants are ranked by, in order: the final, place points, and each tie-break."""
    final = Fraction(5 - row.final.place if row.final else 0)
    return (final, row.points, *(getattr(row, name) for name in tournament.settings.tie_breaks))


def moves(before: Tournament, after: Tournament) -> list[tuple[int, int, int]]:
    """Each entrant whose rank moved, with the old rank and the new."""
    old, new = announced_ranks(before), announced_ranks(after)
    return [(n, old[n], rank) for n, rank in new.items() if old.get(n, rank) != rank]


def announced_ranks(tournament: Tournament, after: int | None = None) -> dict[int, int]:
    """Each entrant's rank in her own ranking."""
    return {
        row.entrant.number: row.rank
        for ranking in rankings(tournament, after)
        for row in ranking.rows
    }


def groups(tournament: Tournament) -> list[str]:
    """The age groups, in the order of the roster."""
    return list(
        dict.fromkeys(entrant.group for entrant in tournament.listed.values() if entrant.group)
    )


def with_ranks(
    rows: Iterable[Row], merits_of: Callable[[Row], tuple[Fraction, ...]]
) -> list[tuple[int, Row]]:
    """The best rows first, each with its rank. Level ones share a rank, and keep their order."""
    in_order = sorted(((merits_of(row), row) for row in rows), key=itemgetter(0), reverse=True)
    ranks: dict[tuple[Fraction, ...], int] = {}
    return [(ranks.setdefault(key, n), row) for n, (key, row) in enumerate(in_order, 1)]


def _ranked(rows: Sequence[Standing], tournament: Tournament) -> list[Standing]:
    return [
        row._replace(rank=n) for n, row in with_ranks(rows, lambda row: merits(row, tournament))
    ]


def _entrants(tournament: Tournament, group: str | None) -> dict[int, Entrant]:
    if group is None:
        return tournament.listed
    listed, wanted = tournament.listed, normalise_name(group)
    numbers = {
        entrant.group_number
        for entrant in listed.values()
        if normalise_name(entrant.group or "") == wanted
    }
    found = {n: entrant for n, entrant in listed.items() if entrant.group_number in numbers}
    if not found:
        raise WrongCall("no-such-group", name=group, choices=groups(tournament) or ["-"])
    return found


def _history(tournament: Tournament, rounds: Sequence[Round]) -> dict[int, list[Played]]:
    history: dict[int, list[Played]] = {number: [] for number in tournament.entrants}
    for seated in rounds:
        for table in seated.tables:
            if not (scores := table.scores):
                continue
            fish = list(scores.values())
            for (number, own), points in zip(scores.items(), place_points(fish), strict=True):
                place = 1 + sum(other > own for other in fish)
                share = Fraction(own, sum(fish)) if any(fish) else Fraction(1, len(fish))
                win = Fraction(place == 1, fish.count(own))
                history[number].append(Played(seated, table, own, place, points, share, win))
    return history


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction()) / max(1, len(values))
