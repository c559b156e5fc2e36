"""Erasing one person from a record, or from the whole store."""

from __future__ import annotations

import contextlib
import difflib
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inuit.game.game import Game
from inuit.log.chain import Sealed, digest_of, is_name, personal_values
from inuit.log.stream import Stream
from inuit.refusal import Unreadable, WrongCall
from inuit.text import mentions, normalise_name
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
    renames: Sequence[str]
    spared: set[str]
    """Longer names that hold the person's, and stay."""

    @classmethod
    def joined(cls, plans: Sequence[Plan]) -> Plan:
        """One plan that does all that these do."""
        values = {record: found for plan in plans for record, found in plan.values.items()}
        return cls(
            values,
            sorted({name for plan in plans for name in plan.renames}),
            {name for plan in plans for name in plan.spared},
        )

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
            normalise_name(value.text) in spellings
            if is_name(value.key)
            else any(mentions(value.text, clue) for clue in clues)
        )
    ]


def _spellings(person: str, names: Sequence[Value]) -> set[str]:
    """The person's name, and the misspellings of it that corrections have replaced."""
    by_seat: dict[str, list[str]] = {}
    for value in names:
        by_seat.setdefault(value.key.rpartition("name")[2], []).append(normalise_name(value.text))
    every = {name for seat in by_seat.values() for name in seat}
    # At a tournament's table, a child who shares a name has a class or number added to it.
    called = {name for name in every if normalise_name(person) in (name, name.rpartition(" (")[0])}
    if not called:
        return called
    former = every - {seat[-1] for seat in by_seat.values()}
    in_own_seat = {name for seat in by_seat.values() if seat[-1] in called for name in seat}
    alike = difflib.get_close_matches(normalise_name(person), former, cutoff=0.75)
    return called | former & in_own_seat | set(alike)


def _longer_names(person: str, values: Iterable[Value]) -> set[str]:
    """The names of which `person` is only one word. They may be other children's."""
    names = (value.text for value in values if is_name(value.key))
    return {
        name
        for name in names
        if normalise_name(person) in _words(normalise_name(name)) and len(_words(name)) > 1
    }


def plan_for_record(person: str, stream: Stream) -> Plan:
    """What erasing a person from one record will do."""
    values = Value.all_in(stream.read().sound(stream.label))
    found = values_naming(person, values)
    return Plan({stream.label: found} if found else {}, (), _longer_names(person, values))


def plan_for_store(person: str, store: Store, only: str | None = None) -> Plan:
    """What erasing a person from the store will do.

    With `only`, from that game and its forks, or from that tournament and its games.
    """
    from inuit.log.upkeep import personal_texts

    found = _within(person, store, only) if only else _in_tournaments(person, store)
    seeds = {it.digest: it.text for values in found.values() for it in values if is_name(it.key)}
    spared: set[str] = set()
    for name, rows in itertools.groupby(personal_texts(store), key=lambda row: row[0]):
        values = [Value(*row[1:]) for row in rows]
        # A fork has the same values as its parent, and shows under which name the person plays.
        names = {seeds[it.digest] for it in values if it.digest in seeds}
        if only is None:
            names.add(person)
        if only is None or name not in found:
            naming = {it for each in names for it in values_naming(each, values)}
            found[name] = [value for value in values if value in naming]
        if only in (None, name):
            spared |= _longer_names(person, values)
    found = {name: values for name, values in found.items() if values}
    words = [word for name in {person, *seeds.values()} for word in _words(name)]
    renames = [
        name
        for name in (found if only else store.names())
        if any(mentions(name, clue) for clue in (words if name in found else [person]))
    ]
    return Plan(found, renames, spared - set(seeds.values()))


def _in_tournaments(person: str, store: Store) -> dict[str, list[Value]]:
    """A game at a tournament's table may know an entrant by their first name alone."""
    from inuit.log.store import Filter

    found: dict[str, list[Value]] = {}
    for listed in store.listed(Filter("tournament")):
        with contextlib.suppress(Unreadable):
            entrants = Tournament.of(store.stream(listed.name).read(), listed.name).entrants
            if any(
                normalise_name(entrant.name) == normalise_name(person)
                for entrant in entrants.values()
            ):
                try:
                    found |= _within(person, store, listed.name)
                except WrongCall as namesakes:
                    raise namesakes.hint("erase-by-number", name=listed.name) from None
    return found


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
