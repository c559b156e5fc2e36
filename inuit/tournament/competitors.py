"""Which entrants of different days are one child, as far as recorded matches say so."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from inuit.tournament.state import EntrantRef, Holder, Match
from inuit.tournament.tournament import Tournament


@dataclass(eq=False)
class Competitor:
    """One child across days."""

    numbers: dict[str, int] = field(default_factory=dict)
    """Her entrant's number on each day that lists her, by the day's id."""
    held: set[Holder] = field(default_factory=set)
    """Each place that she has had on a list, also if it is hers no more."""
    absent_from: set[str] = field(default_factory=set)
    """The ids of the days in which a match says that she did not take part."""

    def may_be(self, other: "Competitor") -> bool:
        """Whether nothing speaks against their being one child."""
        share_a_day = not self.numbers.keys().isdisjoint(other.numbers)
        return not (share_a_day or self.is_said_to_differ_from(other))

    def is_said_to_differ_from(self, other: "Competitor") -> bool:
        """Whether either was said not to have taken part in a day that lists the other."""
        return bool(
            self.numbers.keys() & other.absent_from or other.numbers.keys() & self.absent_from
        )


class Competitors:
    """Who is who on some days. Two days matched with a third are joined even if it is not given."""

    def __init__(self, days: Iterable[Tournament], matches: Iterable[Match] | None = None) -> None:
        """Follows these `matches`, or else the recorded ones. If two clash, the first holds."""
        self._of: dict[Holder, Competitor] = {}
        self._merged_into: dict[Competitor, Competitor] = {}
        # The order in which days are named must not decide which of two matches holds.
        days = sorted(days, key=lambda day: (day.events[0]["at"], day.id))
        recorded, known = list(matches_in(days)), {day.id for day in days}
        elsewhere = {
            match.holders[-1] for match in recorded if match.other and match.other_day not in known
        }
        # Only matches tell who has a number on a day that is not given. An empty `since` wins.
        self._latecomers: dict[EntrantRef, tuple[str, ...]] = {
            own[:2]: (own.since or "",) for own in sorted(elsewhere, reverse=True)
        }
        self._latecomers |= {
            (day.id, number): own for day in days for number, own in day.latecomers.items()
        }
        self._removed = {
            (day.id, number) for day in days for number in day.entrants.keys() - day.listed.keys()
        }
        matches = recorded if matches is None else list(matches)
        for match in matches:
            if not (match.entrant and match.other):
                child = self.of(*match.holders[0])
                if child.numbers:
                    child.absent_from.add(match.other_day if match.entrant else match.day)
        self.contradictions = [match for match in matches if not self.join(match.holders)]

    def holder(self, day_id: str, number: int) -> Holder:
        """Which of the children who have had that number on that day has it now."""
        return Holder(day_id, number, self._latecomers.get((day_id, number), [""])[-1])

    def of(self, day_id: str, entrant: int, since: str | None = None) -> Competitor:
        """The child who has that number on that day, or had it `since` that listing."""
        now = self.holder(day_id, entrant)
        key = now if since is None else Holder(day_id, entrant, since)
        if key not in self._of:
            # One who was removed or replaced has no number, but still joins her other days.
            is_listed = key == now and key[:2] not in self._removed
            self._of[key] = Competitor({day_id: entrant} if is_listed else {}, {key})
        found = self._of[key]
        while found in self._merged_into:
            found = self._merged_into[found]
        return found

    def places_passed(self, one: Competitor, other: Competitor) -> set[EntrantRef]:
        """The places that have passed from one of the two to the other."""
        pairs = itertools.product(one.held, other.held - one.held)
        return {own[:2] for own, theirs in pairs if self._is_succession(own, theirs)}

    def join(self, entries: Sequence[EntrantRef | Holder]) -> bool:
        """Make them all one child, if they can all be one, and else change nothing."""
        competitors = dict.fromkeys(self.of(*entry) for entry in entries)
        first, *others = sorted(competitors, key=lambda competitor: -len(competitor.numbers))
        joined = first
        if others[1:]:  # A later one may not fit.
            joined = Competitor(dict(first.numbers), set(first.held), set(first.absent_from))
        for other in others:
            if not joined.may_be(other):
                return False
            joined.numbers |= other.numbers
            joined.held |= other.held
            joined.absent_from |= other.absent_from
        first.numbers, first.held = joined.numbers, joined.held
        first.absent_from = joined.absent_from
        self._merged_into |= dict.fromkeys(others, first)
        return True

    def _is_succession(self, one: Holder, other: Holder) -> bool:
        """Whether one got the other's number. Latecomers of two copies of a day did not."""
        later = {one.since, other.since}
        is_one_copy = "" in later or later.issubset(self._latecomers.get(one[:2], ()))
        return one[:2] == other[:2] and is_one_copy


def matches_in(days: Iterable[Tournament]) -> Iterator[Match]:
    """The matches that hold in each of these records."""
    for day in days:
        for matches in day.matches.values():
            yield from matches
