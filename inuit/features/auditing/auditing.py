"""Auditing records, one or many at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from inuit.app.locator import is_archive, is_page, is_stored
from inuit.app.records import examine
from inuit.app.repository import Repository
from inuit.base.refusal import Refusal, WrongCall
from inuit.features.importing.archive import open_archive, unpacked_around
from inuit.features.recording import sheet_files
from inuit.features.tournaments.days import OtherDays, stored_games
from inuit.features.tournaments.game_files import read_caught_up
from inuit.features.wiring import spread_over
from inuit.game.findings import Finding, Report, read_head
from inuit.log.streams import Stream

_BATCH = 25


def audit(repository: Repository, target: str | Path, head: str | None = None) -> Report:
    """The audit of a record, an archive or a saved lesson. One that cannot be opened is refused."""
    return OtherDays(repository).checked(_audit_alone(repository, target, head))


def _audit_alone(repository: Repository, target: str | Path, head: str | None) -> Report:
    wanted = read_head(head) if head else None
    if is_archive(target):
        return open_archive(target).audit(wanted)
    if is_page(target):
        from inuit.features.study.document import audit_page

        if report := audit_page(str(target), wanted):
            return report
    if unpacked := unpacked_around(Path(target)):
        return replace(unpacked.audit(wanted), source=str(target))
    stream = repository.locator.stream(target)
    if not wanted and (sheet := sheet_files.check_file(repository, stream)):
        return sheet_files.audit_sheet(*sheet)
    return _audit_stream_alone(repository, stream, head)


def audit_stream(repository: Repository, stream: Stream, head: str | None = None) -> Report:
    """One record's audit. That of a stored tournament covers its games, as an archive's does."""
    return OtherDays(repository).checked(_audit_stream_alone(repository, stream, head))


def _audit_stream_alone(repository: Repository, stream: Stream, head: str | None) -> Report:
    games = stored_games(repository) if is_stored(stream) else None
    wanted = read_head(head) if head else None
    return examine(read_caught_up(repository, stream), stream.label, wanted, games)[0]


def audit_all(
    repository: Repository,
    targets: Sequence[str],
    head: str | None = None,
    workers: int | None = None,
) -> Iterator[Report]:
    """Each record's audit, in order. One that cannot be opened has that as its fault."""
    work = partial(_audit_or_say_why, head=None if head is None else read_head(head))
    is_worth_it = len(targets) >= 2 * _BATCH and "-" not in targets
    reports = spread_over(repository, work, targets, workers if is_worth_it else 1, _BATCH)
    return map(OtherDays(repository, targets).checked, reports)


def _audit_or_say_why(repository: Repository, target: str, head: str | None) -> Report:
    try:
        return _audit_alone(repository, target, head)
    except Refusal as refusal:
        opened = not isinstance(refusal, WrongCall)
        return Report(target, findings=(Finding.of(refusal.notice),), opened=opened)
