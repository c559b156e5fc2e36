"""Taking records into the store."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from inuit.app.archive import Archive
from inuit.app.erasing import Value, values_naming
from inuit.app.places import store_name_from
from inuit.app.records import examine
from inuit.game.findings import Report
from inuit.log.chain import Sealed, is_name, without
from inuit.log.reading import Reading
from inuit.log.store import Store
from inuit.log.stream import Listing
from inuit.refusal import Conflict, Refusal
from inuit.text import mentions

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


def import_record(store: Store, reading: Reading, source: str, wish: str) -> Imported:
    """Audit a record, and add whatever the store lacks of it. `wish` is its name if it is new."""
    report, listing = examine(reading, source)
    _require_sound(report)
    assert listing is not None
    erased = _erased_names(store, reading.events)
    events = _without(erased, reading.events)
    if any(mentions(wish, word) for name in erased for word in name.split()):
        wish = "erased"
    for _ in range(_TRIES):
        if imported := _merge(store, Reading(events, reading.lines), source, wish, listing):
            return imported._replace(faults=[fault.at(source=source) for fault in report.faults])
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
