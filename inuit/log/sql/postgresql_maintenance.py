"""Copying, restoring and scrubbing a store in PostgreSQL."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from inuit.base.refusal import Notice, WrongCall, notice
from inuit.log.sql import schema, tables
from inuit.log.sql.database import Database, Dialect
from inuit.log.sql.upkeep import WAIT_FOR_READERS
from inuit.log.streams import SIGN_OF_LIFE

_HAVE_HELD_NAMES = ("personal", "streams", "origins", "backups", "pg_statistic")
_FILE_OF = sa.text("SELECT pg_relation_filenode(CAST(:table AS regclass))")
_OTHER_CLIENTS = """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"""
_OTHERS = sa.text(_OTHER_CLIENTS)
_ACTIVE_OTHERS = sa.text(f"{_OTHER_CLIENTS} AND (state <> 'idle' OR state_change > now())")
# A transaction that writes holds back the whole server, whichever database it is in. One that only
# reads holds back its own, and a replica all.
_OLDER_TRANSACTIONS = sa.text(
    """SELECT count(*) FROM (
        SELECT pg_snapshot_xmin(pg_current_snapshot())::xid
        UNION ALL SELECT xmin FROM pg_replication_slots
        UNION ALL SELECT backend_xmin FROM pg_stat_activity
            WHERE coalesce(datname, current_database()) = current_database()
    ) AS horizons (oldest) WHERE age(oldest) >= age(CAST(:now AS xid))"""
)


class PostgresqlMaintenance:
    """Keeps the promises of `Maintenance`."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect, self._engine = dialect, dialect.engine

    def is_sound(self, connection: sa.Connection) -> bool:
        """The server has no such check, and reports damage when it meets any."""
        return True

    def copy(self, connection: sa.Connection, target: Path) -> None:
        """Copy every row into a store of the same revision."""
        if not connection.info.get("in sole use"):  # Else nothing changes anyway.
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        with contextlib.closing(Database(target)) as made:
            schema.migrate(made, str(schema.revision_of(connection)))
            with made.engine.begin() as writing:
                _copy_rows(connection, writing)

    def place_for_copy(self, occasion: str) -> Path:
        """A name in the current folder."""
        return Path(f"inuit-{occasion}.db")

    def require_unused(self) -> None:
        """Refuse if anyone else is connected to the database."""
        self._engine.dispose()
        with self._engine.begin() as connection:
            self._require_alone(connection)

    @contextlib.contextmanager
    def in_sole_use(self) -> Iterator[sa.Connection]:
        """A transaction that has locked every table."""
        self._engine.dispose()
        with self._engine.begin() as connection:
            self._require_alone(connection)
            if own := schema.tables_in(connection):
                connection.exec_driver_sql(f"LOCK TABLE {', '.join(table.name for table in own)}")
            connection.info["in sole use"] = True
            yield connection
        self._engine.dispose()

    def replace_damaged(self, source: Database, kept: Path) -> None:
        """Refuse, because no copy could be kept of a database that cannot be read."""
        raise WrongCall("restore-elsewhere", store=self._dialect.label)

    def overwrite(self, connection: sa.Connection, source: Database) -> None:
        """Make the tables anew, fill them, and let their numbers go on from there."""
        if own := schema.tables_in(connection):
            names = ", ".join(table.name for table in own)
            connection.exec_driver_sql(f"DROP TABLE {names}, alembic_version")
            connection.exec_driver_sql("DROP FUNCTION events_refuse_change")
        schema.upgrade(connection, tables.REVISION)
        with source.engine.connect() as reading:
            _copy_rows(reading, connection)
        for column in (tables.streams.c.key, tables.links.c.number, tables.changes.c.position):
            sequence = sa.func.pg_get_serial_sequence(column.table.name, column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))

    def _require_alone(self, connection: sa.Connection) -> None:
        """Refuse if others are connected.

        A pooler's idle servers always are, so behind one only a client that is active counts.
        """
        if self._dialect.pooled:
            connection.exec_driver_sql("SELECT 1")
            time.sleep(2 * SIGN_OF_LIFE)
        # A connection that was just closed, such as our own last one, takes a moment to end.
        if not _ends_soon(connection, _ACTIVE_OTHERS if self._dialect.pooled else _OTHERS):
            raise WrongCall("store-in-use", store=self._dialect.label)

    def scrub(self, connection: sa.Connection) -> Notice | None:
        """Rewrite the tables that have held personal text. VACUUM cannot run in a transaction."""
        connection.connection.driver_connection.autocommit = True  # type: ignore[union-attr]
        connection.detach()
        now = connection.exec_driver_sql("SELECT pg_current_xact_id()::xid::text").scalar()
        # VACUUM keeps the deleted rows that an older transaction could still see.
        if not _ends_soon(connection, _OLDER_TRANSACTIONS.bindparams(now=now)):
            return notice("server-is-busy")
        for table in _HAVE_HELD_NAMES:
            before = connection.scalar(_FILE_OF, {"table": table})
            connection.exec_driver_sql(f"VACUUM FULL {table}")
            # A table that this user may not rewrite is skipped, with no error.
            if connection.scalar(_FILE_OF, {"table": table}) == before:
                return notice("not-the-owner", table=table)
        return None


def _ends_soon(connection: sa.Connection, clients: sa.TextClause) -> bool:
    """Whether a count of other clients falls to none within a few seconds."""
    deadline = time.monotonic() + WAIT_FOR_READERS
    while connection.scalar(clients):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
        connection.exec_driver_sql("SELECT pg_stat_clear_snapshot()")
    return True


def _copy_rows(reading: sa.Connection, writing: sa.Connection) -> None:
    for table in schema.tables_in(reading):
        rows = reading.execute(table.select().execution_options(yield_per=5000))
        for batch in rows.mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in batch])
