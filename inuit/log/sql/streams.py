"""Finding and writing streams, each in a transaction of its own or all in one unit of work."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from urllib.parse import quote

import sqlalchemy as sa

from inuit.log.sql import tables
from inuit.log.sql.database import Transaction
from inuit.log.sql.opening import StoreDatabase
from inuit.log.sql.stream import Begin, SqlStream, was_erased

_streams, _origins = tables.streams.c, tables.origins.c
_NAME = sa.select(_streams.name).where(_streams.id == sa.bindparam("id"))
_DROP_ORIGINS = tables.origins.delete().where(
    sa.or_(_origins.id == sa.bindparam("id"), _origins.path == sa.bindparam("path"))
)
_NEW_ORIGIN = tables.origins.insert()
_ANY_ERASED = sa.select(sa.exists(tables.erased.select()))
_IS_HELD = sa.select(sa.exists().where(tables.personal.c.digest == sa.bindparam("digest")))
_MENTIONING = (
    sa.select(_streams.id)
    .join(tables.listings)
    .where(tables.listings.c.kind == sa.bindparam("kind"))
    .where(tables.listings.c.details.like(sa.bindparam("pattern")))
)


class SqlStreams:
    """Keeps the promises of `Streams`. `begin` decides which transaction each statement is in."""

    def __init__(self, database: StoreDatabase, begin: Begin) -> None:
        self.database, self._begin = database, begin

    def stream(self, name: str) -> SqlStream:
        """The stream of that name, which need not exist yet."""
        return SqlStream(self.database, self._begin, name)

    def name_of(self, stream_id: str) -> str | None:
        """The name of the stream with that id, if there is one."""
        with self._begin() as run:
            name: str | None = run.value(_NAME, stream_id)
        return name

    def erased_among(self, digests: Sequence[str]) -> set[str]:
        """Those of the digests whose values were erased here."""
        with self._begin() as run:
            return {digest for digest in digests if was_erased(run, digest)}

    def held_among(self, digests: Collection[str]) -> set[str]:
        """Those of the digests whose values some stream holds."""
        with self._begin() as run:
            return _held_among(run, digests)

    def has_erasures(self) -> bool:
        """Whether anything was ever erased here."""
        with self._begin() as run:
            return bool(run.value(_ANY_ERASED))

    def keep_out(self, digests: Collection[str]) -> None:
        """Count these values as erased, as far as no stream holds them."""
        with self._begin() as run:
            held = _held_among(run, digests)
            absent = [(it,) for it in digests if it not in held]
            run.each(self.database.insert_new(tables.erased), absent)

    def mentioning(self, kind: str, stream_id: str) -> list[str]:
        """The ids of the streams of some kind whose listing refers to that stream."""
        with self._begin() as run:
            return [row[0] for row in run.rows(_MENTIONING, kind, f"%{stream_id}%")]

    def set_origin(self, stream_id: str, path: Path) -> None:
        """Note the one file of which a stream is a copy."""
        row = [(stream_id, quote(os.fsencode(path)))]
        with self._begin() as run:
            run.each(_DROP_ORIGINS, row)
            run.each(_NEW_ORIGIN, row)

    def forget_origin(self, path: Path) -> None:
        """Let a file be the origin of no stream."""
        with self._begin() as run:
            run.each(_DROP_ORIGINS, [("", quote(os.fsencode(path)))])


def _held_among(run: Transaction, digests: Collection[str]) -> set[str]:
    return {digest for digest in digests if run.value(_IS_HELD, digest)}
