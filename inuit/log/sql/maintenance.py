"""What copying, restoring and scrubbing a whole store need of each kind of database."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

import sqlalchemy as sa

from inuit.base.refusal import Notice
from inuit.log.sql.database import Database
from inuit.log.sql.sqlite import Sqlite

WAIT_FOR_READERS = 3
"""How many seconds an erasure or a restore waits for others to finish with the store."""


class Maintenance(Protocol):
    """The jobs on a whole store that differ between the two databases.

    They let the drivers' errors through, or a store's full disk would be blamed on its copy.
    """

    def is_sound(self, connection: sa.Connection) -> bool:
        """Whether a look through all of the store finds no damage."""

    def copy(self, connection: sa.Connection, target: Path) -> None:
        """Write the store, as it is at one moment, into an empty SQLite file."""

    def place_for_copy(self, occasion: str) -> Path:
        """Where to keep a copy of the store before it is changed as a whole."""

    def scrub(self, connection: sa.Connection) -> Notice | None:
        """Rewrite what once held erased values. If some old bytes remain, returns why."""

    def require_unused(self) -> None:
        """Refuse if another program has the store open, be that damaged or not."""

    def in_sole_use(self) -> AbstractContextManager[sa.Connection]:
        """A connection that keeps all others out. It is refused if the store is in use."""

    def overwrite(self, connection: sa.Connection, source: Database) -> None:
        """Make the store a copy of a SQLite one, wholly or not at all."""

    def replace_damaged(self, source: Database, kept: Path) -> None:
        """Move a damaged store to `kept`, and put a copy of a SQLite one in its place."""


def maintenance_of(database: Database) -> Maintenance:
    """The maintenance for a database's kind. The other kind's is not imported."""
    if isinstance(database.dialect, Sqlite):
        from inuit.log.sql.sqlite_maintenance import SqliteMaintenance

        return SqliteMaintenance(database.dialect)
    from inuit.log.sql.postgresql_maintenance import PostgresqlMaintenance

    return PostgresqlMaintenance(database.dialect)
