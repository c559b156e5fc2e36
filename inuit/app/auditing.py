"""Auditing many records at once."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from inuit.app.archive import is_archive, open_archive
from inuit.app.desk import games_in
from inuit.app.places import Places
from inuit.app.records import examine
from inuit.cores import spread
from inuit.game.findings import Report, fault
from inuit.log.file import FileStream, PipedStream
from inuit.refusal import Missing, Refusal

_BATCH = 25


def records_in(targets: Iterable[str]) -> list[str]:
    """The targets, with each folder replaced by the records anywhere in it."""
    records = []
    for target in targets:
        if not os.path.isdir(target):  # noqa: PTH112 (this never raises)
            records.append(target)
        elif found := sorted(str(it) for it in Path(target).rglob("*") if _is_record(it)):
            records += found
        else:
            raise Missing("no-records", path=target)
    return records


def audit(places: Places, target: str | Path, head: str | None = None) -> Report:
    """One record's audit. One that cannot be opened is refused."""
    if is_archive(target):
        return open_archive(target).audit(head)
    stream = places.stream(target)
    in_store = not isinstance(stream, FileStream | PipedStream)
    return examine(stream.read(), stream.label, head, games_in(places.store) if in_store else None)[
        0
    ]


def audit_all(
    places: Places, targets: Sequence[str], head: str | None = None, workers: int | None = None
) -> Iterator[Report]:
    """Each record's audit, in order. One that cannot be opened has that as its fault."""
    places.close()  # A connection must not be carried into another process.
    work = partial(_audit_one, places.db, head)
    try:
        yield from spread(work, targets, 1 if "-" in targets else workers, _BATCH)
    finally:
        _places(places.db).close()


_places = cache(Places)


def _audit_one(db: str | Path | None, head: str | None, target: str) -> Report:
    try:
        return audit(_places(db), target, head)
    except Refusal as refusal:
        return Report(target, findings=[fault(refusal)])


def _is_record(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl" and not path.name.startswith(".") and not path.is_dir()
