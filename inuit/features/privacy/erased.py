"""Who has been erased, and what still names them in records that the erasure did not see."""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from hashlib import sha256
from typing import NamedTuple

from inuit.features.privacy.people import People, Person
from inuit.features.privacy.planning import Item, Search, plan_for
from inuit.features.privacy.texts import RecordTexts, days_in, with_relatives
from inuit.log.chain import digest_of
from inuit.tournament.competitors import Competitor, Competitors
from inuit.tournament.events.entrants import EntrantListed
from inuit.tournament.state import EntrantRef
from inuit.tournament.tournament import Tournament


def digest_of_entry(entry: EntrantRef) -> str:
    """What a store keeps among its erased digests for each entry of an erased child.

    So it knows her even after a restore has taken back every day from which she was erased.
    """
    return sha256("entrant/{}/{}".format(*entry).encode()).hexdigest()


class Erased(NamedTuple):
    """What a store knows of its erasures."""

    digests: Set[str]
    held_among: Callable[[Collection[str]], Set[str]]
    """Those of some digests whose values it still has."""

    def children(self, days: Sequence[Tournament], children: Competitors) -> set[Competitor]:
        """The children of these days who were erased on any day."""
        known = {day.id for day in days}
        elsewhere = {
            (day_id, number)
            for day in days
            for day_id, pairs in day.matches.items()
            if day_id not in known
            for _, number in pairs
            if number and digest_of_entry((day_id, number)) in self.digests
        }
        entries = [
            *elsewhere,
            *((day.id, number) for day in days for number in self._entrants(day)),
        ]
        return {children.of(*entry) for entry in entries}

    def traces(self, records: Sequence[RecordTexts]) -> Iterator[tuple[Person, Sequence[Item]]]:
        """Each erased person whom these records name, with what `erase` would take of her there."""
        people = People(records)
        erased = self.children(days_in(records), people.children)
        for person in filter(lambda person: person.names, people):
            days = [
                appearance.record
                for appearance in person.appearances
                if appearance.entrant and appearance.current
                if people.children.of(appearance.record.id, appearance.entrant) in erased
            ]
            if erased_in := days or self._records_erased_from(person):
                search = Search(with_relatives(erased_in, records))
                yield person, plan_for(None, [person], people, search).items

    def _entrants(self, day: Tournament) -> Iterator[int]:
        """The entrants whose name was erased, and for whom the store holds no later one."""
        names: dict[int, list[str]] = {}
        for event in day.events:
            if event["type"] == EntrantListed.type:
                number = event["data"]["entrant"]
                if event["data"].get("other_child"):
                    names[number] = []
                own = names.setdefault(number, [digest_of_entry((day.id, number))])
                own.append(digest_of(event["personal"][f"name.{number}"]))
        for number, own in names.items():
            since = list(
                itertools.takewhile(lambda digest: digest not in self.digests, reversed(own))
            )
            if len(since) < len(own) and not self.held_among(since):
                yield number

    def _records_erased_from(self, person: Person) -> list[RecordTexts]:
        """The records that a person was erased from.

        All her names there must be gone. One alone may be a misspelling that was another child's.
        """
        own: dict[RecordTexts, set[str]] = {}
        for appearance in person.appearances:
            digests = own.setdefault(appearance.record, set())
            digests.update(value.digest for value in appearance.values)
        return [
            record
            for record, digests in own.items()
            if not digests.isdisjoint(self.digests) and not self.held_among(digests)
        ]
