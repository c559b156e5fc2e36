"""A season: some days, and the children who took part in them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from inuit.base.refusal import Notice, notice
from inuit.features.seasons.matching import Doubt, doubts_in, match_by_name
from inuit.rules.rulesets.differences import changed_rules
from inuit.tournament.competitors import Competitor, Competitors
from inuit.tournament.state import Entrant
from inuit.tournament.tournament import Tournament, dispute_at, labels_of, number_meant

MOST_DAYS = 100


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
        """`days` go by their names. The `related` ones add no points, but may say who is who."""
        self.names, self.days = list(days), list(days.values())
        self._competitors = Competitors({it.id: it for it in (*related, *self.days)}.values())
        by_events = {
            (day.id, number): self._competitors.of(day.id, number)
            for day in self.days
            for number in day.listed
        }
        match_by_name(self.days, self._competitors)
        self.children = dict(self._children(by_events))
        """By their numbers in the season."""
        details = {number: it.details for number, it in self.children.items()}
        self.labels = labels_of(details, details)
        self.numbers = [
            {it.number: n for n, child in self.children.items() if (it := child.entrants[at])}
            for at in range(len(self.days))
        ]
        """For each day, the number in the season of each of its entrants."""

    def doubts(self) -> list[Doubt]:
        """Each entrant who may be a child of an earlier day. Meanwhile the two count apart."""
        return doubts_in(self.days, self._competitors)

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
            yield notice("children-unsettled", keys=[it.who.entrant.name for it in doubts])

    def notices(self) -> Iterator[Notice]:
        """What makes the days hard to add up."""
        names = {day.id: name for name, day in zip(self.names, self.days, strict=True)}
        first = self.days[0]
        for day in self.days:
            if keys := changed_rules(first.opened.ruleset, day.opened.ruleset):
                yield notice("days-differ", name=names[day.id], other=names[first.id], keys=keys)
            if not day.is_over:
                yield notice("day-not-over", name=names[day.id])
            yield from (dispute_at(*it).at(source=names[day.id]) for it in day.disputes())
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
            listed = [(day.id, it) for day, it in zip(self.days, entrants, strict=True) if it]
            parts = {by_events[day_id, it.number] for day_id, it in listed}
            latest = next((it for _, it in reversed(listed) if it.given_name), listed[-1][1])
            yield number, SeasonChild(latest._replace(number=number), entrants, len(parts) > 1)
