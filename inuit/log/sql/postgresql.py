"""What is special about PostgreSQL, whose addresses are read as psql reads them."""

import contextlib
import logging
import os
import re
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from inuit.base.refusal import WrongCall
from inuit.log.file import PATIENCE

_UPGRADE_LOCK = int.from_bytes(b"inuit")

# After a failure the driver logs its own tidying up, which Python would print beside our refusal.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Postgresql:
    """One database on a server."""

    paramstyle = "format"
    shared = writes_in_with = True
    begin_writing: str | None = None
    hold_erasures = "LOCK TABLE erased IN SHARE MODE"
    begin_erasing = "LOCK TABLE erased IN EXCLUSIVE MODE"
    # An INSERT takes that lock before it draws a position. A replica sees no writer's locks.
    is_writing: sa.TextClause | None = sa.text(
        """SELECT pg_is_in_recovery() OR EXISTS (
            SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = database
            WHERE datname = current_database() AND relation = CAST('changes' AS regclass)
            AND mode = 'RowExclusiveLock')"""
    )

    def __init__(self, where: str) -> None:
        settings: dict[str, Any] = settings_of(where)
        self.label, self.pooled = label_of(settings), False
        defaults = {"connect_timeout": 10, "client_encoding": "utf8"}
        # Connections are kept rather than made for a rush, as each costs the server a process.
        self.engine = sa.create_engine(
            "postgresql+psycopg://",
            connect_args=defaults | settings,
            # The feed and every retry need each statement to see what has been committed since.
            isolation_level="READ COMMITTED",
            pool_pre_ping=True,
            pool_timeout=PATIENCE,
            pool_size=10,
            max_overflow=0,
        )
        sa.event.listen(self.engine, "connect", self._look_for_pooler)

    def _look_for_pooler(self, connection: Any, _: object) -> None:
        """Behind a pooler, prepare no statements, as each transaction may get another server."""
        (server,) = connection.execute("SELECT pg_backend_pid()").fetchone()
        connection.rollback()
        if server != connection.info.backend_pid:
            self.pooled, connection.prepare_threshold = True, None

    def is_absent(self) -> bool:
        """Only the server can tell."""
        return False

    def make_place(self) -> None:
        """Nothing is needed: the database itself is its owner's to create."""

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

    def is_other_file(self, error: BaseException) -> bool:
        """A server has no such files."""
        return False

    def is_damage(self, error: BaseException) -> bool:
        """Whether it is `data_corrupted` or `index_corrupted`."""
        return getattr(error, "sqlstate", None) in ("XX001", "XX002")

    def is_unwritable(self, error: BaseException) -> bool:
        """Whether it is `disk_full`."""
        return getattr(error, "sqlstate", None) == "53100"

    def is_passing(self, error: BaseException) -> bool:
        """Whether it is about the connection, a deadlock, room, a lock or a shutdown."""
        if state := getattr(error, "sqlstate", None):
            return state[:2] in ("08", "40", "53", "55", "57")
        # An error while connecting has no code, so only its words tell of a wrong password.
        return not re.search("authentication|password|does not exist|pg_hba", str(error))


def settings_of(where: str) -> dict[str, str]:
    """The connection settings in a URL or a string of `key=value`.

    A refusal never repeats the address, which may hold a password.
    """
    try:
        from psycopg import Error
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise WrongCall("no-postgres-driver") from None
    if os.path.isfile(where):  # noqa: PTH113 (this never raises)
        raise WrongCall("file-named-like-address")
    address = re.sub(r"^postgresql\+psycopg:", "postgresql:", where.strip())
    try:
        settings = conninfo_to_dict(address)
    except (Error, ValueError):
        settings = {}
    is_garbled = "@" in str(settings.get("host")).lstrip("@") or "@" in str(settings.get("dbname"))
    if "://" in address and (not settings or is_garbled or address.count("host=") > 1):
        settings = _as_sqlalchemy_reads(address) or settings
    # In "host=db;password=x", as other drivers have it, psql takes all that for the host's name.
    run_on = any("=" in str(settings.get(key)) for key in ("host", "dbname", "user"))
    bad_port = not re.fullmatch("[0-9,]*", str(settings.get("port", "")))
    if run_on or bad_port or not (settings or address.endswith("://")):
        raise WrongCall("bad-store-url")
    return {key: str(value) for key, value in settings.items()}


def label_of(settings: dict[str, str]) -> str:
    """What to call the store in a message. It holds no password."""
    if "service" in settings and "host" not in settings:
        return f"service={settings['service']}"
    hosts, ports = (settings.get(key, "").split(",") for key in ("host", "port"))
    ports = ports if len(ports) == len(hosts) else ports[:1] * len(hosts)
    servers = ",".join(
        f"{host}:{port}" if port else host for host, port in zip(hosts, ports, strict=True)
    )
    user = f"{settings['user']}@" if "user" in settings else ""
    return f"postgresql://{user}{servers}/{settings.get('dbname', '')}"


def _as_sqlalchemy_reads(address: str) -> dict[str, str | int | None]:
    """SQLAlchemy also takes a password with a bare / or %, and `host=` once for each server."""
    try:
        url = sa.make_url(address)
        dialect = url.set(drivername="postgresql+psycopg").get_dialect()()
        settings = dict(dialect.create_connect_args(url)[1])
    except (sa.exc.ArgumentError, ValueError):
        return {}
    return settings if url.drivername in ("postgres", "postgresql") else {}
