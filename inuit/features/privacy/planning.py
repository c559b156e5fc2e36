"""What an erasure will take, and what it leaves unless that is chosen too."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inuit.base.spelling import is_short_for, is_spelt_like, without_label
from inuit.features.privacy.choosing import entry_of, label_of, with_class
from inuit.features.privacy.naming import IsNamed, Naming, without_table
from inuit.features.privacy.people import Appearance, People, Person
from inuit.features.privacy.texts import RecordTexts, Value, mark_for
from inuit.tournament.matching import Decision
from inuit.tournament.state import EntrantRef, Holder
from inuit.views.refusals import sentence

STORE_NAME, PATH = "store-name", "path"
_HEADINGS = ("title", STORE_NAME)


class Item(NamedTuple):
    """One thing to erase: a personal value, a record's name in the store, or a path that it keeps.

    `mark` is what a user chooses it by. All the names of one person have the same.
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
    """The names that are like the person's, and are other people's."""
    elsewhere: Sequence[str]
    """The records that have the person's name too, and were not asked for."""
    file_names: Sequence[str]
    """The record files that may be called after the person. Only their owner renames them."""
    matches: Decision = {}  # noqa: RUF012 (it is never changed)
    """What rests on the names that will go, and so is recorded first."""
    holders: Collection[Holder] = ()
    """The places on lists of the entrants who will be erased, on known days and others."""
    is_matched_by_name: bool = False

    @property
    def digests(self) -> set[str]:
        """The digests of the values that will go."""
        return {item.digest for item in self.items if item.digest}


class Search(NamedTuple):
    """Where to look, and which doubtful items were chosen."""

    records: Collection[RecordTexts]
    paths: Mapping[Path, RecordTexts | None] = {}
    chosen: Collection[str] = ()
    in_doubt: Collection[EntrantRef] = ()
    """The entrants of whom a season would ask whether they are the person."""


def plan_for(typed: str | None, meant: Iterable[Person], people: People, search: Search) -> Plan:
    """The plan for some people. If nobody is `meant`, the typed name is still sought in texts."""
    certain = _with_former_names(meant, people)
    names = _names_of(certain) or ([typed] if typed else [])
    in_doubt = (person for person in people if not person.entries.isdisjoint(search.in_doubt))
    maybe = {
        person: _names_in(person, search)
        for person in (*in_doubt, *_perhaps_also(certain, names, people))
        if person not in certain
    }
    # Once the person is erased, nothing is found doubtful, but marks printed earlier must work.
    is_gone = bool(search.chosen) and not _names_of(certain)
    marked = (person for person in (people if is_gone else maybe) if person.mark in search.chosen)
    chosen = [person for person in marked if _names_in(person, search)]
    everyone = _with_former_names([*certain, *chosen], people)
    naming = Naming(list(dict.fromkeys([*names, *_names_of(everyone)])), everyone, people)
    items = [item for person in everyone for item in _names_in(person, search)]
    doubtful = [item for person, own in maybe.items() if person not in everyone for item in own]
    judged = [*_former_names(names, everyone, people, search), *_mentions(naming, search)]
    for item, verdict in judged:
        is_chosen = item.mark in search.chosen
        if verdict is not IsNamed.NO or (is_chosen and is_gone):
            (items if verdict is IsNamed.YES or is_chosen else doubtful).append(item)
    is_copy = _copies_of(items)
    items, doubtful = (
        _each_once([*items, *filter(is_copy, doubtful)]),
        list(itertools.filterfalse(is_copy, doubtful)),
    )
    others = (
        person for person in naming.namesakes if person not in maybe and _names_in(person, search)
    )
    spared = _spared(others, names, is_anyone=bool(certain))
    named_in = (
        appearance.record
        for person in everyone
        for appearance in person.appearances
        if appearance.values
    )
    elsewhere = {record.label for record in named_in if record not in search.records}
    files = (record for record in search.records if not record.stored)
    called = [
        record.label
        for record in files
        if naming.of_label(record, Path(record.label).name) != IsNamed.NO
    ]
    return Plan(everyone, items, doubtful, spared, sorted(elsewhere), called)


def _names_of(people: Iterable[Person]) -> list[str]:
    return list(dict.fromkeys(name for person in people for name in person.names))


def _spared(others: Iterable[Person], names: Sequence[str], *, is_anyone: bool) -> list[str]:
    """Others' names that could be mistaken for the person's; with classes if nobody was found."""
    spared = set()
    for own in (appearance for person in others for appearance in person.in_order[:1]):
        is_longer = any(is_short_for(name, own.name) for name in names)
        if is_longer or (not is_anyone and any(_may_stand_for(own.name, name) for name in names)):
            spared.add(_told_apart(own) if is_anyone else with_class(own))
    return sorted(spared)


