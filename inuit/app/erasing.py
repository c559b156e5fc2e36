"""Erasing one person from a record, or from the whole store."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inuit.log.chain import Sealed, digest_of, is_name, personal_values
from inuit.log.stream import Stream
from inuit.text import fold, mentions

if TYPE_CHECKING:
    from inuit.log.store import Store


class Value(NamedTuple):
    """A personal value that has not been erased."""

    key: str
    digest: str
    text: str

    @classmethod
    def all_in(cls, events: Iterable[Sealed]) -> list[Value]:
        """Those of some events, in order."""
        found = ((key, value) for _, key, value in personal_values(events))
        return [cls(key, digest_of(it), it["text"]) for key, it in found if not isinstance(it, str)]


class Plan(NamedTuple):
    """What an erasure will do: the values to go, by record, and the stored records to rename."""

    values: dict[str, list[Value]]
    renames: Sequence[str] = ()

    @classmethod
    def joined(cls, plans: Sequence[Plan]) -> Plan:
        """One plan that does all that these do."""
        values = {record: found for plan in plans for record, found in plan.values.items()}
        return cls(values, sorted({name for plan in plans for name in plan.renames}))

    @property
    def digests(self) -> set[str]:
        """The digests of all the values."""
        return {value.digest for values in self.values.values() for value in values}


class Aftermath(NamedTuple):
    """What an erasure in the store did, and what it could not reach."""

    renamed: dict[str, str]
    scrubbed: bool
    backups: list[Path]


def values_naming(person: str, values: Sequence[Value]) -> list[Value]:
    """The values of one record that are the person's name, or that mention it.

    Where the person takes part, one word of the name is enough for a mention.
    """
    spellings = _spellings(person, [value for value in values if is_name(value.key)])
    words = {word.strip("().") for name in spellings for word in name.split()}
    clues = {person, *spellings, *(word for word in words if len(word) > 1 and word.isalpha())}
    return [
        value
        for value in values
        if (
            fold(value.text) in spellings
            if is_name(value.key)
            else any(mentions(value.text, clue) for clue in clues)
        )
    ]


def _spellings(person: str, names: Sequence[Value]) -> set[str]:
    """The person's name, and any that a correction replaced by it or put in its place."""
    by_seat: dict[str, list[str]] = {}
    for value in names:
        by_seat.setdefault(value.key.rpartition("name")[2], []).append(fold(value.text))
    own = [seat for seat in by_seat.values() if fold(person) in seat]
    others = {name for seat in by_seat.values() if seat not in own for name in seat}
    # A name that was in several seats belongs to someone whose place in the order was mended.
    moved = {name for seat in own for name in seat if sum(name in it for it in own) > 1}
    return {name for seat in own for name in seat} - others - moved | (
        {fold(person)} if own else set()
    )


def plan_for_record(person: str, stream: Stream) -> Plan:
    """What erasing a person from one record will do."""
    values = values_naming(person, Value.all_in(stream.read().sound(stream.label)))
    return Plan({stream.label: values} if values else {})


def plan_for_store(person: str, store: Store, only: str | None = None) -> Plan:
    """What erasing a person from the store will do; or from `only` one record and its forks."""
    from inuit.log.upkeep import personal_texts

    seeds = plan_for_record(person, store.stream(only)).digests if only else None
    found = {}
    for name, rows in itertools.groupby(personal_texts(store), key=lambda row: row[0]):
        values = [Value(*row[1:]) for row in rows]
        related = seeds is None or any(value.digest in seeds for value in values)
        if related and (naming := values_naming(person, values)):
            found[name] = naming
    renames = [
        name
        for name in (found if only else store.names())
        if any(mentions(name, clue) for clue in (person.split() if name in found else [person]))
    ]
    return Plan(found, renames)


def erase_from_store(plan: Plan, store: Store) -> Aftermath:
    """Carry out a plan, and clear away the bytes that held the values."""
    from inuit.log import upkeep

    digests, renamed = plan.digests, {}
    store.erase(digests)
    for name in plan.renames:
        renamed[name] = store.free_name("erased")
        store.rename(name, renamed[name])
    return Aftermath(renamed, upkeep.scrub(store), upkeep.backups_holding(store, digests))
