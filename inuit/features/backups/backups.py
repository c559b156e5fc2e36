"""Backing the store up, and putting a backup in its place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inuit.app.records import type_of
from inuit.app.repository import Repository
from inuit.base.refusal import Refusal
from inuit.log import disk, scratch
from inuit.log.reading import Reading

if TYPE_CHECKING:
    from inuit.game.game import Game
    from inuit.log.sql.restoring import Restore
    from inuit.tournament.tournament import Tournament


class BackedUp(NamedTuple):
    """How many records went into a backup, and which of them were damaged already."""

    records: int
    flawed: list[str]
    is_noted: bool
    """Whether the store could note where the backup is, so that an erasure can list it."""


class TakenBack(NamedTuple):
    """What a restore takes back of one record."""

    name: str
    now: Game | Tournament
    then: Game | Tournament | None
    """The record as far as the backup has the same events; None if it has none."""


def back_up(repository: Repository, target: Path) -> BackedUp:
    """Copy the store, as it is at one moment, to a new SQLite store."""
    store = repository.locator.sql_store
    store.upkeep.back_up(target)
    is_noted = target.resolve() in store.upkeep.backups_made()
    return BackedUp(sum(1 for _ in store.names()), store.flawed(), is_noted)


def backup_bytes(repository: Repository) -> bytes:
    """A backup to send elsewhere. The secrets of dice that are not revealed yet stay behind."""
    with scratch.working_copy() as path, disk.writing_to(path):
        repository.locator.sql_store.upkeep.copy_to_hand_out(path)
        return path.read_bytes()


def prepare_restore(repository: Repository, backup: Path) -> AbstractContextManager[Restore]:
    """Check a backup and whether the store is in use.

    The store may be damaged, so it is opened only as a plain database.
    """
    from inuit.features.privacy.in_backups import screen_backup
    from inuit.features.rulesets.keeping import merged
    from inuit.log.sql.carrying import Carrier
    from inuit.log.sql.restoring import restoring

    carrier = Carrier(screen_backup, lambda now, then: merged(now, then).texts)
    return restoring(backup, repository.locator.address, carrier)


def taken_back(restore: Restore, ids: Iterable[str]) -> Iterator[TakenBack]:
    """What these records of the store would lose, as far as they can be read."""
    for stream_id in ids:
        with suppress(Refusal):
            events, shared = restore.events_of(stream_id)
            project = type_of(Reading(events)).project
            then = project(events[:shared]) if shared else None
            yield TakenBack(restore.present.names.get(stream_id, stream_id), project(events), then)
