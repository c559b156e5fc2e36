"""The use cases of a season: making one of some days, and saying who is who."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inuit.app.records import TournamentRef
from inuit.app.repository import Repository
from inuit.base.refusal import Conflict, Notice, WrongCall
from inuit.features.seasons.season import MOST_DAYS, Season
from inuit.features.tournaments.days import Day, related_days
from inuit.features.tournaments.running import execute
from inuit.tournament.commands import Author, Who
from inuit.tournament.commands.days import Match
from inuit.tournament.state import Entrant, Pair
from inuit.tournament.tournament import Tournament


class Matched(NamedTuple):
    """Who an entrant was said to be on another day."""

    day: str
    entrant: Entrant
    other_day: str
    other_entrant: Entrant | None
    replaced: Sequence[tuple[Entrant, Entrant]]
    """The entrants of the two days who were said to be one child before, and are no longer."""


def season_of(repository: Repository, days: Sequence[Day]) -> Season:
    """The season of these days, in this order."""
    if len(days) > MOST_DAYS:
        raise WrongCall("too-many-days", most=MOST_DAYS)
    names: dict[str, str] = {}
    for day in days:
        if day.tournament.id in names:
            raise WrongCall("day-twice", name=day.name, other=names[day.tournament.id])
        names[day.tournament.id] = day.name
    named = {day.name: day.tournament for day in days}
    return Season(named, related_days(repository, named.values()))


def warnings_on(season: Season, days: Sequence[Day]) -> Iterator[Notice]:
    """Why a season's standings may not be what they seem."""
    yield from season.notices()
    yield from (trouble for day in days for trouble in day.status.troubles())


def match_entrant(
    repository: Repository,
    ref: TournamentRef,
    who: Who,
    other_ref: TournamentRef,
    other_who: Who | None,
    author: Author,
) -> Matched:
    """Say which entrant of another day a child is, or with None that she is none of them.

    All matches between two days are stored in the same one, so it is clear which is the latest.
    """
    day, other = repository.load(ref), repository.load(other_ref)
    own, theirs = day.find(who), None if other_who is None else other.find(other_who)
    related = related_days(repository, [day, other])
    pair: Pair = (own.number, theirs.number if theirs else None)
    said = Matched(
        ref.stream.label, own, other_ref.stream.label, theirs, _replaced(day, other, pair)
    )
    if day.id in other.matches and other.id not in day.matches:
        if ref.head not in (None, day.head):  # The write goes to the other day, so check it here.
            raise Conflict("head-moved")
        ref, other, pair = other_ref, day, pair[::-1]
    execute(repository, ref, Match(other=other, pair=pair, related=related), author)
    return said


def _replaced(day: Tournament, other: Tournament, pair: Pair) -> list[tuple[Entrant, Entrant]]:
    earlier = (
        *day.matches.get(other.id, ()),
        *(their_pair[::-1] for their_pair in other.matches.get(day.id, ())),
    )
    return [
        (day.entrants[own], other.entrants[theirs])
        for own, theirs in earlier
        if own in day.entrants and theirs in other.entrants
        if (own == pair[0]) != (theirs == pair[1])
    ]
