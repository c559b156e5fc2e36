"""Erasing one person from a record, or from the whole store."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inuit.game.game import Game
from inuit.log.chain import Sealed, digest_of, is_name, personal_values
from inuit.log.stream import Stream
from inuit.refusal import WrongCall
from inuit.text import fold, mentions
from inuit.tournament.tournament import Tournament, is_tournament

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
    clues = {person, *spellings, *(word for name in spellings for word in _words(name))}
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
    # At a tournament's table, a child who shares a name has a class or number added to it.
    called = {
        name
        for seat in by_seat.values()
        for name in seat
        if fold(person) in (name, name.rpartition(" (")[0])
    }
    own = [seat for seat in by_seat.values() if called.intersection(seat)]
    others = {name for seat in by_seat.values() if seat not in own for name in seat}
    # A name that was in several seats belongs to someone whose place in the order was mended.
    moved = {name for seat in own for name in seat if sum(name in it for it in own) > 1}
    return {name for seat in own for name in seat} - others - moved | called


def plan_for_record(person: str, stream: Stream) -> Plan:
    """What erasing a person from one record will do."""
    values = values_naming(person, Value.all_in(stream.read().sound(stream.label)))
    return Plan({stream.label: values} if values else {})


def plan_for_store(person: str, store: Store, only: str | None = None) -> Plan:
    """What erasing a person from the store will do.

    With `only`, from that game and its forks, or from that tournament and its games.
    """
    from inuit.log.store import Filter
    from inuit.log.upkeep import personal_texts

    within = _within(person, store, only) if only else None
    seeds = {value.digest for values in (within or {}).values() for value in values}
    found = {}
    for name, rows in itertools.groupby(personal_texts(store), key=lambda row: row[0]):
        values = [Value(*row[1:]) for row in rows]
        if within and name in within:
            found[name] = within[name]
        elif within is None or any(value.digest in seeds for value in values):
            found[name] = values_naming(person, values)
    found = {name: values for name, values in found.items() if values}
    if only is None:
        # A game at a tournament's table may know the child by their first name alone.
        for name in [
            it.name
            for it in store.listed(Filter("tournament"))
            if any(is_name(v.key) for v in found.get(it.name, ()))
        ]:
            with contextlib.suppress(WrongCall):
                found = {key: it for key, it in _within(person, store, name).items() if it} | found
    renames = [
        name
        for name in (found if only else store.names())
        if any(mentions(name, clue) for clue in (_words(person) if name in found else [person]))
    ]
    return Plan(found, renames)


def _within(person: str, store: Store, name: str) -> dict[str, list[Value]]:
    """The person's values in one record. In a tournament they may be one of two with one name."""
    events = store.stream(name).read().sound(name)
    values = Value.all_in(events)
    if not is_tournament(events):
        return {name: values_naming(person, values)}
    tournament = Tournament.fold(events)
    entrant = tournament.find(person)
    own = [it for it in values if it.key == f"name.{entrant.number}" or not is_name(it.key)]
    found = {name: values_naming(entrant.name, own)}
    for game_id, (_, table) in tournament.games.items():
        if game_name := store.name_of(game_id):
            game = Game.read(store.stream(game_name), legal=False)
            values = Value.all_in(game.events)
            if entrant.number in table.seats:
                seats = table.record.seats if table.record else range(len(game.names))
                called = game.names[seats[table.seats.index(entrant.number)]]
                found[game_name] = values_naming(called, values)
            else:
                found[game_name] = values_naming(
                    entrant.name, [it for it in values if not is_name(it.key)]
                )
    return found


def _words(name: str) -> list[str]:
    return [
        word
        for word in name.split()
        if len(word) > 1 and not word.startswith("(") and not word.isdigit()
    ]


def erase_from_store(plan: Plan, store: Store) -> Aftermath:
    """Carry out a plan, and clear away the bytes that held the values."""
    from inuit.log import upkeep

    digests, renamed = plan.digests, {}
    store.erase(digests)
    for name in plan.renames:
        renamed[name] = store.free_name("erased")
        store.rename(name, renamed[name])
    return Aftermath(renamed, upkeep.scrub(store), upkeep.backups_holding(store, digests))
