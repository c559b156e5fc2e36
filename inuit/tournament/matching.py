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
from inuit.tournament.state import EntrantRef, Holder, Match

Decision: TypeAlias = dict[str, list[TournamentEvent]]


def answered(who: WhoIsWho, answer: Sequence[Match], *, may_erase: bool = False) -> Decision:
    """Record an answer about one child. It replaces whatever contradicts it, on any day.

    One that makes a named entrant an erased child takes her name for good, so it needs `may_erase`.
    """
    if any(match.day == match.other_day for match in answer):
        raise WrongCall("match-within-a-day")
    draft = _Draft(who)
    for match in answer:
        if not _holds(who.recorded, match):
            draft.add_beside(match)
    draft.rearrange(answer)
    if not may_erase and (names := draft.names_tied_to_erased(answer[0].entries[0])):
        raise WrongCall("match-erases", keys=names)
    draft.remove_doubles()
    return draft.events


def before_amending(
    who: WhoIsWho, entry: EntrantRef, amended: Child, same_child: bool | None
) -> Decision:
    """Keep a child's days together as her name or class changes, or her entry goes to another.

    Only the organiser knows which it is, unless the name is merely spelt otherwise.
    """
    draft, entrant = _Draft(who), who.days[entry[0]].entrants[entry[1]]
    others = dict(who.entries_of(who.children.of(*entry)))
    others.pop(entry[0])
    is_renamed = amended.name != entrant.name
    if not others:
        return {}
    if is_renamed and entrant.given_name is None and same_child is not False:
        raise Refusal("erased-stays", number=entrant.number)
    is_anothers = any(
        others.get(day_id, number) != number and child.may_be(amended)
        for (day_id, number), child in who.named.items()
    )
    is_unclear = is_renamed and (is_anothers or not is_respelling(entrant.name, amended.name))
    if is_unclear and same_child is None:
        raise WrongCall("same-child-unclear", name=amended.name, other=entrant.name)
    # Otherwise the new class shows that she is her namesake.
    if same_child is not None or not is_anothers:
        for other in others.items():
            if not _holds(who.recorded, match := Match(*entry, *other)):
                draft.add_beside(match)
    return draft.events


