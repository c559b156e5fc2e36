"""Creates and upgrades a store on first use. Alembic is only imported when there is work for it."""

import contextlib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import sqlalchemy as sa

from inuit.log import disk
from inuit.log.database import Database
from inuit.log.file import turn_to_write
from inuit.log.tables import REVISION
from inuit.refusal import WrongCall

_ADVISORY_LOCK = int.from_bytes(b"inuit")


def prepare(database: Database) -> None:
    """Bring the schema up to date, or refuse a store that this release does not know."""
    with database.connect() as connection:
        if _revision(connection) == REVISION:
            return
    migrate(database, REVISION)


def migrate(database: Database, target: str) -> None:
    """Upgrade to a revision in one transaction, while other processes wait."""
    from alembic import command
    from alembic.config import Config

    with _alone(database) as connection:
        found = _revision(connection)
        if found == target:
            return
        if found is not None and not (found.isdecimal() and int(found) < int(target)):
            raise WrongCall("newer-store", store=database.label)
        if database.path:
            _begin_sqlite_upgrade(connection, database.path, found)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(files("inuit.migrations")).replace("%", "%%"))
        command.upgrade(config, target)


def upgrade_backups(path: Path) -> list[Path]:
    """The copies of a SQLite store that were made before its upgrades."""
    return sorted(it for it in path.parent.iterdir() if it.name.startswith(f"{path.name}.before-"))


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


@contextlib.contextmanager
def _alone(database: Database) -> Iterator[sa.Connection]:
    # SQLite does not wait for a change of journal mode, so its own lock is not enough here.
    lock = turn_to_write(database.path) if database.path else contextlib.nullcontext()
    with lock, database.connect() as connection:
        if database.path is None:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        yield connection


def _begin_sqlite_upgrade(connection: sa.Connection, path: Path, found: str | None) -> None:
    if found is None and sa.inspect(connection).get_table_names():
        raise WrongCall("not-a-store", store=str(path))
    if found is not None:
        copy_sqlite(connection, path.with_name(f"{path.name}.before-upgrade-from-{found}"))
    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    # The driver begins a transaction before INSERT and the like, but not before CREATE.
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def copy_sqlite(connection: sa.Connection, target: Path) -> None:
    """Copy a SQLite database as it is at one moment, while others go on writing."""
    import sqlite3

    with disk.drafting(target) as draft, contextlib.closing(sqlite3.connect(draft)) as copy:
        connection.connection.driver_connection.backup(copy)  # type: ignore[union-attr]
