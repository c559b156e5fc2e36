"""Putting a backup in a store's place."""

import contextlib
import itertools
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from inuit.log import disk
from inuit.log.sql import tables
from inuit.log.sql.database import Database
from inuit.log.store import Store
from inuit.refusal import Damaged, Missing, Refusal, Unreadable, WrongCall
from inuit.text import cause_of

_events, _streams, _links = tables.events.c, tables.streams.c, tables.links.c
_LENGTHS = (
    sa.select(_streams.id, _streams.name, sa.func.count())
    .join(tables.events)
    .group_by(_streams.id, _streams.name)
)


class Contents(NamedTuple):
    """What a restore must know of a store. A newer decision outlives an older backup."""

    streams: dict[str, tuple[str, int]]
    """The name and the length of each, by its id."""
    erased: set[str]
    revoked: set[str]
    backups: set[str]

    @classmethod
    def of(cls, connection: sa.Connection) -> "Contents":
        """Those of the store on that connection, which may be from any release."""
        if not sa.inspect(connection).has_table("streams"):
            return cls({}, set(), set(), set())
        has_links = sa.inspect(connection).has_table("links")
        return cls(
            {key: (name, length) for key, name, length in connection.execute(_LENGTHS)},
            set(connection.scalars(sa.select(tables.erased))),
            set(
                connection.scalars(sa.select(_links.digest).where(_links.revoked))
                if has_links
                else ()
            ),
            set(connection.scalars(sa.select(tables.backups))),
        )


class Restored(NamedTuple):
    """What a restore did."""

    kept: Path | None
    """Where the store is that was replaced, if there was one."""
    erased_again: int
    was_damaged: bool


class Restore:
    """A backup that has been checked, and the store that it would replace."""

    def __init__(self, copy: Store, target: Database) -> None:
        self._copy, self._target, self.label = copy, target, target.label
        with copy.database.connect() as connection:
            self.backup = Contents.of(connection)
        self.present = self._read_target()
        """None if the store is too damaged to read."""
        self._require_unused()  # Better now than after the question.

    def carry_out(self) -> Restored:
        """Replace all of the store or nothing, having first kept a copy of it."""
        dialect, present = self._target.dialect, self._read_target()
        stamp = time.strftime("before-restore-%Y%m%d-%H%M%S")
        places = (dialect.place_for_copy(stamp + "+" * tries) for tries in itertools.count())
        kept = next(it for it in places if not it.exists())
        if present is None:
            self._require_unused()
            dialect.set_aside(kept)
        with self._target.refusing(), dialect.in_sole_use() as connection:
            now = Contents.of(connection)
            if now.streams:
                with disk.writing_to(kept), disk.drafting(kept) as draft:
                    dialect.copy(connection, draft)
            erased = self._carry_over(now, kept if now.streams or present is None else None)
            dialect.overwrite(connection, self._copy.database)
        return Restored(kept if kept.exists() else None, erased, present is None)

    def _require_unused(self) -> None:
        with self._target.refusing():
            self._target.dialect.require_unused()

    def _read_target(self) -> Contents | None:
        try:
            with self._target.connect() as connection:
                self._target.dialect.require_own(connection)
                return (
                    Contents.of(connection) if self._target.dialect.is_sound(connection) else None
                )
        except Damaged:
            return None

    def _carry_over(self, now: Contents, kept: Path | None) -> int:
        """Make in the copy the erasures and revocations that came after the backup."""
        again = {row[4] for row in self._copy.erasure.texts()} & now.erased
        with self._copy.erasure.begin() as eraser:
            eraser.erase(again)
            eraser.streams.keep_out(now.erased)
            # Only an erasure ever renames a stream.
            for key, (name, _) in self.backup.streams.items():
                if (new := now.streams.get(key, (name,))[0]) != name and new.startswith("erased"):
                    eraser.rename(name, new)
        with self._copy.database.connect() as connection:
            connection.execute(tables.origins.delete())
            connection.execute(tables.backups.delete())
            for digest in now.revoked:
                revoked = tables.links.update().where(_links.digest == digest)
                connection.execute(revoked.values(revoked=True))
            for path in now.backups | ({str(kept.resolve())} if kept else set()):
                connection.execute(tables.backups.insert(), {"path": path})
        self._copy.erasure.scrub()
        return len(again)


@contextlib.contextmanager
def restoring(backup: Path, where: str | Path) -> Iterator[Restore]:
    """Check a backup, and hold it ready. The backup itself is only read."""
    if not backup.is_file():
        raise Missing("no-file", path=str(backup))
    with (
        contextlib.closing(Database(where)) as target,
        tempfile.TemporaryDirectory(prefix="inuit-restore-") as folder,
    ):
        if Path(target.label).resolve() == backup.resolve():
            raise WrongCall("backup-is-the-store", path=str(backup))
        with contextlib.closing(_checked_copy(backup, Path(folder, "copy.db"))) as copy:
            yield Restore(copy, target)


def _checked_copy(backup: Path, path: Path) -> Store:
    """A copy of today's revision, whose pages and whose every chain are whole."""
    copy = None
    try:
        for ending in ("", "-wal"):
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(f"{backup}{ending}", f"{path}{ending}")
        with contextlib.closing(Database(path)) as database, database.connect() as connection:
            if not sa.inspect(connection).has_table("events"):
                raise Unreadable("not-a-backup", path=str(backup))
            if not database.dialect.is_sound(connection):
                raise Unreadable("backup-damaged", path=str(backup))
        copy = Store(path)
        if broken := [name for name in copy.names() if copy.stream(name).read().flaws]:
            raise Unreadable("backup-has-faults", path=str(backup), items=broken[:10])
    except Refusal as refusal:
        if copy:
            copy.close()
        if isinstance(refusal, Damaged):
            raise Unreadable("backup-damaged", path=str(backup)) from None
        refusal.values |= {"store": str(backup)} if "store" in refusal.values else {}
        raise
    except OSError as error:
        raise WrongCall("cannot-open", path=str(backup), why=cause_of(error)) from None
    return copy
