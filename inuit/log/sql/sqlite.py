"""What is special about SQLite."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from inuit.log import disk
from inuit.log.file import PATIENCE, turn_to_write
from inuit.log.sql.checkpoints import Connection

_PAGE = 4096
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PASSING = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PROTOCOL,
)


class Sqlite:
    """One file, set up so that a commit is durable and writers queue."""

    paramstyle = "qmark"
    pooled = shared = False
    begin_writing: str | None = "BEGIN IMMEDIATE"
    hold_erasures = "DELETE FROM erased WHERE 0"
    """It changes nothing, but takes the lock that an erasure needs too."""
    begin_erasing = "BEGIN IMMEDIATE"

    def __init__(self, url: sa.URL) -> None:
        self.path = Path(url.database or "")
        self.label = str(self.path)
        with disk.writing_to(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        # A writer takes the lock as it begins, where SQLite lets it wait, and not halfway through.
        arguments = {"timeout": PATIENCE, "isolation_level": "IMMEDIATE", "factory": Connection}
        self.engine = sa.create_engine(url, connect_args=arguments, pool_timeout=PATIENCE)

    @staticmethod
    def insert(table: sa.Table) -> Any:
        """An INSERT that knows ON CONFLICT."""
        return sqlite.insert(table)

    @contextlib.contextmanager
    def alone(self, _: sa.Connection) -> Iterator[None]:
        """Keep other upgraders out. SQLite's own lock does not cover a change of journal mode."""
        with turn_to_write(self.path):
            yield

    def begin_upgrade(self, connection: sa.Connection, found: str | None) -> None:
        """Keep a copy of an older store, and begin a transaction."""
        if found is not None:
            with disk.drafting(self.place_for_copy(f"before-upgrade-from-{found}")) as draft:
                self.copy(connection, draft)
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # The driver begins a transaction before INSERT and the like, but not before CREATE.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def is_other_file(self, error: BaseException) -> bool:
        """Whether it never was a database. One with a spoilt header still has whole pages."""
        return code_of(error) == sqlite3.SQLITE_NOTADB and self.path.stat().st_size % _PAGE > 0

    def is_damage(self, error: BaseException) -> bool:
        """Whether the file is corrupt, or a text is not UTF-8. The latter's error has no code."""
        return code_of(error) in _DAMAGE or str(error).startswith("Could not decode")

    def is_passing(self, error: BaseException) -> bool:
        """Whether the error is about locks, room or the disk."""
        return code_of(error) in _PASSING

    def copy(self, connection: sa.Connection, target: Path) -> None:
        """Copy every page, while others go on writing."""
        with contextlib.closing(sqlite3.connect(target)) as made:
            driver_of(connection).backup(made)

    def place_for_copy(self, occasion: str) -> Path:
        """A name beside the store's."""
        return self.path.with_name(f"{self.path.name}.{occasion}")


def driver_of(connection: sa.Connection) -> sqlite3.Connection:
    """The driver's own connection."""
    return cast("sqlite3.Connection", connection.connection.dbapi_connection)


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code in an error, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
