"""Commands on a day as a whole: opening and ending it, and its settings."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import Field

from inuit.base.text import tidy
from inuit.log.chain import new_id
from inuit.log.reading import FORMAT
from inuit.rules.ruleset import Ruleset
from inuit.tournament import projector
from inuit.tournament.commands import TournamentCommand
from inuit.tournament.decider import allow
from inuit.tournament.entries import Child, EntrantLister
from inuit.tournament.events import ENGINE, TournamentEvent
from inuit.tournament.events.days import (
    EntrantsMatched,
    SettingsChanged,
    TournamentEnded,
    TournamentOpened,
)
from inuit.tournament.events.entrants import EntrantPinned
from inuit.tournament.state import Settings, TieBreak
from inuit.tournament.tournament import Tournament


class NewTournament(NamedTuple):
    """What a tournament is opened with. Without a `seed`, one is drawn."""

    children: Sequence[Child]
    rules: Ruleset
    settings: Settings
    title: str | None = None
    seed: int | None = None
    earlier: Tournament | None = None
    """A day whose entrants take part again as the same people, before any other `children`."""

    def open(self) -> Tournament:
        """The tournament, in which everyone is present. A child who was erased is left out."""
        opened = TournamentOpened(
            format=FORMAT,
            id=new_id(),
            engine=ENGINE,
            seed=int(new_id(), 16) % 10**6 if self.seed is None else self.seed,
            settings=self.settings,
            ruleset=self.rules,
            personal={"title": tidy(self.title)} if self.title else {},
        )
        empty = projector.begin(opened)
        return projector.evolve(empty, allow(empty, *self._entries(empty)))

    def _entries(self, empty: Tournament) -> Iterator[TournamentEvent]:
        listed = self.earlier.listed.values() if self.earlier else ()
        carried = dict(enumerate((entrant for entrant in listed if entrant.given_name), 1))
        known = [Child.of(entrant) for entrant in carried.values()]
        yield from EntrantLister(empty).entered([*known, *_newcomers(self.children, known)])
        if self.earlier and carried:
            yield from _carrying(self.earlier, {old.number: new for new, old in carried.items()})
        for number, entrant in carried.items():
            if entrant.pin:
                yield EntrantPinned(entrant=number, table=entrant.pin)


class ChangeSettings(TournamentCommand):
    """Change the tie-breaks, or what the seating keeps apart. What is left out stays as it is."""

    route = "settings"

    tie_breaks: tuple[TieBreak, ...] | None = Field(default=None, max_length=3)
    classes_apart: bool | None = None
    groups_separate: bool | None = None

    def applied_to(self, settings: Settings) -> Settings:
        """Those settings with these changes."""
        changes = self.model_dump(include=set(Settings.model_fields), exclude_none=True)
        if self.tie_breaks:
            changes["tie_breaks"] = tuple(dict.fromkeys(self.tie_breaks))
        return settings.model_copy(update=changes)

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        wanted = self.applied_to(tournament.settings)
        return [] if wanted == tournament.settings else [SettingsChanged(settings=wanted)]


class End(TournamentCommand):
    """End the day without a final, unless it is over already."""

    route = "end"

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        return [] if tournament.is_over else [TournamentEnded()]


def _carrying(earlier: Tournament, numbers: Mapping[int, int]) -> Iterator[EntrantsMatched]:
    """Match each child, whose new number `numbers` has, with the earlier day and with her first.

    By her first day, a store knows an erased child even if it has not seen the days between.
    """
    hers = {earlier.holder(old): new for old, new in numbers.items()}
    days = {earlier.id: {new: holder for holder, new in hers.items()}}
    for day_id, carried in earlier.carried.items():
        for match in earlier.matches[day_id]:
            own, first = match.holders[0], match.holders[-1]
            if own in hers and carried.get(own.number) == first:
                days.setdefault(day_id, {})[hers[own]] = first
    for day_id, holders in days.items():
        yield EntrantsMatched(
            tournament=day_id,
            pairs=tuple((new, holder.number) for new, holder in holders.items()),
            carried=True,
            latecomers=tuple((own.number, own.since) for own in holders.values() if own.since),
        )


def _newcomers(roster: Sequence[Child], carried: Sequence[Child]) -> Iterator[Child]:
    """Those on a roster who are not carried over. Each carried child accounts for one row."""
    bearers: dict[str, list[int]] = {}
    for at, child in enumerate(carried):
        for spelling in child.spellings:
            bearers.setdefault(spelling, []).append(at)
    taken: set[int] = set()
    for child in roster:
        namesakes = {at for spelling in child.spellings for at in bearers.get(spelling, ())} - taken
        if same := [at for at in namesakes if carried[at].may_be(child)]:
            taken.add(min(same, key=lambda at: (carried[at].class_key != child.class_key, at)))
        else:
            yield child
