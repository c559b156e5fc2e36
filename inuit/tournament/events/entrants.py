"""The events of who takes part."""

from inuit.base.refusal import Refusal
from inuit.base.text import LONGEST_NAME
from inuit.tournament.events import SignedEvent
from inuit.tournament.state import Entrant, Number, Presence
from inuit.tournament.tournament import Tournament

_MOST_FORMER_NAMES = 20


class EntrantListed(SignedEvent):
    """An entrant, new or mended.

    With `other_child`, she is a latecomer: a substitute under a known number, or else a late
    entrant. Another copy of the day may give her number to someone else, so she goes by this
    event's hash.

    Personal: `name.N`; perhaps its parts `first` and `last`, its `short` form, `class`, `group`,
    `reason` and `by`. Classes and groups have numbers too, which still work if a label is erased.
    """

    type = "entrant_listed"
    v = 2
    may_have = r"name\.\d+|first|last|short|class|group|reason|by"
    entrant: Number
    class_number: Number | None = None
    group_number: Number | None = None
    other_child: bool = False

    def check(self, tournament: Tournament) -> None:
        name = self.personal.get(f"name.{self.entrant}", "")
        usable = name is None or 0 < len(name) <= LONGEST_NAME
        if self.entrant > len(tournament.entrants) + 1 or not usable:
            raise self.misplaced()
        if self.entrant in tournament.entrants:
            tournament.entrant(self.entrant)

    def apply(self, tournament: Tournament) -> None:
        tournament.entrants[self.entrant] = self.as_entrant(tournament.entrants.get(self.entrant))
        tournament.forget_labels()

    def as_entrant(self, known: Entrant | None) -> Entrant:
        """The entrant whom this lists, who may be `known` under other details."""
        texts, number = self.personal, self.entrant
        entrant = Entrant(
            number,
            texts.get(f"name.{number}"),
            self.class_number,
            texts.get("class"),
            self.group_number,
            texts.get("group"),
            first_name=texts.get("first"),
            last_name=texts.get("last"),
            short_name=texts.get("short"),
        )
        if known is None:
            return entrant
        former = tuple(dict.fromkeys((known.given_name, *known.former_names)))[:_MOST_FORMER_NAMES]
        return entrant._replace(presence=known.presence, pin=known.pin, former_names=former)


class EntrantRemoved(SignedEvent):
    """An entrant who never played is off the list, and off any table that has not begun."""

    type = "entrant_removed"
    entrant: Number

    def check(self, tournament: Tournament) -> None:
        number = tournament.entrant(self.entrant).number
        for seated in tournament.rounds:
            for table in seated.tables:
                if table.may_count_for(number):
                    where = {"round": seated.number, "table": table.number}
                    raise Refusal("has-played", name=tournament.labels[number], **where)

    def apply(self, tournament: Tournament) -> None:
        entrant = tournament.entrants[self.entrant]
        tournament.entrants[self.entrant] = entrant._replace(presence="removed")
        tournament.rounds = [
            seated.with_places({self.entrant: None}) for seated in tournament.rounds
        ]
        tournament.forget_labels()


class PresenceChanged(SignedEvent):
    """An entrant came or went. `sitting-out` lasts for the next round that is seated."""

    type = "presence_changed"
    v = 2
    entrant: Number
    presence: Presence

    def check(self, tournament: Tournament) -> None:
        tournament.entrant(self.entrant)

    def apply(self, tournament: Tournament) -> None:
        entrant = tournament.entrants[self.entrant]
        tournament.entrants[self.entrant] = entrant._replace(presence=self.presence)


class EntrantPinned(SignedEvent):
    """An entrant sits at this table in every round; with null, anywhere again."""

    type = "entrant_pinned"
    v = 2
    entrant: Number
    table: Number | None

    def check(self, tournament: Tournament) -> None:
        tournament.entrant(self.entrant)

    def apply(self, tournament: Tournament) -> None:
        entrant = tournament.entrants[self.entrant]
        tournament.entrants[self.entrant] = entrant._replace(pin=self.table)
