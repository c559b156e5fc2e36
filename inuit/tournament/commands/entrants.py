"""Commands on who takes part."""

from collections.abc import Sequence

from pydantic import ConfigDict, Field

from inuit.base.refusal import Refusal
from inuit.tournament.commands import TournamentCommand, Who
from inuit.tournament.decider import objections_to_late_entrant
from inuit.tournament.entries import Child, EntrantLister
from inuit.tournament.events import TournamentEvent
from inuit.tournament.events.entrants import EntrantPinned, EntrantRemoved, PresenceChanged
from inuit.tournament.state import Entrant, Number, Presence
from inuit.tournament.tournament import Tournament


class Enter(TournamentCommand):
    """Add a late entrant, unless that looks like entering the same child twice."""

    model_config = ConfigDict(validate_by_name=True)

    name: str
    school_class: str | None = Field(default=None, validation_alias="class")
    group: str | None = None

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        child = Child.typed(self.name, self.school_class, self.group)
        (listed,) = EntrantLister(tournament).entered([child])
        for objection in objections_to_late_entrant(tournament, listed):
            raise Refusal.of(objection)
        return [listed.model_copy(update={"other_child": True})]


class Amend(Enter):
    """Correct an entrant's details. An empty name or an omitted detail stays unchanged."""

    entrant: Who
    name: str = ""
    short_name: str | None = Field(default=None, description="What a published site calls her.")
    same_child: bool | None = Field(
        default=None, description="False if another child takes her number, and not her other days."
    )

    @property
    def needs_reason(self) -> bool:
        return True

    def applied_to(self, entrant: Entrant) -> Child:
        """An entrant's details with these changes."""
        child = Child.of(entrant)
        child = child if self.name in ("", entrant.name) else child.renamed(self.name)
        changes = self.model_dump(
            include={"school_class", "group", "short_name"}, exclude_none=True
        )
        return child._replace(**changes)

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        known = tournament.find(self.entrant)
        child, was_erased = self.applied_to(known), known.given_name is None
        # The stand-in for an erased name must not be stored as her name: she would count as named.
        is_erased = was_erased and child.name == known.name
        listed = EntrantLister(tournament).listed(known.number, child, is_erased=is_erased)
        if not is_erased and (was_erased or self.same_child is False):
            return [listed.model_copy(update={"other_child": True})]
        is_same = listed.as_entrant(known)._replace(former_names=known.former_names) == known
        return [] if is_same else [listed]


class Remove(TournamentCommand):
    """Take an entrant off the list who was put there by mistake, and has never played."""

    route = "removals"

    entrant: Who

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        return [EntrantRemoved(entrant=tournament.find(self.entrant).number)]


class SetPresence(TournamentCommand):
    """Check entrants in or out, let them sit out a round, or withdraw them."""

    route = "presence"

    entrants: tuple[Who, ...]
    presence: Presence

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        numbers = dict.fromkeys(tournament.find(who).number for who in self.entrants)
        return [PresenceChanged(entrant=number, presence=self.presence) for number in numbers]


class CheckIn(TournamentCommand):
    """Say who is here.

    Until the day's first check-in everyone is only taken to be here, so that one also marks all
    others absent. A later one does so only with `others_absent`.
    """

    entrants: tuple[Who, ...]
    others_absent: bool = False

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        here = {tournament.find(who).number for who in self.entrants}
        marks = _presence_marks(tournament)
        # A child who withdrew and came back is here, but that was no roll call.
        was_called = any(own[0] == "present" or "absent" in own for own in marks.values())
        is_first = not (tournament.rounds or was_called)
        changes = []
        for number, entrant in tournament.listed.items():
            only_assumed = is_first and number not in marks
            is_present = entrant.presence == "present"
            if number in here and (only_assumed or not is_present):
                changes.append(PresenceChanged(entrant=number, presence="present"))
            elif number not in here and is_present and (only_assumed or self.others_absent):
                changes.append(PresenceChanged(entrant=number, presence="absent"))
        return changes


class Pin(TournamentCommand):
    """Keep an entrant at one table from the next seating on. With no table, she sits anywhere."""

    route = "pins"

    entrant: Who
    table: Number | None

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        return [EntrantPinned(entrant=tournament.find(self.entrant).number, table=self.table)]


def _presence_marks(tournament: Tournament) -> dict[int, list[Presence]]:
    """All that has been said of each entrant's presence, in order."""
    marks: dict[int, list[Presence]] = {}
    for event in tournament.events:
        if event["type"] == PresenceChanged.type:
            marks.setdefault(event["data"]["entrant"], []).append(event["data"]["presence"])
    return marks
