"""The use cases of a season: making one of some days, and saying who is who."""

from collections.abc import Collection, Iterator, Sequence, Set
from typing import NamedTuple

from inuit.app.days import stored_days
from inuit.app.records import TournamentRef
from inuit.app.repository import Repository
from inuit.base.refusal import Notice, WrongCall
from inuit.features.seasons.season import MOST_DAYS, Season
from inuit.features.tournaments import people
from inuit.features.tournaments.days import Day
from inuit.tournament.commands import Author, Who
from inuit.tournament.state import Match
from inuit.tournament.tournament import Tournament


class Matched(NamedTuple):
    """An answer, and the season of the days that it concerns as that was and is."""

    answer: Sequence[Match]
    before: Season
    after: Season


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
    return Season(named, stored_days(repository))


def warnings_on(season: Season, days: Sequence[Day]) -> Iterator[Notice]:
    """Why a season's standings may not be what they seem."""
    yield from season.notices()
    yield from (trouble for day in days for trouble in day.status.troubles())


def match_entrant(
    repository: Repository,
    ref: TournamentRef,
    who: Who,
    others: Sequence[tuple[TournamentRef, Who | None]],
    author: Author,
    season: Collection[str] = (),
    *,
    may_erase: bool = False,
) -> Matched:
    """Say which entrant of each other day a child is, or with None that she is none of them.

    `season` has the ids of further days, among whose children she shall be named in the result.
    """
    day, answer = repository.load(ref), []
    for other_ref, theirs in others:
        other = repository.load(other_ref)
        number = None if theirs is None else other.find(theirs).number
        answer.append(Match(day.id, day.find(who).number, other.id, number))
    before = people.record_answer(
        repository, people.Answer(answer, may_erase, ref.head not in (None, day.head)), author
    )
    ids = {*season, *(match.other_day for match in answer)}
    for entry in (entry for match in answer for entry in match.entries):
        ids.update(before.children.of(*entry).numbers)
    return Matched(
        answer,
        *(
            _season_among(repository, ids, days)
            for days in (before.days.values(), stored_days(repository))
        ),
    )


def _season_among(repository: Repository, ids: Set[str], days: Collection[Tournament]) -> Season:
    own = sorted((day for day in days if day.id in ids), key=lambda day: day.events[0]["at"])
    return Season({str(repository.store.name_of(day.id)): day for day in own}, days)
