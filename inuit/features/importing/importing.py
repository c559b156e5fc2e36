"""Taking records and archives into the store, and the views of what became of each."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from pydantic import Field

from inuit.app.locator import is_archive
from inuit.app.records import examine, type_of
from inuit.app.repository import Record, Repository
from inuit.base.refusal import Refusal, Unavailable
from inuit.base.zipfiles import is_zip
from inuit.features.importing.archive import TOURNAMENT_FILE, Archive, open_archive
from inuit.features.privacy.screening import ErasureScreen
from inuit.game.findings import Finding, Report
from inuit.game.result import RESULT_FAULTS
from inuit.log.chain import Sealed
from inuit.log.reading import Reading, read_record
from inuit.log.streams import Listing
from inuit.tournament.projector import project
from inuit.views.typed import ReasonView, TypedView

Given = TypeVar("Given")
Made = TypeVar("Made")

EVENTS_A_COMMIT = 4000
FAULTS_TO_KEEP = frozenset(
    {
        *RESULT_FAULTS,
        "bots-played",
        "counted-twice",
        "no-such-match",
        "players-changed",
        "rules-changed",
        "seats-changed",
    }
)
"""Faults that ordinary commands can cause. They show no forgery, so the record is imported, and
can then be corrected."""


class Imported(NamedTuple):
    """What became of one record."""

    name: str
    outcome: Literal["new", "extended", "unchanged"]
    added: int
    faults: Sequence[Finding]
    left_out: int
    """How many of its texts name someone whom the store has erased."""


class IncomingRecord(NamedTuple):
    """A record to import. `wanted_name` is its name if it is new."""

    reading: Reading
    source: str
    wanted_name: str


@dataclass
class _Outline:
    """A record without its positions. Keeping those for a whole batch would slow an import."""

    id: str
    events: Sequence[Sealed]
    listing: Listing


class _Audited(NamedTuple):
    incoming: IncomingRecord
    record: Record
    faults: Sequence[Finding]


def import_files(
    repository: Repository, paths: Sequence[str]
) -> Iterator[tuple[str, Imported | Refusal]]:
    """What becomes of each record in these files. One refusal stops no other."""

    def incoming(path: str) -> IncomingRecord:
        stream = repository.locator.stream(path if path == "-" else Path(path))
        return IncomingRecord(stream.read(), path, Path(path).stem)

    records = [path for path in paths if not is_archive(path)]
    records.sort(key=lambda path: Path(path).name != TOURNAMENT_FILE)  # As `import_archive` does.
    records_read = (_attempt(incoming, path) for path in records)
    yield from zip(records, import_records(repository, records_read), strict=True)
    for path in filter(is_archive, paths):
        try:
            outcomes = import_archive(repository, open_archive(path), Path(path).stem)
        except Refusal as refusal:
            yield path, refusal
        else:
            yield from ((path, outcome) for outcome in outcomes)


def import_bytes(repository: Repository, content: bytes, wanted_name: str) -> list[Imported]:
    """Take in a record or an archive that came without a file."""
    if is_zip(content):
        return import_archive(repository, Archive.unzipped(content, wanted_name), wanted_name)
    return [
        import_record(repository, IncomingRecord(read_record(content), wanted_name, wanted_name))
    ]


def import_record(repository: Repository, incoming: IncomingRecord) -> Imported:
    """Audit a record, and add whatever the store lacks of it."""
    return _take_in(repository, ErasureScreen(repository.streams), _audit(incoming))


def import_records(
    repository: Repository, records_read: Iterable[IncomingRecord | Refusal]
) -> Iterator[Imported | Refusal]:
    """Import many records, and yield each outcome once it is committed.

    A few thousand events share a commit. They are audited first, so others can write meanwhile.
    """
    batch: list[_Audited | Refusal] = []
    events = 0
    for incoming in records_read:
        batch.append(_attempt(_audit, incoming))
        events += 1 if isinstance(incoming, Refusal) else len(incoming.reading.events)
        if events >= EVENTS_A_COMMIT:
            yield from _commit(repository, batch)
            batch, events = [], 0
    yield from _commit(repository, batch)


def import_archive(repository: Repository, archive: Archive, wanted_name: str) -> list[Imported]:
    """Audit a whole archive, and then take in its games and its tournament, all or none."""
    _require_sound(report := archive.audit())
    tables = project(archive.tournament.events).games.values()
    with repository.unit_of_work() as work:
        take_in = partial(_take_in, work, ErasureScreen(work.streams))
        # The tournament goes first, as it shows which seats are those of an erased entrant.
        whole = take_in(_audit(IncomingRecord(archive.tournament, archive.source, wanted_name)))
        games = [
            take_in(_audit(IncomingRecord(found.reading, found.source, name)))
            for seated, table in tables
            for name in [f"{whole.name}-{seated.number}-{table.number}"]
            if (found := archive.game_at(seated, table))
        ]
    of_tables = [
        finding.at(source=archive.source) for finding in report.faults if not finding.place.source
    ]
    return [*games, whole._replace(faults=of_tables)]


def _commit(
    repository: Repository, batch: Sequence[_Audited | Refusal]
) -> list[Imported | Refusal]:
    refusals: list[Imported | Refusal] = [
        outcome for outcome in batch if isinstance(outcome, Refusal)
    ]
    if len(refusals) == len(batch):  # With nothing to store, no store is made.
        return refusals
    with repository.unit_of_work() as work:
        take_in = partial(_take_in, work, ErasureScreen(work.streams))
        return [_attempt(take_in, audited) for audited in batch]


def _attempt(step: Callable[[Given], Made], given: Given | Refusal) -> Made | Refusal:
    try:
        return given if isinstance(given, Refusal) else step(given)
    except Unavailable:
        raise
    except Refusal as refusal:
        return refusal


def _audit(incoming: IncomingRecord) -> _Audited:
    report, record = examine(incoming.reading, incoming.source)
    _require_sound(report)
    assert record is not None
    outline = _Outline(record.id, record.events, record.listing)
    return _Audited(
        incoming, outline, [fault.at(source=incoming.source) for fault in report.faults]
    )


def _take_in(repository: Repository, screen: ErasureScreen, audited: _Audited) -> Imported:
    (reading, source, wanted_name), record, faults = audited
    kind = type_of(reading)
    events, left_out, wanted_name = screen.screened(record.events, wanted_name)
    if left_out:
        record = kind.project(events)
    try:
        change = repository.save_by_id(kind, record, wanted_name)
    except Refusal as refusal:
        raise reading.placed(refusal, source) from None
    outcome: Literal["extended", "unchanged"] = "extended" if change.added else "unchanged"
    name = change.stream.label
    return Imported(name, outcome if change.before else "new", change.added, faults, left_out)


def _require_sound(report: Report) -> None:
    for fault in report.faults:
        if fault.code not in FAULTS_TO_KEEP:
            raise Refusal.of(fault).at(source=report.source)


class ImportedView(TypedView):
    """What became of a record."""

    game: str
    outcome: str
    added: int
    left_out: int = Field(
        default=0,
        exclude_if=operator.not_,
        description="How many texts name someone whom the store has erased, if any do.",
    )


class ImportedFileView(ImportedView):
    """What became of a record in a file."""

    file: str


class RefusedFileView(TypedView):
    """A file that could not be imported."""

    file: str
    outcome: str = "refused"
    refusal: ReasonView


def imported_view(imported: Imported) -> ImportedView:
    """What became of a record."""
    return ImportedView(
        game=imported.name,
        outcome=imported.outcome,
        added=imported.added,
        left_out=imported.left_out,
    )
