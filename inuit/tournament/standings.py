"""Standings: place points and tie-breaks, as exact fractions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from inuit.refusal import WrongCall
from inuit.text import normalise_name
from inuit.tournament.state import Entrant, Round, Table
from inuit.tournament.tournament import Tournament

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
    regular = {n: [it for it in played if not it.round.final] for n, played in history.items()}
    totals = {n: sum((it.points for it in played), Fraction()) for n, played in regular.items()}
    rows = [
        Standing(
            rank=0,
            entrant=entrant,
            points=totals[n],
            share=_mean([it.share for it in regular[n]]),
            wins=sum((it.win for it in regular[n]), Fraction()),
            opponents=_mean(
                [totals[other] for it in regular[n] for other in it.table.seats if other != n]
            ),
            played=regular[n],
            final=next((it for it in history[n] if it.round.final), None),
        )
        for n, entrant in _entrants(tournament, group).items()
    ]
    keys = {row.entrant.number: merits(row, tournament) for row in rows}
    rows.sort(key=lambda row: keys[row.entrant.number], reverse=True)
    ranks: dict[tuple[Fraction, ...], int] = {}
    return [
        row._replace(rank=ranks.setdefault(keys[row.entrant.number], n))
        for n, row in enumerate(rows, 1)
    ]


def merits(row: Standing, tournament: Tournament) -> tuple[Fraction, ...]:
    """What entrants are ranked by, in order: the final, place points, and each tie-break."""
    final = Fraction(5 - row.final.place if row.final else 0)
    return (final, row.points, *(getattr(row, it) for it in tournament.settings.tie_breaks))


def moves(before: Tournament, after: Tournament) -> list[tuple[int, int, int]]:
    """Each entrant whose rank moved, with the old rank and the new."""
    old = {row.entrant.number: row.rank for row in standings(before)}
    new = ((row.entrant.number, row.rank) for row in standings(after))
    return [(number, old[number], rank) for number, rank in new if old.get(number, rank) != rank]


def groups(tournament: Tournament) -> list[str]:
    """The age groups, in the order of the roster."""
    return list(dict.fromkeys(it.group for it in tournament.entrants.values() if it.group))


def _entrants(tournament: Tournament, group: str | None) -> dict[int, Entrant]:
    if group is None:
        return tournament.entrants
    found = {
        n: it
        for n, it in tournament.entrants.items()
        if normalise_name(it.group or "") == normalise_name(group)
    }
    if not found:
        raise WrongCall("no-such-group", name=group, choices=groups(tournament) or ["-"])
    return found


def _history(tournament: Tournament, rounds: Sequence[Round]) -> dict[int, list[Played]]:
    history: dict[int, list[Played]] = {number: [] for number in tournament.entrants}
    for it in rounds:
        for table in it.tables:
            fish = table.result.points if table.result else ()
            for number, own, points in zip(
                table.seats, fish, place_points(fish) if fish else (), strict=False
            ):
                place = 1 + sum(other > own for other in fish)
                share = Fraction(own, sum(fish)) if any(fish) else Fraction(1, len(fish))
                win = Fraction(place == 1, fish.count(own))
                history[number].append(Played(it, table, own, place, points, share, win))
    return history


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction()) / max(1, len(values))
