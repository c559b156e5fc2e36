"""Puts the application together. Commands, routes and the library all get their repository here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inuit.app.locator import RecordLocator, is_stored
from inuit.app.repository import Change, Repository
from inuit.base.cores import Job, Result, spread
from inuit.game.game import Game
from inuit.log.file import FileStream

if TYPE_CHECKING:
    from inuit.features.tournaments.consequences import ResultsUpdate


def open_repository(
    locator: RecordLocator, tell: Callable[[ResultsUpdate], object] = lambda _update: None
) -> Repository:
    """A repository whose games' results reach their tournaments. `tell` is given each update."""
    repository = Repository(locator, consequences=partial(write_consequences, tell))
    locator.read_archived = partial(_read_archived, repository)
    return repository


def _read_archived(repository: Repository, archive: str, path: str) -> bytes:
    from inuit.features.tournaments.days import archived_game

    return archived_game(repository, archive, path)


def write_consequences(
    tell: Callable[[ResultsUpdate], object], work: Repository, changes: Sequence[Change[Any]]
) -> None:
    """Bring each tournament in step that these changes concern, once for all of them.

    Most games are in none, and then no tournament code is loaded.
    """
    by_day: dict[str, list[Change[Any]]] = {}
    for change in changes:
        record = change.after
        if not is_stored(change.stream):
            _pass_on_file(tell, work, change)
        elif record.listing.kind == "tournament":
            by_day.setdefault(record.id, []).append(change)
        else:
            for day_id in work.streams.mentioning("tournament", record.id):
                by_day.setdefault(day_id, []).append(change)
    for day_id, own in sorted(by_day.items()):
        from inuit.features.tournaments.consequences import update_tournament

        update_tournament(work, day_id, own, tell)


def _pass_on_file(
    tell: Callable[[ResultsUpdate], object], repository: Repository, change: Change[Any]
) -> None:
    """A file is in no unit of work. If it was handed in, its new events are imported next."""
    if isinstance(change.before, Game) and isinstance(change.stream, FileStream):
        from inuit.features.tournaments.consequences import ResultsUpdate
        from inuit.features.tournaments.game_files import after_write

        if notices := after_write(repository, change.stream, change.after):
            tell(ResultsUpdate(change.after.id, [], notices))


def spread_over(
    repository: Repository,
    work: Callable[[Repository, Job], Result],
    jobs: Iterable[Job],
    workers: int | None,
    batch: int,
) -> Iterator[Result]:
    """Each job's result, in order. Each other core that takes part opens the store for itself."""
    if workers == 1:
        yield from (work(repository, job) for job in jobs)
        return
    db = repository.locator.db
    repository.close()  # A connection must not be carried into another process.
    try:
        yield from spread(partial(_in_worker, db, work), jobs, workers, batch)
    finally:
        _workers_repository(db).close()


@cache
def _workers_repository(db: str | Path | None) -> Repository:
    return open_repository(RecordLocator(db))


def _in_worker(
    db: str | Path | None, work: Callable[[Repository, Job], Result], job: Job
) -> Result:
    return work(_workers_repository(db), job)
