"""Opening a store's database. Reading never makes one, and needs no room on its disk.

A store that is missing or cannot be written is replaced by a read-only database in memory. So every
reader works unchanged, and a write that was forgotten fails loudly.
"""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from inuit.base.refusal import Unwritable
from inuit.log.sql import schema
from inuit.log.sql.database import Database
from inuit.log.sql.sqlite import InMemory, Sqlite
from inuit.log.sql.tables import REVISION

_SECONDS_BETWEEN_TRIES = 1
"""A copy goes stale once others can write to the store again."""


class StoreDatabase(Database):
    """A store's database, or a read-only stand-in for it in memory.

    The stand-in is empty if there is no store yet, and a copy if the store cannot be opened where
    it lies. A writer who does not call `make` first is refused by it, so no write is ever lost.
    """

    def __init__(
        self,
        where: str | Path,
        on_made: Callable[[str], object] | None = None,
        prepare: Callable[[Database], None] = schema.prepare,
    ) -> None:
        """`on_made` hears the label of a new store. `prepare` brings a schema up to date."""
        self._real, self._on_made, self._prepare = Database(where), on_made, prepare
        self.use(self._real.dialect)
        self._stand_in: InMemory | None = None
        self._unwritable: Unwritable | None = None
        self.is_made, self._next_try = False, time.monotonic() + _SECONDS_BETWEEN_TRIES
        try:
            self.look_again()
        except BaseException:
            self.close()
            raise

    def look_again(self) -> None:
        """Turn to the real store if there is one by now, and it can be opened."""
        if self._unwritable and time.monotonic() > self._next_try:
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
            with contextlib.suppress(Unwritable):
                self._use_real()
        if self.is_made:
            return
        try:
            if schema.holds_a_store(self._real):
                self._use_real()
            elif not self._stand_in:
                self._use_stand_in(InMemory(self.label))
        except Unwritable as refusal:
            real = self._real.dialect
            if not (isinstance(real, Sqlite) and (copy := InMemory.copy_of(real.path))):
                raise
            self._use_stand_in(copy)
            self.is_made, self._unwritable = True, refusal

    def make(self) -> None:
        """Get ready for a write: make the store, or try again to open it where it lies."""
        self.look_again()
        if self._unwritable:
            self._use_real()
        elif not self.is_made:
            schema.migrate(self._real, REVISION)
            self._use_real()
            if self._on_made:
                self._on_made(self.label)

    def translated(self, error: Exception) -> Exception:
        """A write to the copy fails for the reason that the store could not be opened."""
        refusal = super().translated(error)
        if self._unwritable and isinstance(refusal, Unwritable):
            return Unwritable.of(self._unwritable.notice)
        return refusal

    def close(self) -> None:
        """Close every connection."""
        self._real.close()
        if self._stand_in:
            self._stand_in.close()

    def _use_real(self) -> None:
        self._prepare(self._real)
        self.use(self._real.dialect)
        self.is_made, self._unwritable = True, None

    def _use_stand_in(self, stand_in: InMemory) -> None:
        self._stand_in = stand_in
        self.use(stand_in)
        self._prepare(self)
        stand_in.seal()
