"""Taking records and archives into the store, and the views of what became of each."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from pydantic import Field

from inuit.app.lesson_pages import game_in_lesson
from inuit.app.locator import is_archive
from inuit.app.records import examine, type_of
from inuit.app.repository import Record, Repository
from inuit.base.refusal import Refusal, Unavailable
from inuit.base.zipfiles import is_zip
from inuit.features.importing.archive import Archive, open_archive
from inuit.features.privacy.screening import Arrival, Screen, Unwanted
from inuit.game.findings import Finding, Report
from inuit.game.result import RESULT_FAULTS
from inuit.log.chain import Sealed, count_texts
from inuit.log.reading import Reading, read_record
from inuit.log.streams import ERASED_NAME, Listing
from inuit.tournament.projector import project
from inuit.tournament.unpacked import TOURNAMENT_FILE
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

    @property
    def arrival(self) -> Arrival:
        return Arrival(self.record.events, self.incoming.wanted_name)


def import_files(
    repository: Repository, paths: Sequence[str]
) -> Iterator[tuple[str, Imported | Refusal]]:
    """What becomes of each record in these files. One refusal stops no other."""

    def incoming(path: str) -> IncomingRecord:
        stream = repository.locator.stream(path if path == "-" else Path(path))
        return IncomingRecord(stream.read(), path, Path(path).stem)

    records = [path for path in paths if not is_archive(path)]
    records.sort(key=lambda path: Path(path).name != TOURNAMENT_FILE)  # It shows who is who.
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
    """Take in a record, an archive or a lesson's game that came without a file."""
    if is_zip(content):
        return import_archive(repository, Archive.unzipped(content, wanted_name), wanted_name)
    reading = read_record(game_in_lesson(content) or content)
    return [import_record(repository, IncomingRecord(reading, wanted_name, wanted_name))]


def import_record(repository: Repository, incoming: IncomingRecord) -> Imported:
    """Audit a record, and add whatever the store lacks of it."""
    (outcome,) = import_records(repository, [incoming])
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def import_within(work: Repository, incoming: IncomingRecord, unwanted: Unwanted) -> Imported:
    """The same for a record that has passed the screen of a unit of work."""
    return _take_in(work, unwanted, _audit(incoming))


def import_records(
    repository: Repository, records_read: Iterable[IncomingRecord | Refusal]
) -> Iterator[Imported | Refusal]:
    """Import many records, and yield each outcome once it is committed.

    A few thousand events share a commit. They are audited first, so others can write meanwhile.
    """
    batch: list[_Audited | Refusal] = []
    events, screen = 0, Screen()
    for incoming in records_read:
        batch.append(_attempt(_audit, incoming))
        events += 1 if isinstance(incoming, Refusal) else len(incoming.reading.events)
        if events >= EVENTS_A_COMMIT:
            yield from _commit(repository, screen, batch)
            batch, events = [], 0
    yield from _commit(repository, screen, batch)


def import_archive(repository: Repository, archive: Archive, wanted_name: str) -> list[Imported]:
    """Audit a whole archive, and then take in its games and its tournament, all or none."""
    _require_sound(report := archive.audit())
    whole = _audit(IncomingRecord(archive.tournament, archive.source, wanted_name))
    tables = {
        f"{seated.number}-{table.number}": found
        for seated, table in project(archive.tournament.events).games.values()
        if (found := archive.game_at(seated, table))
    }
    with repository.unit_of_work() as work:
        arrivals = [whole.arrival, *(Arrival(found.reading.events) for found in tables.values())]
        unwanted = Screen().admit(work, arrivals)
        day = _take_in(work, unwanted, whole)
        games = [
            import_within(work, IncomingRecord(reading, source, f"{day.name}-{place}"), unwanted)
            for place, (source, reading) in tables.items()
        ]
    of_tables = [
        finding.at(source=archive.source) for finding in report.faults if not finding.place.source
    ]
    return [*games, day._replace(faults=of_tables)]


def _commit(
    repository: Repository, screen: Screen, batch: Sequence[_Audited | Refusal]
) -> list[Imported | Refusal]:
    refusals: list[Imported | Refusal] = [
        outcome for outcome in batch if isinstance(outcome, Refusal)
    ]
    if len(refusals) == len(batch):  # With nothing to store, no store is made.
        return refusals
    with repository.unit_of_work() as work:
        arrivals = (audited.arrival for audited in batch if not isinstance(audited, Refusal))
        take_in = partial(_take_in, work, screen.admit(work, arrivals))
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


def _take_in(repository: Repository, unwanted: Unwanted, audited: _Audited) -> Imported:
    (reading, source, wanted_name), record, faults = audited
    kind = type_of(reading)
    events = unwanted.left_out_of(record.events)
    if left_out := count_texts(record.events) - count_texts(events):
        record = kind.project(events)
    if wanted_name in unwanted.labels:
        wanted_name = ERASED_NAME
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
