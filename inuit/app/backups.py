"""Backing the store up, and putting a backup in its place."""

from __future__ import annotations

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from inuit.app.repository import Repository

if TYPE_CHECKING:
    from inuit.log.sql.restoring import Restore


def back_up(repository: Repository, target: Path) -> None:
    """Copy the store, as it is at one moment, to a new SQLite store."""
    repository.locator.sql_store.upkeep.back_up(target)


def prepare_restore(repository: Repository, backup: Path) -> AbstractContextManager[Restore]:
    """Check a backup and the store's use. The store is not opened as one, as it may be damaged."""
    from inuit.log.sql.restoring import restoring

    return restoring(backup, repository.locator.address)