def before_erasing(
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
    known = {frozenset(match.holders) for day in who.days.values() for match in day.open_matches}
    for pair in who.doubts(who.named, children.__contains__) if children else ():
        holders = [who.children.holder(*entry) for entry in sorted(pair, key=draft.risk_of_writing)]
        if frozenset(holders) not in known:
            one, other = (who.named[entry] for entry in pair)
            # Without her, her namesakes could seem to be one child.
            if one.may_be(other) or any(who.children.of(*entry) in erased for entry in pair):
                draft.leave_open(*holders)
    return draft.events


def _holds(competitors: Competitors, match: Match) -> bool:
    own, *other = (competitors.of(*holder) for holder in match.holders)
    return own is other[0] if other else match.other_day in own.absent_from


class _Draft:
    """The events of a decision so far, and the days as those leave them."""

    def __init__(self, who: WhoIsWho) -> None:
        self._who, self._days = who, {day.id: day.copy() for day in who.days.values()}
        self._places = {day_id: at for at, day_id in enumerate(self._days)}
        self._over = {day.id for day in who.days.values() if day.is_over}
        self.events: Decision = {}

    def add(self, day_id: str, event: TournamentEvent) -> None:
        event.apply(self._days[day_id])
        self.events.setdefault(day_id, []).append(event)

    def match(self, match: Match) -> None:
        day_id, theirs, since = match.other_day, match.other, match.other_since
        if since is None and theirs:
            since = self._who.children.holder(day_id, theirs).since
        pairs, later = ((match.entrant, theirs),), ((theirs, since),) if theirs and since else ()
        self.add(match.day, EntrantsMatched(tournament=day_id, pairs=pairs, latecomers=later))

    def add_beside(self, match: Match) -> None:
        """Record a match, in the other day's record if here it would cut off further days.

        It would if it replaced one with a place that she has lost, or has only on another copy.
        """
        holder = self._who.children.holder
        if match.other and match.other_day in self._days:
            own, other = (holder(*entry) for entry in match.entries)
            replaced = self._days[own.day].replaced_by(other.day, [Match.between(own, other)])
            if any(lost != holder(*lost[:2]) for old in replaced for lost in old.holders):
                match = Match.between(other, own)
        self.match(match)

    def leave_open(self, own: Holder, other: Holder) -> None:
        event = MatchLeftOpen(
            entrant=own.number,
            tournament=other.day,
            other=other.number,
            latecomer=other.since or None,
        )
        self.add(own.day, event)

    def join(self, children: Iterable[Sequence[EntrantRef]]) -> None:
        """Record that the entries of each child, given oldest first, are one child's.

        Each day that is over is matched with her latest, so that any two archives show the match.
        The others are matched from the safest day to write to.
        """
        recorded = Competitors(self._days.values())
        for entries in filter(None, children):
            safest = min(entries, key=self.risk_of_writing)
            for entry in entries:
                own, other = (entry, entries[-1]) if entry[0] in self._over else (safest, entry)
                is_new = recorded.of(*own) is not recorded.of(*other)
                if is_new and own[0] in self._days and recorded.join([own, other]):
                    self.add_beside(Match(*own, *other))

    def risk_of_writing(self, entry: EntrantRef) -> tuple[bool, int]:
        """A key that puts days that are over first, and then older ones.

        A day that is not over may be going on elsewhere. An event that is added here would make
        that copy diverge, and then it could not be imported.
        """
        return entry[0] not in self._over, self._places.get(entry[0], len(self._places))

    def rearrange(self, answer: Sequence[Match]) -> None:
        """Put the children of an answer together anew around it, and overwrite what is false."""
        before = self._who.children
        children = dict.fromkeys(before.of(*entry) for match in answer for entry in match.entries)
        touched = [
            match
            for match in matches_in(self._days.values())
            if any(before.of(*holder) in children for holder in match.holders)
        ]
        # An entry that is hers no more is in no bond. Its recorded match keeps it with her.
        followed = (
            match for match in touched if match.entrant and match.other and _holds(before, match)
        )
        after = Competitors(self._days.values(), [*answer, *self._bonds(children), *followed])

        def child_at(holder: Holder) -> Competitor:
            return (after if before.of(*holder) in children else before).of(*holder)

        for match in touched:
            self._overwrite(match, list(map(child_at, match.holders)))
        entries = (entry for child in children for entry in child.numbers.items())
        self.join(map(self._who.entries_of, dict.fromkeys(after.of(*entry) for entry in entries)))

    def names_tied_to_erased(self, entry: EntrantRef) -> list[str]:
        """The names that this entry's child now has, if she is also erased on some day."""
        numbers = Competitors(self._days.values()).of(*entry).numbers if self.events else {}
        names = [
            self._days[day].entrants[n].given_name
            for day, n in numbers.items()
            if day in self._days
        ]
        return list(dict.fromkeys(filter(None, names))) if None in names else []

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

        Carrying over binds most. Then days bind by how near they are, and older ones first.
        """
        place, bonds = self._places, []
        for child in children:
            for old, new in itertools.combinations(self._who.entries_of(child), 2):
                carried = self._days[new[0]].carried_from[1] if new[0] in place else {}
                is_carried = new[1] in carried and old == carried[new[1]][:2]
                at, since = place.get(new[0], -1), place.get(old[0], -1)
                bonds.append(
                    ((not is_carried, 0 if is_carried else at - since, at), Match(*new, *old))
                )
        return (match for _, match in sorted(bonds))

    def _overwrite(self, match: Match, children: Sequence[Competitor]) -> None:
        """Replace a recorded match if it is false now. `children` has the child of each entry."""
        day, one, other = self._days[match.day], children[0], children[-1]
        if children[1:]:
            holds = one is other
        else:
            holds = (match.other_day if match.entrant else match.day) not in one.numbers
        if holds or match not in day.matches[match.other_day]:
            return
        if match.entrant in day.listed and day.holder(match.entrant).since == match.since:
            self.match(match._replace(other=one.numbers.get(match.other_day), other_since=None))
        elif match.other:
            self.match(match._replace(entrant=other.numbers.get(match.day)))
