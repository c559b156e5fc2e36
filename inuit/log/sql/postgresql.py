"""What is special about PostgreSQL."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from inuit.log.file import PATIENCE
from inuit.refusal import WrongCall

_UPGRADE_LOCK = int.from_bytes(b"inuit")


class Postgresql:
    """One database on a server."""

    paramstyle = "format"
    begin_writing: str | None = None
    hold_erasures: str | None = "LOCK TABLE erased IN SHARE MODE"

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

    def upgrade_backups(self) -> list[Path]:
        """None are made."""
        return []

    def scrub(self, connection: sa.Connection) -> bool:
        """Rewrite the tables that hold personal text. VACUUM cannot run in a transaction."""
        connection.connection.driver_connection.autocommit = True  # type: ignore[union-attr]
        connection.detach()
        connection.exec_driver_sql("VACUUM (FULL, ANALYZE) personal, streams, origins")
        return True
