"""Backups of a store."""

import contextlib
import sqlite3
from collections.abc import Collection
from pathlib import Path

import sqlalchemy as sa

from inuit.log import disk
from inuit.log.sql import tables
from inuit.log.sql.database import Database
from inuit.log.sql.maintenance import maintenance_of
from inuit.refusal import Damaged, WrongCall


class Upkeep:
    """Makes backups, and knows where they went."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def back_up(self, target: Path) -> None:
        """Copy the store, as it is at one moment, to a new SQLite store. Others may go on."""
        # SQLite would take a log that is lying there for the new file's own.
        for taken in filter(Path.exists, (target, Path(f"{target}-wal"))):
            raise WrongCall("backup-exists", path=str(taken))
        with disk.writing_to(target), disk.drafting(target) as draft:
            with self._database.connect() as connection:
                maintenance_of(self._database).copy(connection, draft)
            try:
                with contextlib.closing(Database(draft)) as made, made.connect() as connection:
                    if not maintenance_of(made).is_sound(connection):
                        raise Damaged("store-damaged")
                    # A backup follows no file, or reading it would change what it says.
                    connection.execute(tables.origins.delete())
            except Damaged:
                raise Damaged(
                    "store-damaged", store=self._database.label, why="malformed"
                ) from None
        with self._database.connect() as connection:
            known = self._database.insert_new(tables.backups)
            connection.execute(known, {"path": str(target.resolve())})

    def backups_made(self) -> list[Path]:
        """Where backups of this store were written."""
        with self._database.connect() as connection:
            return [Path(path) for path in connection.scalars(sa.select(tables.backups.c.path))]

    def backups_holding(self, digests: Collection[str]) -> list[Path]:
        """The copies that this store made and that may still hold any of these values."""
        beside = (path.resolve() for path in maintenance_of(self._database).copies_beside())
        return [
            it for it in dict.fromkeys([*self.backups_made(), *beside]) if _may_hold(it, digests)
        ]


def _may_hold(path: Path, digests: Collection[str]) -> bool:
    try:
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        with contextlib.closing(sqlite3.connect(uri, uri=True)) as backup:
            return any(row[0] in digests for row in backup.execute("SELECT digest FROM personal"))
    except sqlite3.Error:
        return True  # It was moved, or is on a stick that is not plugged in.
