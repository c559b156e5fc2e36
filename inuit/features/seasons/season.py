"""A season: some days and their children, matched by name where no event says who is who."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from inuit.base.budget import checkpoint
from inuit.base.refusal import Notice, notice
from inuit.base.spelling import given_name_first, is_alike, parts_of, spellings
from inuit.base.text import normalise_name
from inuit.rules.rulesets.writer import changed_rules
from inuit.tournament.competitors import Competitor, Competitors
from inuit.tournament.entries import Child
from inuit.tournament.state import Entrant
from inuit.tournament.tournament import Tournament, dispute_at, labels_of, number_meant

MOST_DAYS = 100


_MOST_WITH_ONE_WORD = 100
"""A word that is in more names than this is too common to suggest that two are one child."""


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

    def __init__(self, days: Mapping[str, Tournament], related: Iterable[Tournament] = ()) -> None:
        """`days` are keyed by name. The `related` days add no points, but may say who is who."""
        self.names, self.days = list(days), list(days.values())
        self._competitors = Competitors({day.id: day for day in (*related, *self.days)}.values())
        by_events = {
            (day.id, number): self._competitors.of(day.id, number)
            for day in self.days
            for number in day.listed
        }
        _match_by_name(self.days, self._competitors)
        self.children = dict(self._children(by_events))
        """By their numbers in the season."""
        details = {number: child.details for number, child in self.children.items()}
        self.labels = labels_of(details, details)
        self.numbers = [
            {
                entrant.number: n
                for n, child in self.children.items()
                if (entrant := child.entrants[at])
            }
            for at in range(len(self.days))
        ]
        """For each day, the number in the season of each of its entrants."""

    def doubts(self) -> list[Doubt]:
        """Each entrant who may be a child of an earlier day. Meanwhile the two count apart."""
        return _doubts_in(self.days, self._competitors)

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
        for day_id, number, other_id in self._competitors.contradictions:
            if day_id in names and other_id in names:
                yield notice(
                    "match-not-followed", number=number, name=names[day_id], other=names[other_id]
                )

    def _children(
        self, by_events: Mapping[tuple[str, int], Competitor]
    ) -> Iterator[tuple[int, SeasonChild]]:
        entries: dict[Competitor, list[Entrant | None]] = {}
        for at, day in enumerate(self.days):
            for number, entrant in day.listed.items():
                own = self._competitors.of(day.id, number)
                entries.setdefault(own, [None] * len(self.days))[at] = entrant
        last = len(self.days[0].entrants) if self.days else 0
        for entrants in entries.values():
            number = entrants[0].number if entrants[0] else (last := last + 1)
            listed = [
                (day.id, entrant)
                for day, entrant in zip(self.days, entrants, strict=True)
                if entrant
            ]
            parts = {by_events[day_id, entrant.number] for day_id, entrant in listed}
            latest = next(
                (entrant for _, entrant in reversed(listed) if entrant.given_name), listed[-1][1]
            )
            yield number, SeasonChild(latest._replace(number=number), entrants, len(parts) > 1)


def _match_by_name(days: Sequence[Tournament], competitors: Competitors) -> None:
    """Join the entrants who have the same name and class, unless the match is ambiguous."""
    named = _named_entrants(days)
    ways: list[Callable[[Child], Iterable[Hashable]]] = [
        lambda child: [(normalise_name(given_name_first(child.name)), child.class_key)],
        lambda child: [(spelling, child.class_key) for spelling in sorted(child.spellings)],
        lambda child: sorted(child.spellings),
    ]
    for keys_of in ways:
        for group in _grouped(named, keys_of):
            if len({Child.of(entry.entrant).class_key for entry in group} - {None}) < 2:
                competitors.join(
                    [competitors.of(days[at].id, entrant.number) for at, entrant in group]
                )


def _doubts_in(days: Sequence[Tournament], competitors: Competitors) -> list[Doubt]:
    """Who may still be one child: namesakes, and like names within a class."""
    latest: dict[Competitor, DayEntrant] = {}
    owners: dict[DayEntrant, Competitor] = {}
    for entry in _named_entrants(days):
        owners[entry] = competitors.of(days[entry.day].id, entry.entrant.number)
        latest[owners[entry]] = entry
    # A child whom every day lists can be nobody else.
    ids = {day.id for day in days}
    unsettled = [entry for entry, owner in owners.items() if ids - owner.numbers.keys()]
    choices: dict[tuple[DayEntrant, int], dict[int, Entrant]] = {}
    for one, other in _pairs_with_a_word_in_common(unsettled):
        if owners[one].may_be(owners[other]) and _are_alike(
            Child.of(one.entrant), Child.of(other.entrant)
        ):
            earlier, later = sorted((latest[owners[one]], latest[owners[other]]), key=_order)
            choices.setdefault((later, earlier.day), {})[earlier.entrant.number] = earlier.entrant
    doubts = (
        Doubt(who, day, [own[number] for number in sorted(own)])
        for (who, day), own in choices.items()
    )
    return sorted(doubts, key=lambda doubt: (_order(doubt.who), doubt.other_day))


def _named_entrants(days: Sequence[Tournament]) -> list[DayEntrant]:
    everyone = (
        DayEntrant(at, entrant) for at, day in enumerate(days) for entrant in day.listed.values()
    )
    return [entry for entry in everyone if entry.entrant.given_name]


def _grouped(
    entrants: Iterable[DayEntrant], keys_of: Callable[[Child], Iterable[Hashable]]
) -> Iterable[list[DayEntrant]]:
    groups: dict[Hashable, list[DayEntrant]] = {}
    for entry in entrants:
        checkpoint()
        for key in keys_of(Child.of(entry.entrant)):
            groups.setdefault(key, []).append(entry)
    return groups.values()


def _pairs_with_a_word_in_common(
    entrants: Sequence[DayEntrant],
) -> Iterator[tuple[DayEntrant, DayEntrant]]:
    def words_of(child: Child) -> set[str]:
        return {
            *child.spellings,
            *(spelling for part in parts_of(child.name) for spelling in spellings(part)),
        }

    for group in _grouped(entrants, words_of):
        if len({entry.entrant.given_name for entry in group}) <= _MOST_WITH_ONE_WORD:
            for one, other in itertools.combinations(group, 2):
                checkpoint()
                if one.day != other.day:
                    yield one, other


def _are_alike(one: Child, other: Child) -> bool:
    has_one_name = not one.spellings.isdisjoint(other.spellings)
    return has_one_name or (one.fits_class_of(other) and is_alike(one.name, other.name))


def _order(entry: DayEntrant) -> tuple[int, int]:
    return entry.day, entry.entrant.number
