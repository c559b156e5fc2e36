"""Deciding who is who: the events that record an answer, or keep what only a name had matched.

A decision may touch several days, so it gives the events for each, by the day's id.
"""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeAlias

from inuit.base.refusal import Refusal, WrongCall
from inuit.base.spelling import is_respelling
from inuit.tournament.competitors import Competitor, Competitors, matches_in
from inuit.tournament.entries import Child
from inuit.tournament.events import TournamentEvent
from inuit.tournament.events.days import EntrantsMatched, MatchLeftOpen
from inuit.tournament.events.entrants import EntrantRemoved
from inuit.tournament.proposals import WhoIsWho
from inuit.tournament.state import EntrantRef, Match

Decision: TypeAlias = dict[str, list[TournamentEvent]]


def answered(who: WhoIsWho, answer: Sequence[Match]) -> Decision:
    """Record an answer about one child. It replaces whatever contradicts it, on any day."""
    if any(match.day == match.other_day for match in answer):
        raise WrongCall("match-within-a-day")
    draft = _Draft(who)
    for match in answer:
        if not _holds(who.recorded, match):
            draft.match(match)
    draft.bring_into_line(answer)
    draft.remove_doubles()
    return draft.events


def before_amending(
    who: WhoIsWho, entry: EntrantRef, name: str, same_child: bool | None
) -> Decision:
    """Keep a child's days together as her entry gets another name, or give it to another child.

    Only the organiser knows which it is, unless the name is merely spelt otherwise.
    """
    draft, entrant = _Draft(who), who.days[entry[0]].entrants[entry[1]]
    others = [other for other in who.entries_of(who.children.of(*entry)) if other != entry]
    if not others:
        return {}
    if same_child is False:
        draft.bring_into_line([Match(*entry, day_id, None) for day_id, _ in others])
        return draft.events
    if entrant.given_name is None:
        raise Refusal("erased-stays", number=entrant.number)
    days = dict(others)
    is_anothers = any(
        days.get(day_id, number) != number and child.may_be(Child(name, entrant.class_label))
        for (day_id, number), child in who.named.items()
    )
    if same_child is None and (is_anothers or not is_respelling(entrant.name, name)):
        raise WrongCall("same-child-unclear", name=name, other=entrant.name)
    for other in others:
        if who.recorded.of(*other) is not who.recorded.of(*entry):
            draft.match(Match(*entry, *other))
    return draft.events


def kept_before_erasing(
    who: WhoIsWho, going: Collection[EntrantRef], spared: Collection[EntrantRef] = ()
) -> Decision:
    """Record all that rests on some entries' names, so that no points move when those go.

    That is who each bearer of such a name is, and the questions that are open about them. No
    match is recorded for the `spared` entries.
    """
    names = {name for entry in going if entry in who.named for name in who.named[entry].spellings}
    bearers = [entry for entry, child in who.named.items() if not names.isdisjoint(child.spellings)]
    children = dict.fromkeys(who.children.of(*entry) for entry in bearers)
    erased, draft = {who.children.of(*entry) for entry in going}, _Draft(who)
    draft.join(
        [entry for entry in who.entries_of(child) if entry not in spared] for child in children
    )
    known = {frozenset(match.entries) for day in who.days.values() for match in day.open_matches}
    for pair in who.doubts(who.named, children.__contains__) if children else ():
        if frozenset(pair) not in known:
            one, other = (who.named[entry] for entry in pair)
            # Without her, her namesakes could seem to be one child.
            if one.may_be(other) or any(who.children.of(*entry) in erased for entry in pair):
                (day_id, number), (other_id, theirs) = pair
                draft.add(day_id, MatchLeftOpen(entrant=number, tournament=other_id, other=theirs))
    return draft.events


def _holds(competitors: Competitors, match: Match) -> bool:
    own, *other = (competitors.of(*entry) for entry in match.entries)
    return own is other[0] if other else match.other_day in own.absent_from


