"""What is special about SQLite."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self, cast

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from inuit.log import disk
from inuit.log.address import is_absent
from inuit.log.chain import new_id
from inuit.log.file import PATIENCE, turn_to_write
from inuit.log.sql.checkpoints import Connection, log_size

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
_UNWRITABLE = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)


class Sqlite:
    """One file, set up so that a commit is durable and writers queue."""

    paramstyle = "qmark"
    pooled = shared = writes_in_with = False
    begin_writing: str | None = "BEGIN IMMEDIATE"
    hold_erasures = begin_erasing = "DELETE FROM erased WHERE 0"
    """It changes nothing, but takes the one lock that all writers share."""
    is_writing: sa.TextClause | None = None

    def __init__(self, url: sa.URL) -> None:
        self.path = Path(url.database or "")
        self.label = str(self.path)
        # A writer takes the lock as it begins, where SQLite lets it wait, and not halfway through.
        arguments = {"timeout": PATIENCE, "isolation_level": "IMMEDIATE", "factory": Connection}
        self.engine = sa.create_engine(url, connect_args=arguments, pool_timeout=PATIENCE)

    def is_absent(self) -> bool:
        """Whether there is no such file. Connecting would make an empty one."""
        return is_absent(self.path)

    def make_place(self) -> None:
        """Make the file's folder."""
        with disk.writing_to(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)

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

    def is_unwritable(self, error: BaseException) -> bool:
        """Whether the file, or the log and index that SQLite keeps beside it, cannot be written."""
        return code_of(error) in _UNWRITABLE

    def copy(self, connection: sa.Connection, target: Path) -> None:
        """Copy every page, while others go on writing."""
        with contextlib.closing(sqlite3.connect(target)) as made:
            driver_of(connection).backup(made)

    def place_for_copy(self, occasion: str) -> Path:
        """A name beside the store's."""
        return self.path.with_name(f"{self.path.name}.{occasion}")


class InMemory(Sqlite):
    """A database in memory, which goes by the label of the store that it stands in for."""

    def __init__(self, label: str) -> None:
        self.path, self.label = Path(label), label
        self._address, self._is_sealed = f"file:{new_id()}?mode=memory&cache=shared", False
        self._keeper = self._connect()  # The database lasts as long as any connection to it.
        self.engine = sa.create_engine("sqlite://", creator=self._connect, poolclass=sa.QueuePool)

    @classmethod
    def copy_of(cls, path: Path) -> Self | None:
        """A copy of a store, made without writing beside it. None if it cannot be read so."""
        # An immutable database needs no files beside it, but SQLite then passes over its log.
        how = "mode=ro" if log_size(path.resolve()) else "immutable=1"
        copy, address = cls(str(path)), f"{path.resolve().as_uri()}?{how}"
        try:
            with contextlib.closing(sqlite3.connect(address, uri=True)) as store:
                store.execute("SELECT * FROM alembic_version")
                store.backup(copy._keeper)
        except sqlite3.Error:
            copy.close()
            return None
        return copy

    @contextlib.contextmanager
    def alone(self, _: sa.Connection) -> Iterator[None]:
        """No other process can reach it."""
        yield

    def make_place(self) -> None:
        """It needs none."""

    def begin_upgrade(self, connection: sa.Connection, found: str | None) -> None:
        """Nothing is needed: the store itself stays as it is."""

    def seal(self) -> None:
        """Refuse every write from now on."""
        self._is_sealed = True
        self.engine.dispose()

    def close(self) -> None:
        """Let the database go."""
        self.engine.dispose()
        self._keeper.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._address, uri=True, check_same_thread=False)
        connection.execute(f"PRAGMA query_only={self._is_sealed}")
        return connection


def driver_of(connection: sa.Connection) -> sqlite3.Connection:
    """The driver's own connection."""
    return cast("sqlite3.Connection", connection.connection.dbapi_connection)


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code in an error, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
