"""What is special about SQLite."""

import contextlib
import sqlite3
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from inuit.log import disk
from inuit.log.file import PATIENCE, turn_to_write
from inuit.log.sql.database import WAIT_FOR_READERS, Database
from inuit.refusal import Notice, WrongCall, notice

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
    pooled = False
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
        arguments = {"timeout": PATIENCE, "isolation_level": "IMMEDIATE"}
        self.engine = sa.create_engine(url, connect_args=arguments, pool_timeout=PATIENCE)
        sa.event.listen(self.engine, "connect", _configure)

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
        """Refuse another program's file, keep a copy of an older store, and begin a transaction."""
        self.require_own(connection)
        if found is not None:
            with disk.drafting(self.place_for_copy(f"before-upgrade-from-{found}")) as draft:
                self.copy(connection, draft)
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # The driver begins a transaction before INSERT and the like, but not before CREATE.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def is_damage(self, error: BaseException) -> bool:
        """Python's own error for a stored text that is no UTF-8 has no code."""
        return _code_of(error) in _DAMAGE or str(error).startswith("Could not decode")

    def is_passing(self, error: BaseException) -> bool:
        """Whether the error is about locks, room or the disk."""
        return _code_of(error) in _PASSING

    def is_sound(self, connection: sa.Connection) -> bool:
        """Whether SQLite finds every page and index in order."""
        return bool(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok")

    def require_own(self, connection: sa.Connection) -> None:
        """Refuse a file that has tables, but not ours."""
        names = sa.inspect(connection).get_table_names()
        if names and "alembic_version" not in names:
            raise WrongCall("not-a-store", store=self.label)

    def copy(self, connection: sa.Connection, target: Path) -> None:
        """Copy every page, while others go on writing."""
        with contextlib.closing(sqlite3.connect(target)) as made:
            _driver_of(connection).backup(made)

    def place_for_copy(self, occasion: str) -> Path:
        """A name beside the store's."""
        return self.path.with_name(f"{self.path.name}.{occasion}")

    def require_unused(self) -> None:
        """Every connection to a store holds a lock on it, even while it does nothing."""
        try:
            with self.in_sole_use():
                return
        except sa.exc.DBAPIError as error:
            if not self.is_damage(error.orig or error):
                raise
        self.engine.dispose()
        if _is_locked(self.path):  # SQLite gave up on the damage before it looked.
            raise WrongCall("store-in-use", store=self.label)

    @contextlib.contextmanager
    def in_sole_use(self) -> Iterator[sa.Connection]:
        """A connection that keeps its exclusive lock until it is closed."""
        self.engine.dispose()
        with self.engine.connect() as connection:
            connection.detach()
            try:
                for sql in ("PRAGMA busy_timeout=500", "PRAGMA locking_mode=EXCLUSIVE"):
                    connection.exec_driver_sql(sql)
                connection.exec_driver_sql("BEGIN EXCLUSIVE")
            except sa.exc.OperationalError as error:
                if _code_of(error.orig) != sqlite3.SQLITE_BUSY:
                    raise
                raise WrongCall("store-in-use", store=self.label) from None
            connection.commit()
            yield connection

    def set_aside(self, kept: Path) -> None:
        """The log goes first: one that stayed would be applied to the next file of that name."""
        self.engine.dispose()
        with disk.writing_to(self.path):
            Path(f"{self.path}-shm").unlink(missing_ok=True)
            for ending in ("-wal", "-journal", ""):
                with contextlib.suppress(FileNotFoundError):
                    disk.move(Path(f"{self.path}{ending}"), Path(f"{kept}{ending}"))

    def overwrite(self, connection: sa.Connection, source: Database) -> None:
        """SQLite copies the pages in one transaction, so no file changes its name."""
        connection.commit()
        with source.connect() as reading:
            _driver_of(reading).backup(_driver_of(connection))
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def copies_beside(self) -> list[Path]:
        """The copies that were made before upgrades and restores, finished or not."""
        prefix = f"{self.path.name}.before-"
        return sorted(
            it for it in self.path.parent.iterdir() if it.name.lstrip(".").startswith(prefix)
        )

    def scrub(self, connection: sa.Connection) -> Notice | None:
        """Rewrite the file and empty its log, unless a reader still needs that."""
        connection.exec_driver_sql("VACUUM")
        # Writers wait while the checkpoint waits for readers, so this one is not patient.
        connection.detach()
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {WAIT_FOR_READERS * 1000}")
        blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        return notice("store-is-read") if blocked else None


def _driver_of(connection: sa.Connection) -> sqlite3.Connection:
    return cast("sqlite3.Connection", connection.connection.dbapi_connection)


def _code_of(error: BaseException | None) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_locked(path: Path) -> bool:
    """Whether another process holds one of SQLite's locks. Windows will not move such a file."""
    if sys.platform == "win32":
        return False
    import fcntl

    with disk.writing_to(path), path.open("r+b") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return True
    return False


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # In WAL mode anything less than FULL can lose the last commits when the power fails.
    for pragma in ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
