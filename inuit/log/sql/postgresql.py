"""What is special about PostgreSQL."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from inuit.log.file import PATIENCE
from inuit.log.sql.database import WAIT_FOR_READERS
from inuit.refusal import Notice, WrongCall, notice

_UPGRADE_LOCK = int.from_bytes(b"inuit")
_HAVE_HELD_NAMES = ("personal", "streams", "origins", "backups", "pg_statistic")
_FILE_OF = sa.text("SELECT pg_relation_filenode(CAST(:table AS regclass))")
_OLDER_READERS = sa.text(
    """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL
    AND age(backend_xmin) >= age(CAST(:now AS xid))"""
)


class Postgresql:
    """One database on a server."""

    paramstyle = "format"
    begin_writing: str | None = None
    hold_erasures = "LOCK TABLE erased IN SHARE MODE"
    begin_erasing = "LOCK TABLE erased IN EXCLUSIVE MODE"

    def __init__(self, url: sa.URL) -> None:
        self.label = url.set(query={}).render_as_string(hide_password=True)
        arguments = {"connect_timeout": 10, "client_encoding": "utf8"} | dict(url.query)
        try:
            # Connections are kept rather than made for a rush, as each costs the server a process.
            self.engine = sa.create_engine(
                url,
                connect_args=arguments,
                pool_pre_ping=True,
                pool_timeout=PATIENCE,
                pool_size=10,
                max_overflow=0,
            )
        except ImportError:
            raise WrongCall("no-postgres-driver") from None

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
