"""Keeping an erased person out of the store when an older or a later copy comes in."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from inuit.features.privacy.naming import IsNamed, Naming
from inuit.features.privacy.people import People, Person
from inuit.features.privacy.planning import STORE_NAME, Search, plan_for
from inuit.features.privacy.texts import RecordTexts, texts_in_store, with_relatives
from inuit.log.chain import Sealed, digest_of, is_name, personal_values, without
from inuit.log.streams import ERASED_NAME, ErasedTextInBackup, Streams

if TYPE_CHECKING:
    from inuit.log.sql.carrying import Contents
    from inuit.log.store import Store


class Screened(NamedTuple):
    """A record as the store may keep it."""

    events: Sequence[Sealed]
    left_out: int
    """How many of its texts were left out."""
    label: str


class _Found(NamedTuple):
    """Where a record names people whom the store has erased."""

    erased: set[str]
    """The digests of the very values that were erased."""
    followed: set[str]
    """The digests of its other values that name those people."""
    is_in_label: bool


class ErasureScreen:
    """Leaves out the names that the store has erased, and the texts that mention them.

    In a game that the store has never seen, erased people are found by their entrants' numbers in
    its tournament; in a new tournament, by their numbers on the days that it is matched with.
    One screen serves one unit of work, and remembers the tournaments that pass it.
    """

    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        self._tournaments: dict[str, tuple[RecordTexts, set[int]]] = {}

    def screened(self, events: Sequence[Sealed], label: str = "") -> Screened:
        """What may be kept of a record, and of the `label` that it would be stored under."""
        if not self._streams.has_erasures():
            return Screened(events, 0, label)
        record = RecordTexts.of(label, events)
        erased, followed, is_in_label = self._search(record)
        if followed:
            self._streams.keep_out(followed)
            erased |= followed
        label = ERASED_NAME if is_in_label else label
        if record.is_tournament:
            self._tournaments[record.id] = record, self._erased_entrants(events)
        return Screened([without(event, erased) for event in events], len(erased), label)

    def unwanted_in(self, events: Sequence[Sealed]) -> set[str]:
        """The digests of the texts that an import of a record would keep out. Nothing is stored."""
        if not self._streams.has_erasures():
            return set()
        erased, followed, _ = self._search(RecordTexts.of("", events))
        return erased | (followed - self._streams.held_among(followed))

    def _search(self, record: RecordTexts) -> _Found:
        digests = [value.digest for value in record.values]
        erased = self._streams.erased_among(digests)
        near = map(self._tournament, self._tournaments_near(record))
        cups = {cup: numbers for cup, numbers in near if numbers}
        if not (erased or cups):
            return _Found(erased, set(), is_in_label=False)
        people, held = People([record, *cups]), self._streams.held_among(digests)
        own = (appearance.person for appearance in people.appearances[record])
        meant = [person for person in own if record in _erased_in(person, erased, held)]
        for cup, numbers in cups.items():
            entrants = (appearance for appearance in people.appearances[cup] if appearance.current)
            meant += [appearance.person for appearance in entrants if appearance.entrant in numbers]
        planned = plan_for(None, meant, people, Search([record]))
        names = [name for person in planned.people for name in person.names]
        verdict = Naming(names, planned.people, people).of_label(record, record.label)
        return _Found(erased, planned.digests - erased, verdict is IsNamed.YES)

    def _tournaments_near(self, record: RecordTexts) -> list[str]:
        """The ids of a game's stored tournaments, or of the stored days matched with a day.

        Two days that came from a third count too, even if the store never saw that one.
        """
        streams = self._streams
        earlier = record.tournament.matches if record.tournament else ()
        near = [
            day_id
            for own in (record.id, *earlier)
            for day_id in streams.mentioning("tournament", own)
        ]
        near += filter(streams.name_of, earlier)
        return [day_id for day_id in dict.fromkeys(near) if day_id != record.id]

    def _tournament(self, tournament_id: str) -> tuple[RecordTexts, set[int]]:
        if tournament_id not in self._tournaments:
            name = str(self._streams.name_of(tournament_id))
            events = self._streams.stream(name).read().events
            texts = RecordTexts.of(name, events)
            self._tournaments[tournament_id] = texts, self._erased_entrants(events)
        return self._tournaments[tournament_id]

    def _erased_entrants(self, events: Sequence[Sealed]) -> set[int]:
        """The entrants whose name the store has erased, and who were given no other since."""
        latest: dict[str, set[str]] = {}
        for _, key, value in personal_values(events):
            if is_name(key):
                # A correction of an erased entrant's class lists her again, without a name.
                earlier = latest.get(key, set()) if isinstance(value, str) else set()
                latest[key] = earlier | {digest_of(value)}
        erased = self._streams.erased_among([digest for own in latest.values() for digest in own])
        return {int(key.rpartition(".")[2]) for key, digests in latest.items() if digests & erased}


def erased_text_in(backup: Store, now: Contents) -> ErasedTextInBackup:
    """Find erased people in a backup that has more than the store, as after a restore.

    It is searched as `erase` would search their tournaments and games. What the store holds stays.
    """
    since = (now.erased or set()) - backup.erased_among(list(now.erased or ()))
    if not since or now.held is None:
        return ErasedTextInBackup(set(), set(), may_be_more=bool(since))
    records = texts_in_store(backup)
    unseen = {value.digest for record in records for value in record.values} - now.held - since
    digests, names, people = set[str](), set[str](), People(records if unseen else ())
    for person in people:
        if erased_in := _erased_in(person, since, now.held):
            plan = plan_for(None, [person], people, Search(with_relatives(erased_in, records)))
            digests |= plan.digests & unseen
            names |= {item.text for item in plan.items if item.kind == STORE_NAME}
    names &= {record.label for record in records if record.id not in now.names}
    return ErasedTextInBackup(digests, names, may_be_more=bool(unseen - digests))


def _erased_in(person: Person, erased: Set[str], held: Set[str]) -> list[RecordTexts]:
    """The records that a person was erased from.

    All their names there must be gone. One alone may be a misspelling that was another child's.
    """
    own: dict[RecordTexts, set[str]] = {}
    for appearance in person.appearances:
        own.setdefault(appearance.record, set()).update(value.digest for value in appearance.values)
    return [record for record, digests in own.items() if digests & erased and not digests & held]
