"""Connections to SQLite and PostgreSQL, set up so that a commit is durable and writers queue."""

import contextlib
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa

from inuit.log import disk
from inuit.log.file import PATIENCE
from inuit.refusal import Unavailable, WrongCall


class Taken(Exception):
    """Another writer has inserted that row first."""


class Quick:
    """A transaction for the few statements of every read and append.

    They are written in SQLAlchemy and compiled once, but go straight to the driver with their
    values in order, because SQLAlchemy's own work on each would cost more than the database's.
    """

    def __init__(self, cursor: Any, compiled: Callable[[Any], str]) -> None:
        self._cursor, self._compiled = cursor, compiled

    def rows(self, statement: sa.Executable, *values: object) -> list[Any]:
        """The rows that a statement returns."""
        return list(self._cursor.execute(self._compiled(statement), values).fetchall())

    def value(self, statement: sa.Executable, *values: object) -> Any:
        """The first thing that a statement returns, or None."""
        rows = self.rows(statement, *values)
        return rows[0][0] if rows else None

    def each(self, statement: sa.Executable, rows: Sequence[Sequence[object]]) -> None:
        """Run a statement for each row of values."""
        self._cursor.executemany(self._compiled(statement), rows)

    def command(self, sql: str) -> None:
        """Run a statement that has neither values nor rows."""
        self._cursor.execute(sql)

    @contextlib.contextmanager
    def step(self) -> Iterator[Self]:
        """A part of the transaction that is taken back by itself if it fails."""
        self.command("SAVEPOINT step")
        try:
            yield self
        except Exception:
            self.command("ROLLBACK TO step")
            raise
        self.command("RELEASE step")


class Database:
    """One SQLite file or PostgreSQL database."""

    def __init__(self, where: str | Path) -> None:
        url = _url(where)
        self.path = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.label = str(self.path or url.set(query={}).render_as_string(hide_password=True))
        self.engine = _sqlite(url, self.path) if self.path else _postgresql(url)
        kind: Any = type(self.engine.dialect)
        dialect = kind(paramstyle="qmark" if self.path else "format")
        self._compiled = cache(lambda statement: str(statement.compile(dialect=dialect)))
        self._thread = threading.local()
        self._driver: Any = self.engine.dialect.dbapi

    @contextlib.contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        """A transaction, committed at the end. A failure of the database becomes a refusal."""
        try:
            with self.engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, sqlite3.Error) as error:
            raise self._failure(error) from None

    @contextlib.contextmanager
    def quick(self) -> Iterator[Quick]:
        """Like `connect`. A row that is there already raises `Taken`."""
        shared: Quick | None = getattr(self._thread, "shared", None)
        try:
            with shared.step() if shared else self._transaction() as run:
                yield run
        except self._driver.IntegrityError:
            raise Taken from None
        except (self._driver.Error, sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            raise self._failure(error) from None

    @contextlib.contextmanager
    def together(self) -> Iterator[None]:
        """Let this thread's quick transactions share one commit. Each still lands whole or not."""
        with self.quick() as run:
            if self.path:
                run.command("BEGIN IMMEDIATE")
            self._thread.shared = run
            try:
                yield
            finally:
                self._thread.shared = None

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[Quick]:
        with contextlib.closing(self.engine.raw_connection()) as connection:
            try:
                yield Quick(connection.cursor(), self._compiled)
                connection.commit()
            except (self._driver.OperationalError, Unavailable):
                connection.invalidate()
                raise

    def _failure(self, error: Exception) -> Unavailable:
        why = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        return Unavailable("store-failed", store=self.label, why=why)

    @contextlib.contextmanager
    def outside_transaction(self) -> Iterator[sa.Connection]:
        """A connection for statements such as VACUUM, which cannot run in a transaction."""
        with self.connect() as connection:
            if self.path is None:
                connection.connection.driver_connection.autocommit = True  # type: ignore[union-attr]
                connection.detach()
            yield connection

    def insert(self, table: sa.Table) -> Any:
        """An INSERT that knows ON CONFLICT, which both engines have but SQLAlchemy keeps apart."""
        if self.path:
            from sqlalchemy.dialects import sqlite

            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)

    def close(self) -> None:
        """Close every connection."""
        self.engine.dispose()


def _url(where: str | Path) -> sa.URL:
    if isinstance(where, Path) or "://" not in where:
        return sa.URL.create("sqlite", database=str(Path(where).expanduser()))
    try:
        url = sa.make_url(where)
    except (sa.exc.ArgumentError, ValueError):
        raise WrongCall("bad-store-url") from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername not in ("sqlite", "sqlite+pysqlite") or url.database in (
        None,
        "",
        ":memory:",
    ):
        raise WrongCall("bad-store-url")
    return url


def _sqlite(url: sa.URL, path: Path) -> sa.Engine:
    with disk.writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    # A writer takes the lock as it begins, where SQLite lets it wait, and not halfway through.
    arguments = {"timeout": PATIENCE, "isolation_level": "IMMEDIATE"}
    engine = sa.create_engine(url, connect_args=arguments, pool_timeout=PATIENCE)

    @sa.event.listens_for(engine, "connect")
    def _configure(connection: sqlite3.Connection, _: object) -> None:
        # In WAL mode anything less than FULL can lose the last commits when the power fails.
        for pragma in ("synchronous=FULL", "fullfsync=ON", "secure_delete=ON", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: sa.URL) -> sa.Engine:
    arguments = {"connect_timeout": 10, "client_encoding": "utf8"} | dict(url.query)
    try:
        # Connections are kept rather than made for a rush, as each costs the server a process.
        return sa.create_engine(
            url,
            connect_args=arguments,
            pool_pre_ping=True,
            pool_timeout=PATIENCE,
            pool_size=10,
            max_overflow=0,
        )
    except ImportError:
        raise WrongCall("no-postgres-driver") from None
