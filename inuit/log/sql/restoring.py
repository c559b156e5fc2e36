"""Putting a backup in a store's place."""

import contextlib
import itertools
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from inuit.log import disk, scratch
from inuit.log.sql import schema, tables
from inuit.log.sql.database import Database
from inuit.log.sql.maintenance import maintenance_of
from inuit.log.store import Store
from inuit.log.streams import ERASED_NAME, Returning
from inuit.refusal import Damaged, Missing, Refusal, Unreadable, WrongCall
from inuit.text import cause_of

_streams, _links = tables.streams.c, tables.links.c
_NAMES = sa.select(_streams.id, _streams.name)
_LENGTHS = sa.select(_streams.id, sa.func.count()).join(tables.events).group_by(_streams.id)
_REVOKED = sa.select(_links.digest).where(_links.revoked)


class Contents(NamedTuple):
    """What a restore must know of a store, as far as it can be read. Streams go by their ids."""

    names: dict[str, str]
    lengths: dict[str, int]
    held: set[str] | None
    """The digests of its personal values."""
    erased: set[str] | None
    revoked: set[str] | None
    backups: set[str]

    @classmethod
    def of(cls, connection: sa.Connection, database: Database) -> "Contents":
        """Read a store of any revision. One damaged table does not hide the others."""

        def rows(query: sa.Executable, table: sa.Table) -> list[Any] | None:
            with contextlib.suppress(Damaged), database.refusing():
                known = table in schema.tables_in(connection)
                return list(connection.execute(query)) if known else []
            return None

        def values(query: sa.Executable, table: sa.Table) -> set[str] | None:
            return None if (found := rows(query, table)) is None else {row[0] for row in found}

        return cls(
            dict(rows(_NAMES, tables.streams) or ()),
            dict(rows(_LENGTHS, tables.events) or ()),
            values(sa.select(tables.personal.c.digest), tables.personal),
            values(tables.erased.select(), tables.erased),
            values(_REVOKED, tables.links),
            values(tables.backups.select(), tables.backups) or set(),
        )


Follow: TypeAlias = Callable[[Store, Contents], Returning]


class Restored(NamedTuple):
    """What a restore did."""

    kept: Path | None
    """Where the store is that was replaced, if there was one."""
    erased_again: int
    knew_all: bool
    """False if the store was too damaged, or too new, to tell what had been erased or revoked."""
    may_name_erased: bool


class Restore:
    """A backup that has been checked, and the store that it would replace."""

    def __init__(self, copy: Store, target: Database, follow: Follow) -> None:
        self._copy, self._target, self.label = copy, target, target.label
        self._maintenance, self._follow = maintenance_of(target), follow
        with copy.database.connect() as connection:
            self.backup = Contents.of(connection, copy.database)
        self.flawed = copy.flawed()
        """The names of the backup's records that do not match their hashes."""
        self.present, self.is_damaged = self._read_target()
        with target.refusing():
            self._maintenance.require_unused()  # Better now than after the question.

    def carry_out(self) -> Restored:
        """Replace all of the store or nothing, and keep what it was."""
        stamp = time.strftime("before-restore-%Y%m%d-%H%M%S")
        places = (self._maintenance.place_for_copy(stamp + "+" * n) for n in itertools.count())
        kept = next(it for it in places if not it.exists())
        with self._target.refusing():
            return self._replace_damaged(kept) if self.is_damaged else self._overwrite(kept)

    def _overwrite(self, kept: Path) -> Restored:
        with self._maintenance.in_sole_use() as connection:
            now, exists = Contents.of(connection, self._target), bool(schema.tables_in(connection))
            if exists:
                with disk.writing_to(kept), disk.drafting(kept) as draft:
                    self._maintenance.copy(connection, draft)
            restored = self._carry_over(now, kept if exists else None)
            self._maintenance.overwrite(connection, self._copy.database)
        return restored

    def _replace_damaged(self, kept: Path) -> Restored:
        restored = self._carry_over(self.present, kept)
        self._maintenance.require_unused()
        self._maintenance.replace_damaged(self._copy.database, kept)
        return restored

    def _read_target(self) -> tuple[Contents, bool]:
        contents = Contents({}, {}, None, None, None, set())
        try:
            with self._target.connect() as connection:
                schema.require_own(self._target, connection)
                contents = Contents.of(connection, self._target)
                whole = contents.erased is not None and self._maintenance.is_sound(connection)
        except Damaged:
            whole = False
        return contents, not whole

    def _carry_over(self, now: Contents, kept: Path | None) -> Restored:
        """Make in the copy the erasures and revocations that came after the backup."""
        returning = self._follow(self._copy, now)
        again = returning.digests | self._copy.held_among(now.erased or ())
        with self._copy.erasure.begin() as eraser:
            eraser.erase(again)
            eraser.streams.keep_out(now.erased or ())
            for stream_id, name in self.backup.names.items():
                later = now.names.get(stream_id, name)
                if later != name and later.startswith(ERASED_NAME):
                    eraser.rename(name, later)
            for name in sorted(returning.stream_names):
                eraser.rename(name)
        with self._copy.database.connect() as connection:
            connection.execute(tables.origins.delete())
            connection.execute(tables.backups.delete())
            for digest in now.revoked or ():
                revoked = tables.links.update().where(_links.digest == digest)
                connection.execute(revoked.values(revoked=True))
            for path in now.backups | ({str(kept.resolve())} if kept else set()):
                connection.execute(tables.backups.insert(), {"path": path})
        self._copy.erasure.scrub()
        is_related = not now.names.keys().isdisjoint(self.backup.names)
        knew_all = is_related and None not in (now.erased, now.revoked)
        return Restored(kept, len(again), knew_all, returning.may_be_more)


@contextlib.contextmanager
def restoring(backup: Path, where: str | Path, follow: Follow) -> Iterator[Restore]:
    """Check a backup, and hold it ready. The backup itself is only read."""
    if not backup.is_file():
        raise Missing("no-file", path=str(backup))
    with contextlib.closing(Database(where)) as target, scratch.working_copy() as path:
        if Path(target.label).resolve() == backup.resolve():
            raise WrongCall("backup-is-the-store", path=str(backup))
        with contextlib.closing(_checked_copy(backup, path)) as copy:
            yield Restore(copy, target, follow)


def _checked_copy(backup: Path, path: Path) -> Store:
    """A copy of today's revision, whose pages are whole."""
    try:
        for ending in ("", "-wal"):
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(f"{backup}{ending}", f"{path}{ending}")
        with contextlib.closing(Database(path)) as database, database.connect() as connection:
            if not schema.tables_in(connection):
                raise Unreadable("not-a-backup", path=str(backup))
            if not maintenance_of(database).is_sound(connection):
                raise Unreadable("backup-damaged", path=str(backup))
        return Store(path)
    except Refusal as refusal:
        if isinstance(refusal, Damaged) or refusal.code == "other-file":
            raise Unreadable("backup-damaged", path=str(backup)) from None
        refusal.values |= {"store": str(backup)} if "store" in refusal.values else {}
        raise
    except OSError as error:
        raise WrongCall("cannot-open", path=str(backup), why=cause_of(error)) from None
