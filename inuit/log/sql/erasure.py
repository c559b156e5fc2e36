"""Finding a store's personal values, and clearing away the bytes of those that were erased."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from inuit.base.refusal import Damaged, Unavailable, notice
from inuit.log.sql import tables
from inuit.log.sql.opening import StoreDatabase
from inuit.log.sql.streams import SqlStreams
from inuit.log.sql.upkeep import Upkeep, maintenance_of

_personal, _streams = tables.personal.c, tables.streams.c
_TEXTS = (
    sa.select(_streams.name, _streams.id)
    .add_columns(_personal.seq, _personal.key, _personal.digest, _personal.text)
    .outerjoin_from(tables.streams, tables.personal)
    .order_by(_streams.key, _personal.seq, _personal.key)
)


class Erasure:
    """An erasure first deletes rows, and then scrubs their old bytes from the disk.

    The store notes that a scrub is due, so that one which was interrupted can be done later.
    """

    def __init__(self, database: StoreDatabase) -> None:
        self._database = database

    def texts(self) -> Iterator[tuple[Any, ...]]:
        """A row for each personal value: its stream's name and id, and its seq, key, digest, text.

        A stream without any has one row, in which the last four are None.
        """
        with self._database.connect() as connection:
            yield from map(tuple, connection.execute(_TEXTS.execution_options(yield_per=5000)))

    @contextlib.contextmanager
    def begin(self) -> Iterator[SqlStreams]:
        """A unit of work during which nobody else can store a personal value."""
        with self._database.transaction() as run:
            run.command(self._database.dialect.begin_writing)
            run.command(self._database.dialect.begin_erasing)
            yield SqlStreams(self._database, run.savepoint)

    def unfinished(self) -> set[str]:
        """The digests of erased values whose old bytes may still be on the disk."""
        with self._database.connect() as connection:
            return set(connection.scalars(sa.select(tables.unscrubbed)))

    def scrub(self) -> list[Path]:
        """Rewrite what held erased values. Returns the backups that still hold any."""
        if not (digests := self.unfinished()):
            return []
        done = tables.unscrubbed.delete().where(tables.unscrubbed.c.digest == sa.bindparam("done"))
        try:
            with self._database.connect() as connection:
                obstacle = maintenance_of(self._database).scrub(connection)
            if obstacle is None:
                with self._database.connect() as connection:
                    connection.execute(done, [{"done": digest} for digest in digests])
        except Damaged:
            raise
        except Unavailable as refusal:
            obstacle = notice("store-said", why=refusal.values["why"])
        if obstacle:
            raise Unavailable("erasure-unfinished", problem=obstacle)
        return Upkeep(self._database).backups_holding(digests)
