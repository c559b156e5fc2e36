"""Which personal values of a record are a person's name, or mention it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inuit.log.chain import Sealed, digest_of, is_name, personal_values, without
from inuit.log.streams import Streams
from inuit.text import mentions, normalise_name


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


def values_naming(person: str, values: Sequence[Value]) -> list[Value]:
    """The values of one record that are the person's name, or that mention it.

    Where the person takes part, one word of the name is enough for a mention.
    """
    spellings = _spellings(person, [value for value in values if is_name(value.key)])
    clues = {person, *spellings, *(word for name in spellings for word in words_of(name))}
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


def words_of(name: str) -> list[str]:
    """The words of a name that could stand for it, without a class or a number."""
    return [
        word
        for word in name.split()
        if len(word) > 1 and not word.startswith("(") and not word.isdigit()
    ]


def erased_names(streams: Streams, events: Sequence[Sealed]) -> list[str]:
    """The names in an old copy that the store has erased since."""
    names = {value.digest: value.text for value in Value.all_in(events) if is_name(value.key)}
    return [names[digest] for digest in streams.erased_among(list(names))]


def without_names(names: Sequence[str], events: Sequence[Sealed]) -> list[Sealed]:
    """The events without these names, and without the texts that mention them."""
    values = Value.all_in(events)
    digests = {value.digest for name in names for value in values_naming(name, values)}
    return [without(event, digests) for event in events]
