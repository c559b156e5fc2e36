"""Copying, restoring and scrubbing a SQLite store."""

import contextlib
import sqlite3
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from inuit.base.refusal import Notice, WrongCall, notice
from inuit.log import disk
from inuit.log.file import PATIENCE
from inuit.log.sql.checkpoints import LONGEST_LOG, checkpoint, log_size
from inuit.log.sql.database import Database
from inuit.log.sql.sqlite import Sqlite, code_of, driver_of
from inuit.log.sql.upkeep import WAIT_FOR_READERS


class SqliteMaintenance:
    """Keeps the promises of `Maintenance`."""

    def __init__(self, sqlite: Sqlite) -> None:
        self._sqlite, self._engine, self._path = sqlite, sqlite.engine, sqlite.path

    def is_sound(self, connection: sa.Connection) -> bool:
        """Whether SQLite finds every page and index in order."""
        return bool(connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok")

    def copy(self, connection: sa.Connection, target: Path) -> None:
        """Copy every page, while others go on writing."""
        self._sqlite.copy(connection, target)

    def place_for_copy(self, occasion: str) -> Path:
        """A name beside the store's."""
        return self._sqlite.place_for_copy(occasion)

    def require_unused(self) -> None:
        """Refuse if anyone holds a lock on the store, as even an idle connection does."""
        try:
            with self.in_sole_use():
                return
        except sa.exc.DBAPIError as error:
            if not self._sqlite.is_damage(error.orig or error):
                raise
        self._engine.dispose()
        if _is_locked(self._path):  # SQLite gave up on the damage before it looked.
            raise WrongCall("store-in-use", store=self._sqlite.label)

    @contextlib.contextmanager
    def in_sole_use(self) -> Iterator[sa.Connection]:
        """A connection that keeps its exclusive lock until it is closed."""
        self._engine.dispose()
        with self._engine.connect() as connection:
            connection.detach()
            try:
                for sql in ("PRAGMA busy_timeout=500", "PRAGMA locking_mode=EXCLUSIVE"):
                    connection.exec_driver_sql(sql)
                connection.exec_driver_sql("BEGIN EXCLUSIVE")
            except sa.exc.OperationalError as error:
                if code_of(error.orig) != sqlite3.SQLITE_BUSY:
                    raise
                raise WrongCall("store-in-use", store=self._sqlite.label) from None
            connection.commit()
            yield connection

    def replace_damaged(self, source: Database, kept: Path) -> None:
        """The copy is whole before anything is moved, so that a full disk changes nothing."""
        self._engine.dispose()
        with disk.writing_to(self._path), disk.drafting(self._path) as draft:
            with source.engine.connect() as reading:
                self.copy(reading, draft)
            Path(f"{self._path}-shm").unlink(missing_ok=True)
            # The log goes first: one that stayed would be applied to the next file of that name.
            for ending in ("-wal", "-journal", ""):
                with contextlib.suppress(FileNotFoundError):
                    disk.move(Path(f"{self._path}{ending}"), Path(f"{kept}{ending}"))

    def overwrite(self, connection: sa.Connection, source: Database) -> None:
        """SQLite copies the pages in one transaction, so no file changes its name."""
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        connection.commit()
        with source.engine.connect() as reading:
            driver_of(reading).backup(driver_of(connection))

    def scrub(self, connection: sa.Connection) -> Notice | None:
        """Rewrite the file and empty its log, unless a reader still needs that."""
        for draft in disk.drafts_of(self._path):  # A killed restore may have left one.
            draft.unlink(missing_ok=True)
        connection.exec_driver_sql("VACUUM")
        connection.detach()
        connection.exec_driver_sql("PRAGMA journal_size_limit=0")
        path, deadline = self._path.resolve(), time.monotonic() + WAIT_FOR_READERS
        # Other writers never cut the log shorter than LONGEST_LOG, so a shorter one is our doing.
        uncut = min(log_size(path), LONGEST_LOG)
        while uncut:
            checkpoint(path, PATIENCE)
            # Unless someone still reads the log, any write restarts it and cuts off the rest.
            connection.exec_driver_sql("PRAGMA user_version=0")
            if log_size(path) < uncut:
                break
            if time.monotonic() > deadline:
                return notice("store-is-read")
            time.sleep(0.05)
        return None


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
