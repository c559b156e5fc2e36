"""Looking after a store: backups, and clearing away what was erased."""

import contextlib
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path

import sqlalchemy as sa

from inuit.log import disk, schema, tables
from inuit.log.store import Store
from inuit.refusal import WrongCall


def back_up(store: Store, target: Path) -> None:
    """Copy the store, as it is at one moment, to a new SQLite store. Others may go on writing."""
    if target.exists():
        raise WrongCall("backup-exists", path=str(target))
    database = store.database
    with disk.writing_to(target):
        if database.path:
            with database.connect() as connection:
                schema.copy_sqlite(connection, target)
        else:
            with disk.drafting(target) as draft, contextlib.closing(Store(draft)) as copy:
                _copy_tables(store, copy)
    with database.connect() as connection:
        known = database.insert(tables.backups).on_conflict_do_nothing()
        connection.execute(known, {"path": str(target.resolve())})


def _copy_tables(source: Store, copy: Store) -> None:
    with source.database.connect() as reading, copy.database.connect() as writing:
        reading.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        for table in tables.metadata.sorted_tables:
            rows = reading.execute(table.select().execution_options(yield_per=5000))
            for batch in rows.mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in batch])


def personal_texts(store: Store) -> Iterator[tuple[str, str, str, str]]:
    """Every personal value, by stream: the stream's name, the key, the digest and the text."""
    personal = tables.personal.c
    query = sa.select(tables.streams.c.name, personal.key, personal.digest, personal.text)
    query = query.join_from(tables.personal, tables.streams).order_by(personal.stream, personal.seq)
    with store.database.connect() as connection:
        yield from map(tuple, connection.execute(query.execution_options(yield_per=5000)))


def scrub(store: Store) -> bool:
    """Rewrite what once held erased values. False if a reader kept SQLite's log from emptying."""
    with store.database.outside_transaction() as connection:
        if store.database.path is None:
            connection.exec_driver_sql("VACUUM (FULL, ANALYZE) personal, streams")
            return True
        connection.exec_driver_sql("VACUUM")
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


def backups_holding(store: Store, digests: Collection[str]) -> list[Path]:
    """The backups that this store made and that may still hold any of these values."""
    with store.database.connect() as connection:
        paths = [Path(path) for path in connection.scalars(sa.select(tables.backups.c.path))]
    if store.database.path:
        paths += schema.upgrade_backups(store.database.path)
    return [path for path in paths if _may_hold(path, digests)]


def _may_hold(path: Path, digests: Collection[str]) -> bool:
    try:
        uri = f"{path.resolve().as_uri()}?immutable=1"
        with contextlib.closing(sqlite3.connect(uri, uri=True)) as backup:
            return any(row[0] in digests for row in backup.execute("SELECT digest FROM personal"))
    except sqlite3.Error:
        return True  # It was moved, or is on a stick that is not plugged in.
