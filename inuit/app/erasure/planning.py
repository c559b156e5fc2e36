"""What an erasure will take, and what it leaves unless that is chosen too."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from inuit.app.erasure.naming import Naming
from inuit.app.erasure.people import People, Person
from inuit.app.erasure.texts import RecordTexts, Value
from inuit.spelling import is_short_for, is_spelt_like, without_label

STORE_NAME, PATH = "store-name", "path"
_MARK_DIGITS = 6


class Item(NamedTuple):
    """One thing to erase: a personal value, a record's name in the store, or a path that it keeps.

    `mark` is what a user chooses it by. A fork's copy of a value has the same.
    """

    mark: str
    record: RecordTexts | None
    kind: str
    text: str
    digest: str | None = None


class Plan(NamedTuple):
    """`items` will go. The `doubtful` merely might mean the person, and stay."""

    people: Sequence[Person]
    items: Sequence[Item]
    doubtful: Sequence[Item]
    spared: Sequence[str]
    """The longer names that hold the person's, and are other people's."""
    elsewhere: Sequence[str]
    """The records that have the person's name too, and were not asked for."""

    @property
    def digests(self) -> set[str]:
        """The digests of the values that will go."""
        return {item.digest for item in self.items if item.digest}


class Search(NamedTuple):
    """Where to look, and which doubtful items were chosen."""

    records: Collection[RecordTexts]
    paths: Mapping[Path, RecordTexts | None] = {}
    chosen: Collection[str] = ()


def plan_for(typed: str | None, meant: Iterable[Person], people: People, search: Search) -> Plan:
    """The plan for some people. If nobody is `meant`, the typed name is still sought in texts."""
    certain = _with_former_names(meant, people)
    names = _names_of(certain) or ([typed] if typed else [])
    maybe = {it: _names_in(it, search) for it in _perhaps_also(certain, names, people)}
    chosen = [it for it, own in maybe.items() if own and _mark_of(it) in search.chosen]
    everyone = _with_former_names([*certain, *chosen], people)
    naming = Naming(list(dict.fromkeys([*names, *_names_of(everyone)])), everyone, people)
    items = [item for person in everyone for item in _names_in(person, search)]
    doubtful = [item for it, own in maybe.items() if it not in everyone for item in own]
    for item, is_sure in _mentions(naming, search):
        (items if is_sure or item.mark in search.chosen else doubtful).append(item)
    gone = {item.digest for item in items if item.digest}
    # The store erases a value wherever it stands, so a fork's copy goes with the original.
    items += [it for it in doubtful if it.digest in gone]
    doubtful = [it for it in doubtful if it.digest not in gone]
    spared = {
        name
        for person in naming.namesakes
        if person not in maybe and _names_in(person, search)
        for name in person.names[:1]
        if any(is_short_for(it, name) for it in names)
    }
    named_in = (it.record for person in everyone for it in person.appearances if it.values)
    elsewhere = {it.label for it in named_in if it not in search.records}
    return Plan(everyone, items, doubtful, sorted(spared), sorted(elsewhere))


def _names_of(people: Iterable[Person]) -> list[str]:
    return list(dict.fromkeys(name for person in people for name in person.names))


def _with_former_names(meant: Iterable[Person], people: People) -> list[Person]:
    """A name that stood in the person's seat before is theirs, unless it is someone else's."""
    found = dict.fromkeys(meant)
    for old, new in reversed(people.replacements):
        is_free = is_short_for(old.name, new.name) or not people.is_borne_by_another(old)
        if new.person in found and not old.person.is_current and is_free:
            found[old.person] = None
    return list(found)


def _perhaps_also(
    certain: Collection[Person], names: Sequence[str], people: People
) -> list[Person]:
    """Those who shared a seat with the person, and players who go by a shorter name of theirs."""
    entered = {cup for person in certain for cup in person.entrants}
    beside = {it.record for person in certain for it in person.appearances if it.current}
    pairs = (pair for change in people.replacements for pair in itertools.permutations(change))
    found = [other.person for one, other in pairs if one.person in certain]
    shorter: dict[str, bool] = {}
    for person in people:
        for name in person.names[:1]:
            if name not in shorter:
                shorter[name] = any(_may_stand_for(name, it) for it in names)
            if shorter[name] and not any(
                it.current and it.record in beside for it in person.appearances
            ):
                found.append(person)
    return [
        it for it in dict.fromkeys(found) if it not in certain and entered.isdisjoint(it.entrants)
    ]


def _may_stand_for(name: str, persons: str) -> bool:
    return is_spelt_like(without_label(name), without_label(persons)) or is_short_for(name, persons)


def _names_in(person: Person, search: Search) -> list[Item]:
    own = (it for it in person.appearances if it.record in search.records)
    return [_item(it.record, value, _mark_of(person)) for it in own for value in it.values]


def _mentions(naming: Naming, search: Search) -> Iterator[tuple[Item, bool]]:
    for record in search.records:
        for value in record.values:
            if value.number is None and (sure := naming.of_value(record, value)) is not None:
                yield _item(record, value, value.digest[:_MARK_DIGITS]), sure
        if record.stored and (sure := naming.of_label(record, record.label)) is not None:
            yield Item(_mark(record.id), record, STORE_NAME, record.label), sure
    for path, owner in search.paths.items():
        if (sure := naming.of_label(owner, str(path))) is not None:
            yield Item(_mark(str(path)), owner, PATH, str(path)), sure


def _item(record: RecordTexts, value: Value, mark: str) -> Item:
    return Item(mark, record, value.kind, value.text, value.digest)


def _mark_of(person: Person) -> str:
    return _mark(min(it.key for it in person.appearances))


def _mark(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()[:_MARK_DIGITS]
