"""The store in SQLite or PostgreSQL: many named streams in one database."""

import contextlib
import os
from collections.abc import Callable, Collection, Iterator, MutableMapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes

import sqlalchemy as sa

from inuit.log.reading import hash_in
from inuit.log.sql import listings, tables
from inuit.log.sql.erasure import Erasure
from inuit.log.sql.links import LinkTable
from inuit.log.sql.opening import StoreDatabase
from inuit.log.sql.streams import VERSIONS, SqlStreams
from inuit.log.sql.upkeep import Upkeep
from inuit.log.streams import Filter, Listed, StreamHead, StreamVersion

_PAGE = 500
_streams, _events, _listings = tables.streams.c, tables.events.c, tables.listings.c
_IDS: sa.BindParameter[Any] = sa.bindparam("ids", expanding=True)
_ITS_EVENTS = _events.stream == _streams.key
_BY_IDS = VERSIONS.where(_streams.id.in_(_IDS))
_LAST_LINE = sa.select(_events.line).where(_ITS_EVENTS).order_by(_events.seq.desc()).limit(1)
_HEADS = _BY_IDS.add_columns(_LAST_LINE.scalar_subquery(), _listings.state).join_from(
    tables.streams, tables.listings
)
_FIRST_LINES = sa.select(_streams.name, _events.line).where(
    _ITS_EVENTS, _events.seq == 1, _streams.id.in_(_IDS)
)
_ORIGINS = sa.select(tables.origins).where(tables.origins.c.id.in_(_IDS))
_SECRET = sa.select(tables.secrets.c.secret).where(
    tables.secrets.c.commitment == sa.bindparam("commitment")
)


class TextTable(MutableMapping[str, str]):
    """Each read and each write is one statement, so two writers leave one's text whole."""

    def __init__(self, database: StoreDatabase, table: sa.Table) -> None:
        self._database, self._table = database, table

    def __getitem__(self, key: str) -> str:
        with self._database.connect() as connection:
            text = connection.scalar(sa.select(self._table.c.text).where(self._table.c.key == key))
        if text is None:
            raise KeyError(key)
        return str(text)

    def __setitem__(self, key: str, text: str) -> None:
        self._database.make()
        insert = self._database.dialect.insert(self._table).values(key=key, text=text)
        with self._database.connect() as connection:
            connection.execute(
                insert.on_conflict_do_update(index_elements=["key"], set_={"text": text})
            )

    def __delitem__(self, key: str) -> None:
        with self._database.connect() as connection:
            if not connection.execute(
                self._table.delete().where(self._table.c.key == key)
            ).rowcount:
                raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        with self._database.connect() as connection:
            return iter(list(connection.scalars(sa.select(self._table.c.key))))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Store(SqlStreams):
    """Keeps the promises of `StreamStore`. Opening a store upgrades it."""

    def __init__(self, where: str | Path, on_made: Callable[[str], object] | None = None) -> None:
        """A store that is not there yet is made at once.

        With `on_made`, it reads as empty until the first write makes it, and then says so.
        """
        database = StoreDatabase(where, on_made)
        if on_made is None:
            database.make()
        super().__init__(database, database.transaction)
        self.label, self.links, self.upkeep = database.label, LinkTable(database), Upkeep(database)
        self.erasure, self.rulesets = Erasure(database), TextTable(database, tables.rulesets)

    @contextlib.contextmanager
    def unit_of_work(self) -> Iterator[SqlStreams]:
        """Writes that share one commit. An append that loses a race spoils none of the others."""
        self.database.make()
        with self.database.transaction() as transaction:
            transaction.command(self.database.dialect.begin_writing)
            yield SqlStreams(self.database, transaction.savepoint)

    def names(self) -> Iterator[str]:
        """The name of every stream, oldest first, read a page at a time."""
        last = 0
        while True:
            page = sa.select(_streams.key, _streams.name).where(_streams.key > last)
            with self.database.connect() as connection:
                rows = connection.execute(page.order_by(_streams.key).limit(_PAGE)).all()
            if not rows:
                return
            yield from (row.name for row in rows)
            last = rows[-1].key

    def is_empty(self) -> bool:
        """Whether it has no stream, or is not even made yet."""
        return next(self.names(), None) is None

    def versions(self, ids: Collection[str]) -> dict[str, StreamVersion]:
        """The versions of the streams with these ids."""
        return {row[0]: StreamVersion(*row) for row in self._for_ids(_BY_IDS, ids)}

    def heads(self, ids: Collection[str]) -> dict[str, StreamHead]:
        """The heads of the streams with these ids."""
        return {
            version[0]: StreamHead(StreamVersion(*version), hash_in(line) or "", state)
            for *version, line, state in self._for_ids(_HEADS, ids)
        }

    def first_hashes(self, ids: Collection[str]) -> dict[str, str | None]:
        """The first hash of each stream with one of these ids, by its name."""
        return {name: hash_in(line) for name, line in self._for_ids(_FIRST_LINES, ids)}

    def origins(self, ids: Collection[str] | None = None) -> dict[str, Path]:
        """The origin of each of these streams, or of all, that has one."""
        if ids is None:
            with self.database.connect() as connection:
                ids = list(connection.scalars(sa.select(tables.origins.c.id)))
        rows = self._for_ids(_ORIGINS, ids)
        return {row.id: Path(os.fsdecode(unquote_to_bytes(row.path))) for row in rows}

    def listed(self, wanted: Filter, limit: int | None = None, offset: int = 0) -> list[Listed]:
        """The streams that pass a filter, newest first."""
        return listings.listed(self.database, wanted, limit, offset)

    def keep_secret(self, commitment: str, secret: str) -> None:
        """Keep a secret under its commitment."""
        self.database.make()
        statement = self.database.insert_new(tables.secrets)
        with self.database.connect() as connection:
            connection.execute(statement, {"commitment": commitment, "secret": secret})

    def secret(self, commitment: str) -> str | None:
        """The secret for a commitment, if this store has it."""
        with self._begin() as run:
            secret: str | None = run.value(_SECRET, commitment)
        return secret

    def flawed(self) -> list[str]:
        """The names of the streams that do not match their hashes."""
        return [name for name in self.names() if self.stream(name).read().flaws]

    def close(self) -> None:
        """Close every connection."""
        self.database.close()

    def _for_ids(self, query: sa.Executable, ids: Collection[str]) -> list[Any]:
        wanted, rows = list(ids), list[Any]()
        for start in range(0, len(wanted), _PAGE):
            with self.database.connect() as connection:
                rows += connection.execute(query, {"ids": wanted[start : start + _PAGE]})
        return rows
