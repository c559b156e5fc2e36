"""Which entrants of different days are one child, as far as events say so, and her games."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from inuit.base.spelling import is_spelt_like
from inuit.tournament.seats import seated_games
from inuit.tournament.tournament import Tournament


@dataclass(eq=False)
class Competitor:
    """One child across days."""

    numbers: dict[str, int] = field(default_factory=dict)
    """Her entrant's number on each day that lists her, by the day's id."""
    absent_from: set[str] = field(default_factory=set)
    """The ids of the days in which a match says that she did not take part."""

    def may_be(self, other: "Competitor") -> bool:
        """Whether nothing speaks against their being one child."""
        return self.numbers.keys().isdisjoint(other.numbers) and not self.is_said_to_differ_from(
            other
        )

    def is_said_to_differ_from(self, other: "Competitor") -> bool:
        """Whether either was said not to have taken part in a day that lists the other."""
        return bool(
            self.numbers.keys() & other.absent_from or other.numbers.keys() & self.absent_from
        )


class Contradiction(NamedTuple):
    """A match that a day holds, and that cannot be true together with the others."""

    day: str
    entrant: int
    other_day: str


class Competitors:
    """Who is who on some days. Two days matched with a third are joined even if it is not given."""

    def __init__(self, days: Iterable[Tournament]) -> None:
        self._removed: set[tuple[str, int]] = set()
        self._of: dict[tuple[str, int], Competitor] = {}
        self._merged_into: dict[Competitor, Competitor] = {}
        self.contradictions: list[Contradiction] = []
        # The order in which days are named must not decide which of two matches holds.
        days = sorted(days, key=lambda day: (day.events[0]["at"], day.id))
        for day in days:
            self._removed.update(
                (day.id, number) for number in day.entrants.keys() - day.listed.keys()
            )
        pairs = list(_pairs_in(days))
        for day_id, own, other_id, theirs in pairs:
            if own and not theirs:
                self.of(day_id, own).absent_from.add(other_id)
            elif theirs and not own:
                self.of(other_id, theirs).absent_from.add(day_id)
        for day_id, own, other_id, theirs in pairs:
            if own and theirs and not self.join([self.of(day_id, own), self.of(other_id, theirs)]):
                self.contradictions.append(Contradiction(day_id, own, other_id))

    def of(self, day_id: str, entrant: int) -> Competitor:
        """The child who has that number on that day."""
        key = (day_id, entrant)
        if key not in self._of:
            # A removed entrant has no number here, but still joins her entries on other days.
            self._of[key] = Competitor({} if key in self._removed else {day_id: entrant})
        found = self._of[key]
        while found in self._merged_into:
            found = self._merged_into[found]
        return found

    def join(self, competitors: Sequence[Competitor]) -> bool:
        """Make them all one child, if they can all be one, and else change nothing."""
        first, *others = dict.fromkeys(competitors)
        joined = Competitor(dict(first.numbers), set(first.absent_from))
        for other in others:
            if not joined.may_be(other):
                return False
            joined.numbers |= other.numbers
            joined.absent_from |= other.absent_from
        first.numbers, first.absent_from = joined.numbers, joined.absent_from
        self._merged_into |= dict.fromkeys(others, first)
        return True


def games_of(name: str, days: Sequence[Tournament]) -> set[str]:
    """The ids of the games that a child of that name played, whatever they call her."""
    competitors = Competitors(days)
    meant = {
        competitors.of(day.id, number)
        for day in days
        for number, entrant in day.listed.items()
        if entrant.given_name
        and any(is_spelt_like(name, known) for known in (entrant.name, day.labels[number]))
    }
    return {
        seated_game.game
        for day in days
        if (
            own := {
                competitor.numbers[day.id] for competitor in meant if day.id in competitor.numbers
            }
        )
        for seated_game in seated_games(day)
        if own.intersection(seated_game.entrants)
    }


def _pairs_in(days: Iterable[Tournament]) -> Iterator[tuple[str, int | None, str, int | None]]:
    for day in days:
        for other_id, pairs in day.matches.items():
            yield from ((day.id, own, other_id, theirs) for own, theirs in pairs)
