"""Putting a backup in a store's place."""

import contextlib
import itertools
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from inuit.base.files import cause_of
from inuit.base.refusal import Damaged, Missing, Refusal, Unreadable, WrongCall
from inuit.base.text import common_start
from inuit.log import disk, scratch
from inuit.log.chain import Sealed
from inuit.log.reading import hash_in, read_lines
from inuit.log.sql import schema, tables
from inuit.log.sql.carrying import UNKNOWN, Carrier, Contents, Restored, carry_over
from inuit.log.sql.database import Database
from inuit.log.sql.upkeep import maintenance_of
from inuit.log.store import Store

_events = tables.events.c
_LINES = (
    sa.select(_events.line)
    .join(tables.streams)
    .where(tables.streams.c.id == sa.bindparam("id"))
    .order_by(_events.seq)
)
_LINE = _LINES.where(_events.seq == sa.bindparam("seq"))


class Restore:
    """A backup that has been checked, and the store that it would replace."""

    def __init__(self, copy: Store, target: Database, carrier: Carrier) -> None:
        self._copy, self._target, self.label = copy, target, target.label
        self._maintenance, self._carrier = maintenance_of(target), carrier
        with copy.database.connect() as connection:
            self.backup = Contents.of(connection, copy.database)
        self.flawed = copy.flawed()
        """The names of the backup's records that do not match their hashes."""
        self.present, self.is_damaged, self.is_new = UNKNOWN, False, True
        if not target.dialect.is_absent():
            self._read_target()
            with target.refusing():
                self._maintenance.require_unused()  # Better now than after the question.

    def cut_short(self) -> list[str]:
        """The ids of the store's streams that have events which the backup lacks."""
        with self._copy.database.connect() as connection:
            return [
                key
                for key, (seq, head) in self.present.heads.items()
                if hash_in(connection.scalar(_LINE, {"id": key, "seq": seq}) or "") != head
            ]

    def events_of(self, stream_id: str) -> tuple[list[Sealed], int]:
        """A stream in the store, without its texts, and how many of its events the backup has."""
        with self._target.connect() as now, self._copy.database.connect() as then:
            lines, kept = (
                list(connection.scalars(_LINES, {"id": stream_id})) for connection in (now, then)
            )
        events = read_lines([line.encode() for line in lines]).sound(self.label)
        return events, common_start(lines, kept)

    def carry_out(self) -> Restored:
        """Replace all of the store or nothing, and keep what it was."""
        stamp = time.strftime("before-restore-%Y%m%d-%H%M%S")
        places = (self._maintenance.place_for_copy(stamp + "+" * n) for n in itertools.count())
        kept = next(path for path in places if not path.exists())
        self._target.dialect.make_place()
        with self._target.refusing():
            return self._replace_damaged(kept) if self.is_damaged else self._overwrite(kept)

    def _overwrite(self, kept: Path) -> Restored:
        with self._maintenance.in_sole_use() as connection:
            now, exists = Contents.of(connection, self._target), bool(schema.tables_in(connection))
            if exists:
                with disk.writing_to(kept), disk.drafting(kept) as draft:
                    self._maintenance.copy(connection, draft)
            restored = carry_over(now, self._copy, kept if exists else None, self._carrier)
            self._maintenance.overwrite(connection, self._copy.database)
        return restored

    def _replace_damaged(self, kept: Path) -> Restored:
        restored = carry_over(self.present, self._copy, kept, self._carrier)
        self._maintenance.require_unused()
        self._maintenance.replace_damaged(self._copy.database, kept)
        return restored

    def _read_target(self) -> None:
        try:
            with self._target.connect() as connection:
                schema.require_own(self._target, connection)
                self.is_new = not schema.tables_in(connection)
                self.present = Contents.of(connection, self._target)
                is_whole = self.present.erased is not None and self._maintenance.is_sound(
                    connection
                )
        except Damaged:
            is_whole = False
        self.is_damaged, self.is_new = not is_whole, self.is_new and is_whole


@contextlib.contextmanager
def restoring(backup: Path, where: str | Path, carrier: Carrier) -> Iterator[Restore]:
    """Check a backup, and hold it ready. The backup itself is only read."""
    if not backup.is_file():
        raise Missing("no-file", path=str(backup))
    with contextlib.closing(Database(where)) as target, scratch.working_copy() as path:
        if Path(target.label).resolve() == backup.resolve():
            raise WrongCall("backup-is-the-store", path=str(backup))
        with contextlib.closing(_checked_copy(backup, path)) as copy:
            yield Restore(copy, target, carrier)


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
