"""What is special about SQLite."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from inuit.log import disk
from inuit.log.file import PATIENCE, turn_to_write
from inuit.log.sql.database import WAIT_FOR_READERS
from inuit.refusal import Notice, WrongCall, notice


class Sqlite:
    """One file, set up so that a commit is durable and writers queue."""

    paramstyle = "qmark"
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
        if found is None and sa.inspect(connection).get_table_names():
            raise WrongCall("not-a-store", store=self.label)
        if found is not None:
            copy(connection, self.path.with_name(f"{self.path.name}.before-upgrade-from-{found}"))
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # The driver begins a transaction before INSERT and the like, but not before CREATE.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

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


def copy(connection: sa.Connection, target: Path) -> None:
    """Copy a SQLite database as it is at one moment, while others go on writing."""
    with disk.drafting(target) as draft, contextlib.closing(sqlite3.connect(draft)) as made:
        connection.connection.driver_connection.backup(made)  # type: ignore[union-attr]


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # In WAL mode anything less than FULL can lose the last commits when the power fails.
    for pragma in ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