def _told_apart(own: Appearance) -> str:
    label = label_of(own)
    return label if label in (own.name, with_class(own)) else sentence(entry_of(own))


def _copies_of(items: Sequence[Item]) -> Callable[[Item], bool]:
    """A test for copies of these items: a fork's value, or a tournament's title in a game's."""
    digests = {item.digest for item in items if item.digest}
    headings = (item for item in items if item.kind in _HEADINGS)
    of_tournaments = {item.text for item in headings if item.record and item.record.is_tournament}

    def is_copy(item: Item) -> bool:
        return item.digest in digests or (
            item.kind in _HEADINGS and without_table(item.text) in of_tournaments
        )

    return is_copy


def _each_once(items: Iterable[Item]) -> list[Item]:
    return list({(item.record, item.digest or item.text): item for item in items}.values())


def _with_former_names(meant: Iterable[Person], people: People) -> list[Person]:
    """These people, with the names that corrections replaced and that are surely theirs.

    Those are a player's shorter name, and an entrant's former one that nobody else has.
    """
    found = dict.fromkeys(meant)
    for old, new in reversed(people.replacements):
        is_shorter = is_short_for(old.name, new.name) and not old.person.is_current
        if new.person in found and (
            is_shorter or (old.entrant and not people.is_borne_by_another(old))
        ):
            found[old.person] = None
    return list(found)


def _perhaps_also(
    certain: Collection[Person], names: Sequence[str], people: People
) -> list[Person]:
    """Others who may be the person: they had the same seat or number, or a part of the name.

    Whoever plays in the same record is someone else. If nobody has the name, records with an erased
    name are skipped, so that a command which is run twice offers no second child.
    """
    beside = {
        appearance.record
        for person in certain
        for appearance in person.appearances
        if appearance.takes_part
    }
    pairs = (pair for change in people.replacements for pair in itertools.permutations(change))
    found = [other.person for one, other in pairs if one.person in certain]
    may_be = cache(lambda name: any(_may_stand_for(name, own) for own in names))
    for person in people:
        own = [
            *person.in_order[:1],
            *(appearance for appearance in person.appearances if not appearance.current),
        ]
        is_alike = any(may_be(appearance.name) for appearance in own if appearance.name)
        if is_alike:
            plays_in = [
                appearance.record for appearance in person.appearances if appearance.current
            ]
            if not any(
                record in beside if certain else record.has_erased_name for record in plays_in
            ):
                found.append(person)
    return [
        person
        for person in found
        if not any(people.are_said_to_differ(other, person) for other in certain)
    ]


def _former_names(
    names: Sequence[str], everyone: Collection[Person], people: People, search: Search
) -> Iterator[tuple[Item, IsNamed]]:
    """The person's exact name, wherever a correction has replaced it with a different name."""
    for record in search.records:
        for appearance in people.appearances[record]:
            if appearance.current or appearance.person in everyone or appearance.name not in names:
                continue
            called = appearance.person.names[0]
            is_namesakes = appearance.is_latest and called == appearance.name
            if not (is_namesakes or is_short_for(appearance.name, called)):
                yield from ((_text(record, value), IsNamed.YES) for value in appearance.values)


def _may_stand_for(name: str, persons: str) -> bool:
    return is_spelt_like(without_label(name), without_label(persons)) or is_short_for(name, persons)


def _names_in(person: Person, search: Search) -> list[Item]:
    own = (appearance for appearance in person.appearances if appearance.record in search.records)
    return [
        _text(appearance.record, value, person.mark)
        for appearance in own
        for value in appearance.values
    ]


def _mentions(naming: Naming, search: Search) -> Iterator[tuple[Item, IsNamed]]:
    for record in search.records:
        for value in record.values:
            if value.number is None and not value.is_form_of_name:
                yield _text(record, value), naming.of_value(record, value)
        if record.stored:
            item = Item(mark_for(record.id), record, STORE_NAME, record.label)
            yield item, naming.of_label(record, record.label)
    for path, owner in search.paths.items():
        yield Item(mark_for(str(path)), owner, PATH, str(path)), naming.of_label(owner, str(path))


def _text(record: RecordTexts, value: Value, mark: str | None = None) -> Item:
    return Item(
        mark or mark_for(record.id + value.text), record, value.kind, value.text, value.digest
    )
