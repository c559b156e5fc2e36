"""What is special about PostgreSQL."""

import contextlib
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from inuit.log.file import PATIENCE
from inuit.log.sql import schema, tables
from inuit.log.sql.conninfo import label_of, settings_of
from inuit.log.sql.database import WAIT_FOR_READERS, Database
from inuit.log.streams import SIGN_OF_LIFE
from inuit.refusal import Notice, WrongCall, notice

_UPGRADE_LOCK = int.from_bytes(b"inuit")
_HAVE_HELD_NAMES = ("personal", "streams", "origins", "backups", "pg_statistic")
_FILE_OF = sa.text("SELECT pg_relation_filenode(CAST(:table AS regclass))")
_OTHER_CLIENTS = """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"""
_OTHERS = sa.text(_OTHER_CLIENTS)
_ACTIVE_OTHERS = sa.text(f"{_OTHER_CLIENTS} AND (state <> 'idle' OR state_change > now())")
_OLDER_READERS = sa.text(f"{_OTHER_CLIENTS} AND age(backend_xmin) >= age(CAST(:now AS xid))")


class Postgresql:
    """One database on a server."""

    paramstyle = "format"
    begin_writing: str | None = None
    hold_erasures = "LOCK TABLE erased IN SHARE MODE"
    begin_erasing = "LOCK TABLE erased IN EXCLUSIVE MODE"

    def __init__(self, where: str) -> None:
        settings: dict[str, Any] = settings_of(where)
        self.label, self.pooled = label_of(settings), False
        defaults = {"connect_timeout": 10, "client_encoding": "utf8"}
        # Connections are kept rather than made for a rush, as each costs the server a process.
        self.engine = sa.create_engine(
            "postgresql+psycopg://",
            connect_args=defaults | settings,
            pool_pre_ping=True,
            pool_timeout=PATIENCE,
            pool_size=10,
            max_overflow=0,
        )
        sa.event.listen(self.engine, "connect", self._look_for_pooler)

    def _look_for_pooler(self, connection: Any, _: object) -> None:
        """A pooler gives each transaction any of its servers, which knows no prepared statement."""
        (server,) = connection.execute("SELECT pg_backend_pid()").fetchone()
        connection.rollback()
        if server != connection.info.backend_pid:
            self.pooled, connection.prepare_threshold = True, None

    @staticmethod
    def insert(table: sa.Table) -> Any:
        """An INSERT that knows ON CONFLICT."""
        return postgresql.insert(table)

    @contextlib.contextmanager
    def alone(self, connection: sa.Connection) -> Iterator[None]:
        """Keep other upgraders out until the connection's transaction ends."""
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
        yield

    def begin_upgrade(self, connection: sa.Connection, found: str | None) -> None:
        """Nothing is needed: the transaction has begun, and copies are left to `pg_dump`."""

    def is_damage(self, error: BaseException) -> bool:
        """Whether it is `data_corrupted` or `index_corrupted`."""
        return getattr(error, "sqlstate", None) in ("XX001", "XX002")

    def is_passing(self, error: BaseException) -> bool:
        """Whether it is about the connection, a deadlock, room, a lock or a shutdown."""
        if state := getattr(error, "sqlstate", None):
            return state[:2] in ("08", "40", "53", "55", "57")
        # An error while connecting has no code, so only its words tell of a wrong password.
        return not re.search("authentication|password|does not exist|pg_hba", str(error))

    def is_sound(self, connection: sa.Connection) -> bool:
        """The server has no such check, and reports damage when it meets any."""
        return True

    def require_own(self, connection: sa.Connection) -> None:
        """A database may be shared with other programs' tables."""

    def copy(self, connection: sa.Connection, target: Path) -> None:
        """Copy every row into a store of the same revision."""
        if not connection.info.get("in sole use"):
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        with contextlib.closing(Database(target)) as made:
            schema.migrate(made, str(schema.revision_of(connection)))
            with made.connect() as writing:
                _copy_rows(connection, writing)

    def place_for_copy(self, occasion: str) -> Path:
        """A name in the current folder."""
        return Path(f"inuit-{occasion}.db")

    def require_unused(self) -> None:
        """Refuse if anyone else is connected to the database."""
        self.engine.dispose()
        with self.engine.begin() as connection:
            self._require_alone(connection)

    @contextlib.contextmanager
    def in_sole_use(self) -> Iterator[sa.Connection]:
        """A transaction that has locked every table."""
        self.engine.dispose()
        with self.engine.begin() as connection:
            self._require_alone(connection)
            if own := _tables_in(connection):
                connection.exec_driver_sql(f"LOCK TABLE {', '.join(it.name for it in own)}")
            connection.info["in sole use"] = True
            yield connection
        self.engine.dispose()

    def set_aside(self, kept: Path) -> None:
        """What cannot be read cannot be kept, so it is not replaced."""
        raise WrongCall("restore-elsewhere", store=self.label)

    def overwrite(self, connection: sa.Connection, source: Database) -> None:
        """Make the tables anew, fill them, and let their numbers go on from there."""
        if own := _tables_in(connection):
            names = ", ".join(it.name for it in own)
            connection.exec_driver_sql(f"DROP TABLE {names}, alembic_version")
            connection.exec_driver_sql("DROP FUNCTION events_refuse_change")
        schema.upgrade(connection, tables.REVISION)
        with source.connect() as reading:
            _copy_rows(reading, connection)
        for column in (tables.streams.c.key, tables.links.c.number):
            sequence = sa.func.pg_get_serial_sequence(column.table.name, column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))

    def _require_alone(self, connection: sa.Connection) -> None:
        """A pooler's idle servers are always connected, so there it takes a sign of life."""
        others, pause = (_ACTIVE_OTHERS, 2 * SIGN_OF_LIFE) if self.pooled else (_OTHERS, 0.2)
        connection.exec_driver_sql("SELECT 1")
        time.sleep(pause)  # Our own earlier connections need a moment to end, too.
        if connection.scalar(others):
            raise WrongCall("store-in-use", store=self.label)

    def copies_beside(self) -> list[Path]:
        """None are made."""
        return []

    def scrub(self, connection: sa.Connection) -> Notice | None:
        """Rewrite the tables that have held personal text. VACUUM cannot run in a transaction."""
        connection.connection.driver_connection.autocommit = True  # type: ignore[union-attr]
        connection.detach()
        now = connection.exec_driver_sql("SELECT pg_current_xact_id()::xid::text").scalar()
        # VACUUM keeps the deleted rows that an older transaction could still see.
        deadline = time.monotonic() + WAIT_FOR_READERS
        while connection.scalar(_OLDER_READERS, {"now": now}):
            if time.monotonic() > deadline:
                return notice("store-is-read")
            time.sleep(0.05)
        for table in _HAVE_HELD_NAMES:
            before = connection.scalar(_FILE_OF, {"table": table})
            connection.exec_driver_sql(f"VACUUM FULL {table}")
            # A table that this user may not rewrite is skipped, with no error.
            if connection.scalar(_FILE_OF, {"table": table}) == before:
                return notice("not-the-owner", table=table)
        return None


def _tables_in(connection: sa.Connection) -> list[sa.Table]:
    """Those of our tables that a store has. One from an earlier release lacks some."""
    inspector = sa.inspect(connection)
    if not inspector.has_table("alembic_version"):
        return []
    return [it for it in tables.metadata.sorted_tables if inspector.has_table(it.name)]


def _copy_rows(reading: sa.Connection, writing: sa.Connection) -> None:
    for table in _tables_in(reading):
        rows = reading.execute(table.select().execution_options(yield_per=5000))
        for batch in rows.mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in batch])
