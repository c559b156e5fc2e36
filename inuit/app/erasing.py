"""Erasing one person from a record, or from the whole store."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inuit.app.locator import is_path
from inuit.app.mentions import Value, values_naming, words_of
from inuit.app.repository import Repository
from inuit.game.record import read_game
from inuit.log.chain import is_name
from inuit.log.stream import Stream
from inuit.log.streams import Filter, free_name
from inuit.refusal import Refusal, Unreadable, WrongCall
from inuit.text import mentions, normalise_name
from inuit.tournament.projector import project, read_tournament
from inuit.tournament.tournament import is_tournament

if TYPE_CHECKING:
    from inuit.log.store import Store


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
    unfollowed: list[Path]
    """The files that had been handed in, and whose paths the store has forgotten."""


class Erasure(NamedTuple):
    """An erasure that is planned, and can be shown before it is carried out."""

    person: str
    in_files: list[tuple[Stream, Plan]]
    in_store: list[Plan]
    everywhere: bool

    @property
    def plans(self) -> list[Plan]:
        """A plan for each record that was named, or one for the whole store."""
        return [*(plan for _, plan in self.in_files), *self.in_store]

    def require_any(self) -> None:
        """Refuse an erasure that would erase nothing."""
        if not any(plan.values or plan.renames for plan in self.plans):
            raise Refusal("nobody-to-erase", name=self.person)


def plan_erasure(repository: Repository, person: str, targets: Sequence[str]) -> Erasure:
    """What erasing a person from these records will do; with none, from the whole store."""
    locator = repository.locator
    files = [locator.stream(target) for target in targets if is_path(target)]
    stored = [target for target in targets if not is_path(target)] if targets else [None]
    return Erasure(
        person,
        [(file, _plan_for_record(person, file)) for file in files],
        [_plan_for_store(person, locator.sql_store, only) for only in stored],
        everywhere=not targets,
    )


def erase(repository: Repository, erasure: Erasure) -> Aftermath | None:
    """Carry out an erasure. There is an aftermath if it reached into the store."""
    for file, plan in erasure.in_files:
        if plan.values:
            file.erase(plan.digests)
    if not erasure.in_store:
        return None
    return _erase_from_store(
        Plan.joined(erasure.in_store),
        erasure.person,
        repository.locator.sql_store,
        everywhere=erasure.everywhere,
    )


def _longer_names(person: str, values: Iterable[Value]) -> set[str]:
    """The names of which `person` is only one word. They may be other children's."""
    names = (value.text for value in values if is_name(value.key))
    return {
        name
        for name in names
        if normalise_name(person) in words_of(normalise_name(name)) and len(words_of(name)) > 1
    }


def _plan_for_record(person: str, stream: Stream) -> Plan:
    """What erasing a person from one record will do."""
    values = Value.all_in(stream.read().sound(stream.label))
    found = values_naming(person, values)
    return Plan({stream.label: found} if found else {}, (), _longer_names(person, values))


def _plan_for_store(person: str, store: Store, only: str | None = None) -> Plan:
    """What erasing a person from the store will do.

    With `only`, from that game and its forks, or from that tournament and its games.
    """
    found = _within(person, store, only) if only else _in_tournaments(person, store)
    seeds = {it.digest: it.text for values in found.values() for it in values if is_name(it.key)}
    spared: set[str] = set()
    for name, rows in itertools.groupby(store.upkeep.personal_texts(), key=lambda row: row[0]):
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
    words = [word for name in {person, *seeds.values()} for word in words_of(name)]
    renames = [
        name
        for name in (found if only else store.names())
        if any(mentions(name, clue) for clue in (words if name in found else [person]))
    ]
    return Plan(found, renames, spared - set(seeds.values()))


def _in_tournaments(person: str, store: Store) -> dict[str, list[Value]]:
    """A game at a tournament's table may know an entrant by their first name alone."""
    found: dict[str, list[Value]] = {}
    for listed in store.listed(Filter("tournament")):
        with contextlib.suppress(Unreadable):
            entrants = read_tournament(store.stream(listed.name).read(), listed.name).entrants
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
    tournament = project(events)
    entrant = tournament.find(person)
    own = [it for it in values if it.key == f"name.{entrant.number}" or not is_name(it.key)]
    found = {name: values_naming(entrant.name, own)}
    for game_id, (_, table) in tournament.games.items():
        if game_name := store.name_of(game_id):
            game = read_game(store.stream(game_name).read(), game_name, legal=False)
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


def _erase_from_store(plan: Plan, person: str, store: Store, *, everywhere: bool) -> Aftermath:
    """Carry out a plan, and clear away the bytes that held the values."""
    upkeep, digests, renamed = store.upkeep, plan.digests, {}
    unfollowed = _origins_naming(person, plan, store, everywhere=everywhere)
    upkeep.erase(digests)
    for name in plan.renames:
        renamed[name] = free_name(store, "erased")
        upkeep.rename(name, renamed[name])
    for path in unfollowed:
        store.forget_origin(path)
    return Aftermath(renamed, upkeep.scrub(), upkeep.backups_holding(digests), unfollowed)


def _origins_naming(person: str, plan: Plan, store: Store, *, everywhere: bool) -> list[Path]:
    """The files that were handed in under a path that holds the person's name.

    The path of one of their own games may run words together, as in `AdaVsBen.jsonl`.
    """
    names = {it.text for values in plan.values.values() for it in values if is_name(it.key)}
    words = [word for name in {person, *names} for word in words_of(normalise_name(name))]
    own = {*plan.values, *plan.renames}

    def names_them(game_id: str, path: str) -> bool:
        if store.name_of(game_id) in own:
            return any(word in normalise_name(path) for word in words)
        return everywhere and mentions(path, person)

    return [path for game_id, path in store.origins().items() if names_them(game_id, str(path))]