class _Draft:
    """The events of a decision so far, and the days as those leave them."""

    def __init__(self, who: WhoIsWho) -> None:
        self._who, self._days = who, {day.id: day.copy() for day in who.days.values()}
        self.events: Decision = {}

    def add(self, day_id: str, event: TournamentEvent) -> None:
        event.apply(self._days[day_id])
        self.events.setdefault(day_id, []).append(event)

    def match(self, match: Match) -> None:
        pair = (match.entrant, match.other)
        self.add(match.day, EntrantsMatched(tournament=match.other_day, pairs=(pair,)))

    def join(self, children: Iterable[Sequence[EntrantRef]]) -> None:
        """Record that the entries of each child, given oldest first, are one child's.

        Each earlier day is matched with the latest. So any two archives show the match, and the
        latest day, which may be going on elsewhere, gets no event that its copy there lacks.
        """
        recorded = Competitors(self._days.values())
        for *earlier, latest in filter(None, children):
            for entry in earlier:
                own, other = (entry, latest) if entry[0] in self._days else (latest, entry)
                is_new = recorded.of(*own) is not recorded.of(*other)
                if is_new and own[0] in self._days and recorded.join([own, other]):
                    self.match(Match(*own, *other))

    def bring_into_line(self, answer: Sequence[Match]) -> None:
        """Put the children of an answer together anew around it, and overwrite what is false."""
        before = self._who.children
        children = dict.fromkeys(before.of(*entry) for match in answer for entry in match.entries)
        touched = [
            match
            for match in matches_in(self._days.values())
            if any(before.of(*entry) in children for entry in match.entries)
        ]
        # Only these keep a removed entry with her child, since it has no number among the bonds.
        followed = (
            match for match in touched if match.entrant and match.other and _holds(before, match)
        )
        after = Competitors(self._days.values(), [*answer, *self._bonds(children), *followed])

        def child_at(entry: EntrantRef) -> Competitor:
            return (after if before.of(*entry) in children else before).of(*entry)

        for match in touched:
            self._overwrite(match, [child_at(entry) for entry in match.entries])
        entries = (entry for child in children for entry in child.numbers.items())
        self.join(map(self._who.entries_of, dict.fromkeys(after.of(*entry) for entry in entries)))

    def remove_doubles(self) -> None:
        """Remove a carried-over entry if a newcomer proves to be her, unless it has had a seat."""
        for day_id in list(self.events):
            day = self._days[day_id]
            tables = [table for seated in day.rounds for table in seated.tables]
            for number in day.doubles - self._who.days[day_id].doubles:
                if number in day.listed and not any(number in table.seats for table in tables):
                    self.add(day_id, EntrantRemoved(entrant=number))

    def _bonds(self, children: Iterable[Competitor]) -> Iterator[Match]:
        """What holds each child's days together, the strongest first.

        That is carrying over, and then how near two days are. Of equals, the later gives way.
        """
        place = {day_id: at for at, day_id in enumerate(self._days)}
        bonds = []
        for child in children:
            for old, new in itertools.combinations(self._who.entries_of(child), 2):
                carried = self._days[new[0]].carried if new[0] in place else {}
                is_carried = (
                    old[0] == next(iter(carried), None) and carried[old[0]].get(new[1]) == old[1]
                )
                at, since = place.get(new[0], -1), place.get(old[0], -1)
                bonds.append(
                    ((not is_carried, 0 if is_carried else at - since, at), Match(*new, *old))
                )
        return (match for _, match in sorted(bonds))

    def _overwrite(self, match: Match, children: Sequence[Competitor]) -> None:
        """Record what is true in the place of a match, whose entries are now these children's."""
        day, one, other = self._days[match.day], children[0], children[-1]
        if children[1:]:
            holds = one is other
        else:
            holds = (match.other_day if match.entrant else match.day) not in one.numbers
        if holds or (match.entrant, match.other) not in day.matches[match.other_day]:
            return
        if match.entrant in day.listed:
            self.match(match._replace(other=one.numbers.get(match.other_day)))
        elif match.other:
            self.match(match._replace(entrant=other.numbers.get(match.day)))
