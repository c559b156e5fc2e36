"""Backing the store up, and putting a backup in its place."""

from __future__ import annotations

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inuit.app.repository import Repository
from inuit.log import disk, scratch

if TYPE_CHECKING:
    from inuit.log.sql.restoring import Restore


class BackedUp(NamedTuple):
    """How many records went into a backup, and which of them were damaged already."""

    records: int
    flawed: list[str]


def back_up(repository: Repository, target: Path) -> BackedUp:
    """Copy the store, as it is at one moment, to a new SQLite store."""
    store = repository.locator.sql_store
    store.upkeep.back_up(target)
    return BackedUp(sum(1 for _ in store.names()), store.flawed())


def backup_bytes(repository: Repository) -> bytes:
    """A backup to send elsewhere. The secrets of dice that are not revealed yet stay behind."""
    with scratch.working_copy() as path, disk.writing_to(path):
        repository.locator.sql_store.upkeep.copy_to_hand_out(path)
        return path.read_bytes()


def prepare_restore(repository: Repository, backup: Path) -> AbstractContextManager[Restore]:
    """Check a backup and the store's use. The store is not opened as one, as it may be damaged."""
    from inuit.app.erasure.returning import returning_in
    from inuit.log.sql.restoring import restoring

    return restoring(backup, repository.locator.address, returning_in)
