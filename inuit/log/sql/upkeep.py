"""Looking after a store: backups, and erasing personal values with the bytes that held them."""

import contextlib
import sqlite3
from collections.abc import Collection, Iterator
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
            known = dialect.insert(tables.backups).on_conflict_do_nothing()
            connection.execute(known, {"path": str(target.resolve())})

    def personal_texts(self) -> Iterator[tuple[str, str, str, str]]:
        """Every personal value, by stream: the stream's name, the key, the digest and the text."""
        personal = tables.personal.c
        query = sa.select(tables.streams.c.name, personal.key, personal.digest, personal.text)
        query = query.join_from(tables.personal, tables.streams).order_by(
            personal.stream, personal.seq
        )
        with self._database.connect() as connection:
            yield from map(tuple, connection.execute(query.execution_options(yield_per=5000)))

    def erase(self, digests: Collection[str]) -> None:
        """Forget these personal values for good. `scrub` then clears their old bytes."""
        if not digests:
            return
        note = self._database.dialect.insert(tables.erased).on_conflict_do_nothing()
        with self._database.connect() as connection:
            connection.execute(note, [{"digest": digest} for digest in digests])
            gone = tables.personal.c.digest.in_(sa.select(tables.erased.c.digest))
            connection.execute(tables.personal.delete().where(gone))

    def rename(self, name: str, new: str) -> None:
        """Give a stream another name."""
        with self._database.connect() as connection:
            connection.execute(
                tables.streams.update().where(tables.streams.c.name == name).values(name=new)
            )

    def scrub(self) -> bool:
        """Rewrite what once held erased values. Returns False if some old bytes remain."""
        with self._database.connect() as connection:
            return self._database.dialect.scrub(connection)

    def backups_holding(self, digests: Collection[str]) -> list[Path]:
        """The backups that this store made and that may still hold any of these values."""
        with self._database.connect() as connection:
            paths = [Path(path) for path in connection.scalars(sa.select(tables.backups.c.path))]
        paths += self._database.dialect.upgrade_backups()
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
