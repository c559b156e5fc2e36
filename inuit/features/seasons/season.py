"""A season: some days and their children, matched by name where no event says who is who."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from inuit.base.language import _
from inuit.base.refusal import Notice, notice
from inuit.rules.rulesets.writer import changed_rules
from inuit.tournament.competitors import Competitor
from inuit.tournament.proposals import WhoIsWho
from inuit.tournament.state import Entrant, EntrantRef, Holder, Table
from inuit.tournament.tournament import Tournament, dispute_at, labels_of, number_meant

MOST_DAYS = 100


class DayEntrant(NamedTuple):
    """An entrant, with the index of her day in the season."""

    day: int
    entrant: Entrant


class Doubt(NamedTuple):
    """An entrant who may be one of some entrants of an earlier day."""

    who: DayEntrant
    other_day: int
    choices: Sequence[Entrant]


class SeasonChild(NamedTuple):
    """A child of a season."""

    details: Entrant
    """Her latest entry, under her number in the season. The first day's entrants keep theirs."""
    entrants: Sequence[Entrant | None]
    """Her entry on each day."""
    is_matched_by_name: bool


class Season:
    """Some days and their children. It is worked out from the days, and stored nowhere."""

    def __init__(self, days: Mapping[str, Tournament], others: Iterable[Tournament] = ()) -> None:
        """`days` are keyed by name. The `others` add no points, but may say who is who."""
        self.names, self.days = list(days), list(days.values())
        self._who = WhoIsWho([*others, *self.days])
        self._numbers: dict[Competitor, int] = {}
        self.children = dict(self._children())
        """By their numbers in the season."""
        details = {number: child.details for number, child in self.children.items()}
        self.labels = labels_of(details, details, self._first_entry if self.days[1:] else str)
        self.numbers = [
            {
                entrant.number: n
                for n, child in self.children.items()
                if (entrant := child.entrants[at])
            }
            for at in range(len(self.days))
        ]
        """For each day, the number in the season of each of its entrants."""

    @cached_property
    def first_tables(self) -> list[dict[int, Table]]:
        """For each day, the table at which each entrant played first."""
        return [
            {
                n: table
                for seated in reversed(day.rounds)
                for table in seated.tables
                for n in table.players
            }
            for day in self.days
        ]

    def doubts(self) -> list[Doubt]:
        """Each entrant who may be a child of an earlier day. Meanwhile the two count apart."""
        # A child whom every day lists can be nobody else.
        unsettled = [
            (day.id, number)
            for day in self.days
            for number in day.listed
            if None in self.child_at(day.holder(number)).entrants
        ]
        pairs = [
            sorted((self._latest(one), self._latest(other)), key=_order, reverse=True)
            for one, other in self._who.doubts(unsettled)
            if {self._who.children.of(*one), self._who.children.of(*other)} <= self._numbers.keys()
        ]
        choices: dict[tuple[DayEntrant, int], set[Entrant]] = {}
        for later, earlier in (*pairs, *self._respellings()):
            choices.setdefault((later, earlier.day), set()).add(earlier.entrant)
        doubts = (Doubt(who, day, sorted(own)) for (who, day), own in choices.items())
        return sorted(doubts, key=lambda doubt: (_order(doubt.who), doubt.other_day))

    def child_at(self, entry: EntrantRef | Holder) -> SeasonChild:
        """The child whose entry that is."""
        return self.children[self._numbers[self._who.children.of(*entry)]]

    def label_at(self, day: int, entrant: int) -> str:
        """What the season calls an entrant of one of its days."""
        number = self.numbers[day].get(entrant)
        return self.labels[number] if number else self.days[day].labels[entrant]

    def name_at(self, day: int, entrant: int) -> str:
        """The same, unless that day calls her otherwise: that is how a wrong match shows."""
        own, number = self.days[day].entrants[entrant], self.numbers[day].get(entrant)
        latest = self.children[number].details if number else own
        is_other = own.given_name and own.with_class != latest.with_class
        return self.days[day].labels[entrant] if is_other else self.label_at(day, entrant)

    def find(self, typed: str | int) -> SeasonChild:
        """The one child whom a number, any of her names or a part of one stands for."""
        names = {
            number: [child.details.name, self.labels[number], *self.names_of(child)]
            for number, child in self.children.items()
        }
        return self.children[number_meant(typed, names, self.labels, "no-such-child")]

    def names_of(self, child: SeasonChild) -> Iterator[str]:
        """What each of her days calls a child."""
        for day, entrant in zip(self.days, child.entrants, strict=True):
            if entrant and entrant.given_name:
                yield from (entrant.given_name, day.labels[entrant.number])

    def unsettled(self) -> Iterator[Notice]:
        """The doubts in one notice, if there are any."""
        if doubts := self.doubts():
            yield notice("children-unsettled", keys=[doubt.who.entrant.name for doubt in doubts])

    def notices(self) -> Iterator[Notice]:
        """What makes the days hard to add up."""
        names = {day.id: name for name, day in zip(self.names, self.days, strict=True)}
        first = self.days[0]
        for day in self.days:
            if keys := changed_rules(first.opened.ruleset, day.opened.ruleset):
                yield notice("days-differ", name=names[day.id], other=names[first.id], keys=keys)
            if not day.is_over:
                yield notice("day-not-over", name=names[day.id])
            yield from (dispute_at(*dispute).at(source=names[day.id]) for dispute in day.disputes())
        for day_id, number, other_id, *_theirs in self._who.children.contradictions:
            if day_id in names and other_id in names:
                yield notice(
                    "match-not-followed", number=number, name=names[day_id], other=names[other_id]
                )

    def _children(self) -> Iterator[tuple[int, SeasonChild]]:
        entries: dict[Competitor, list[Entrant | None]] = {}
        for at, day in enumerate(self.days):
            for number, entrant in day.listed.items():
                child = self._who.children.of(*day.holder(number))
                # An archive may be older than the removal of one of two entries of a child.
                if entries.setdefault(child, [None] * len(self.days))[at]:
                    entries[child := Competitor()] = [None] * len(self.days)
                entries[child][at] = entrant
        last = len(self.days[0].entrants) if self.days else 0
        for child, entrants in entries.items():
            self._numbers[child] = number = (
                entrants[0].number if entrants[0] else (last := last + 1)
            )
            listed = [(day, own) for day, own in zip(self.days, entrants, strict=True) if own]
            parts = {self._who.recorded.of(*day.holder(own.number)) for day, own in listed}
            details = _details([entrant for _day, entrant in listed])._replace(number=number)
            yield number, SeasonChild(details, entrants, len(parts) > 1)

    def _first_entry(self, number: int) -> str:
        """What tells namesakes of one class apart. A bare number would mean another on each day."""
        at, entrant = next(pair for pair in enumerate(self.children[number].entrants, 1) if pair[1])
        return _("day {day}, no. {number}", day=at, number=entrant and entrant.number)

    def _latest(self, entry: EntrantRef) -> DayEntrant:
        entrants = enumerate(self.child_at(entry).entrants)
        return [DayEntrant(at, entrant) for at, entrant in entrants if entrant][-1]

    def _respellings(self) -> Iterator[list[DayEntrant]]:
        """Each newcomer who may have been carried over too, and that child's earlier entry."""
        ids = [day.id for day in self.days]
        for at, day in enumerate(self.days):
            if (earlier := day.carried_from[0]) in ids:
                since = ids.index(earlier)
                for (_day, number), (_same, carried) in self._who.respellings(day):
                    if entrant := self.child_at(day.holder(carried)).entrants[since]:
                        yield [DayEntrant(at, day.entrants[number]), DayEntrant(since, entrant)]


def _details(entries: Sequence[Entrant]) -> Entrant:
    """A child's latest entry that has a name, with what any entry knows of that name's forms."""
    latest = next((entrant for entrant in reversed(entries) if entrant.given_name), entries[-1])
    for entrant in (entrant for entrant in reversed(entries) if entrant.name == latest.name):
        parted = latest if latest.last_name else entrant
        latest = latest._replace(
            first_name=parted.first_name,
            last_name=parted.last_name,
            short_name=latest.short_name or entrant.short_name,
        )
    return latest


def _order(entry: DayEntrant) -> tuple[int, int]:
    return entry.day, entry.entrant.number
