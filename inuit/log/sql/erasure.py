"""Erasing personal values from a store, and then the bytes that held them."""

import contextlib
import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from inuit.base.refusal import Damaged, Unavailable, notice
from inuit.log.chain import new_id
from inuit.log.sql import tables
from inuit.log.sql.database import Transaction
from inuit.log.sql.opening import StoreDatabase
from inuit.log.sql.streams import SqlStreams
from inuit.log.sql.upkeep import FORGET_BACKUP, Upkeep, maintenance_of
from inuit.log.streams import ERASED_NAME, free_name

_personal, _streams = tables.personal.c, tables.streams.c
_TEXTS = (
    sa.select(_streams.name, _streams.id)
    .add_columns(_personal.seq, _personal.key, _personal.digest, _personal.text)
    .outerjoin_from(tables.streams, tables.personal)
    .order_by(_streams.key, _personal.seq, _personal.key)
)
_DELETE = tables.personal.delete().where(_personal.digest == sa.bindparam("digest"))
_RENAME = (
    tables.streams.update()
    .values(name=sa.bindparam("new"))
    .where(_streams.name == sa.bindparam("old"))
)


class Eraser:
    """The steps of one erasure, which are committed together."""

    def __init__(self, database: StoreDatabase, run: Transaction) -> None:
        self._database, self._run = database, run
        self.streams = SqlStreams(database, run.savepoint)

    def erase(self, digests: Collection[str]) -> None:
        """Forget these personal values for good, in every stream."""
        self._run.each(_DELETE, [(digest,) for digest in digests])
        self.streams.keep_out(digests)
        self._note_unscrubbed(digests)

    def rename(self, name: str, wanted: str = ERASED_NAME) -> str:
        """Give a stream a name that says nothing, numbered if it is taken, and return that."""
        self._run.each(_RENAME, [(new := free_name(self.streams, wanted), name)])
        self._note_unscrubbed([new_id()])
        return new

    def forget_path(self, path: Path) -> None:
        """Forget that a file was handed in, or that a backup was made there."""
        self.streams.forget_origin(path)
        self._run.each(FORGET_BACKUP, [(os.fspath(path),)])
        self._note_unscrubbed([new_id()])

    def _note_unscrubbed(self, digests: Collection[str]) -> None:
        self._run.each(
            self._database.insert_new(tables.unscrubbed), [(digest,) for digest in digests]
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
    def begin(self) -> Iterator[Eraser]:
        """Begin deleting rows. Until that ends, nobody else can store a personal value."""
        with self._database.transaction() as run:
            run.command(self._database.dialect.begin_erasing)
            yield Eraser(self._database, run)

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
