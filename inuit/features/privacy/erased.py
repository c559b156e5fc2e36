"""Who has been erased, and what still names them in records that the erasure did not see."""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from hashlib import sha256
from typing import NamedTuple

from inuit.features.privacy.people import People, Person
from inuit.features.privacy.planning import Item, Search, plan_for
from inuit.features.privacy.texts import RecordTexts, days_in, with_relatives
from inuit.log.chain import digest_of
from inuit.tournament.competitors import Competitor, Competitors, matches_in
from inuit.tournament.projector import listings_in
from inuit.tournament.state import Holder
from inuit.tournament.tournament import Tournament


def digest_of_holder(holder: Holder) -> str:
    """What a store keeps among its erased digests for each entry of an erased child.

    So it knows her even after a restore has taken back every day from which she was erased.
    """
    return sha256("entrant/{}/{}{}".format(*holder).encode()).hexdigest()


class Erased(NamedTuple):
    """What a store knows of its erasures."""

    digests: Set[str]
    held_among: Callable[[Collection[str]], Set[str]]
    """Those of some digests whose values it still has."""

    def children(self, days: Sequence[Tournament], children: Competitors) -> set[Competitor]:
        """The children of these days who were erased on any day."""
        names: dict[Holder, list[str]] = {
            holder: [] for match in matches_in(days) for holder in match.holders
        }
        for day in days:
            for holder, event in listings_in(day):
                own = names.setdefault(holder, [])
                # A forerunner's name may have gone because it was her substitute's all along.
                if holder == day.holder(holder.number):
                    own.append(digest_of(event["personal"][f"name.{holder.number}"]))
        return {
            children.of(*holder)
            for holder, own in names.items()
            if self._is_gone([digest_of_holder(holder), *own])
        }

    def traces(self, records: Sequence[RecordTexts]) -> Iterator[tuple[Person, Sequence[Item]]]:
        """Each erased person whom these records name, with what `erase` would take of her there."""
        people = People(records)
        erased = self.children(days_in(records), people.children)
        for person in filter(lambda person: person.names, people):
            days = [
                appearance.record
                for appearance in person.appearances
                if appearance.holder and appearance.is_latest
                if people.children.of(*appearance.holder) in erased
            ]
            if erased_in := days or self._records_erased_from(person):
                search = Search(with_relatives(erased_in, records))
                yield person, plan_for(None, [person], people, search).items

    def _is_gone(self, digests: Sequence[str]) -> bool:
        """Whether one of these was erased, and the store holds none of those after it."""
        since = list(itertools.takewhile(lambda own: own not in self.digests, reversed(digests)))
        return len(since) < len(digests) and not self.held_among(since)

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
