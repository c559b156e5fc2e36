"""Backups of a store."""

import contextlib
import sqlite3
from collections.abc import Collection
from pathlib import Path

import sqlalchemy as sa

from inuit.log import disk
from inuit.log.sql import schema, tables
from inuit.log.sql.database import Database
from inuit.refusal import WrongCall


class Upkeep:
    """The jobs that work on a whole database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def back_up(self, target: Path) -> None:
        """Copy the store, as it is at one moment, to a new SQLite store. Others may go on."""
        from inuit.log.sql import sqlite

        if target.exists():
            raise WrongCall("backup-exists", path=str(target))
        dialect = self._database.dialect
        copy = sqlite.copy if isinstance(dialect, sqlite.Sqlite) else _copy_rows
        with disk.writing_to(target), disk.drafting(target) as draft:
            with self._database.connect() as connection:
                copy(connection, draft)
            # A backup follows no file, or reading it would change what it says.
            with contextlib.closing(Database(draft)) as made, made.connect() as connection:
                connection.execute(tables.origins.delete())
        with self._database.connect() as connection:
            known = self._database.insert_new(tables.backups)
            connection.execute(known, {"path": str(target.resolve())})

    def backups_made(self) -> list[Path]:
        """Where backups of this store were written."""
        with self._database.connect() as connection:
            return [Path(path) for path in connection.scalars(sa.select(tables.backups.c.path))]

    def backups_holding(self, digests: Collection[str]) -> list[Path]:
        """The copies that this store made and that may still hold any of these values."""
        paths = dict.fromkeys([*self.backups_made(), *self._database.dialect.copies_beside()])
        return [path for path in paths if _may_hold(path, digests)]


def _copy_rows(source: sa.Connection, target: Path) -> None:
    source.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
    with contextlib.closing(Database(target)) as copy:
        schema.prepare(copy)
        with copy.connect() as writing:
            for table in tables.metadata.sorted_tables:
                rows = source.execute(table.select().execution_options(yield_per=5000))
                for batch in rows.mappings().partitions():
                    writing.execute(table.insert(), [dict(row) for row in batch])


def _may_hold(path: Path, digests: Collection[str]) -> bool:
    try:
        uri = f"{path.resolve().as_uri()}?immutable=1"
        with contextlib.closing(sqlite3.connect(uri, uri=True)) as backup:
            return any(row[0] in digests for row in backup.execute("SELECT digest FROM personal"))
    except sqlite3.Error:
        return True  # It was moved, or is on a stick that is not plugged in.
