"""Taking records into the store."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import Literal, NamedTuple, TypeVar

from inuit.app.archive import Archive
from inuit.app.erasing import Value, values_naming
from inuit.app.places import store_name_from
from inuit.app.records import examine
from inuit.game.findings import Report
from inuit.log.chain import Sealed, is_name, without
from inuit.log.reading import Reading
from inuit.log.store import Store
from inuit.log.stream import Listing
from inuit.refusal import Conflict, Refusal, Unavailable
from inuit.text import mentions

Given = TypeVar("Given")
Made = TypeVar("Made")

EVENTS_A_COMMIT = 4000
_TRIES = 20
_TRUE_TO_THE_TABLE = frozenset({"wrong-result"})
"""Faults of the players, not of the record: such a game is kept, so that it can be mended."""


class Imported(NamedTuple):
    """What became of one record."""

    name: str
    outcome: Literal["new", "extended", "unchanged"]
    added: int
    faults: Sequence[Refusal]
    id: str


class Arrival(NamedTuple):
    """A record to import. `wish` is its name if it is new."""

    reading: Reading
    source: str
    wish: str


class _Audited(NamedTuple):
    arrival: Arrival
    listing: Listing
    faults: Sequence[Refusal]


def import_record(store: Store, reading: Reading, source: str, wish: str) -> Imported:
    """Audit a record, and add whatever the store lacks of it."""
    return _take_in(store, _audit(Arrival(reading, source, wish)))


def import_records(
    store: Store, arrivals: Iterable[Arrival | Refusal]
) -> Iterator[Imported | Refusal]:
    """What becomes of each of many records, told once it is durable. One refusal stops no other.

    A few thousand events share a commit. They are audited first, so others can write meanwhile.
    """
    batch: list[_Audited | Refusal] = []
    events = 0
    for arrival in arrivals:
        batch.append(_attempt(_audit, arrival))
        events += 1 if isinstance(arrival, Refusal) else len(arrival.reading.events)
        if events >= EVENTS_A_COMMIT:
            yield from _commit(store, batch)
            batch, events = [], 0
    yield from _commit(store, batch)


def _commit(store: Store, batch: Sequence[_Audited | Refusal]) -> list[Imported | Refusal]:
    with store.database.together():
        return [_attempt(partial(_take_in, store), audited) for audited in batch]


def _attempt(step: Callable[[Given], Made], given: Given | Refusal) -> Made | Refusal:
    try:
        return given if isinstance(given, Refusal) else step(given)
    except Unavailable:
        raise
    except Refusal as refusal:
        return refusal


def _audit(arrival: Arrival) -> _Audited:
    report, listing = examine(arrival.reading, arrival.source)
    _require_sound(report)
    assert listing is not None
    return _Audited(arrival, listing, [fault.at(source=arrival.source) for fault in report.faults])


def _take_in(store: Store, audited: _Audited) -> Imported:
    (reading, source, wish), listing, faults = audited
    erased = _erased_names(store, reading.events)
    copy = Reading(_without(erased, reading.events), reading.lines)
    if any(mentions(wish, word) for name in erased for word in name.split()):
        wish = "erased"
    for _ in range(_TRIES):
        if imported := _merge(store, copy, source, wish, listing):
            return imported._replace(faults=faults)
    raise Conflict("head-moved").at(source=source)


def import_archive(store: Store, archive: Archive, wish: str) -> list[Imported]:
    """Audit a whole archive, and then take in its games and, last, its tournament."""
    _require_sound(archive.audit())
    games = [
        import_record(
            store, reading, f"{archive.source}/{name}", f"{wish}-{PurePosixPath(name).stem}"
        )
        for name, reading in archive.games()
    ]
    return [*games, import_record(store, archive.tournament, archive.source, wish)]


def _require_sound(report: Report) -> None:
    for fault in report.faults:
        if fault.code not in _TRUE_TO_THE_TABLE:
            raise fault.at(source=report.source)


def _merge(
    store: Store, copy: Reading, source: str, wish: str, listing: Listing
) -> Imported | None:
    """None if another writer came between."""
    name = store.name_of(listing.id)
    stream = store.stream(name or store.free_name(store_name_from(wish)))
    known = stream.read().sound(stream.label) if name else []
    for ours, theirs, line in zip(known, copy.events, copy.lines, strict=False):
        if ours["hash"] != theirs["hash"]:
            raise Refusal("diverged", name=name, seq=ours["seq"]).at(source=source, line=line)
    new = copy.events[len(known) :]
    if new and not stream.extend(known, new, listing):
        return None
    outcome: Literal["new", "extended", "unchanged"] = "extended" if new else "unchanged"
    return Imported(stream.label, outcome if known else "new", len(new), (), listing.id)


def _erased_names(store: Store, events: list[Sealed]) -> list[str]:
    """An old copy shows who was erased, and so which of its newer texts name them too."""
    names = {value.digest: value.text for value in Value.all_in(events) if is_name(value.key)}
    return [names[digest] for digest in store.erased_among(list(names))]


def _without(names: list[str], events: list[Sealed]) -> list[Sealed]:
    if not names:
        return events
    values = Value.all_in(events)
    digests = {value.digest for name in names for value in values_naming(name, values)}
    return [without(event, digests) for event in events]
