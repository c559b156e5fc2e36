"""Games and tournaments that were read lately. The store alone decides whether one is current."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar

from inuit.game.game import Game
from inuit.log.marks import Mark, mark_of
from inuit.log.store import Store
from inuit.refusal import Missing, WrongCall
from inuit.text import UNPRINTABLE
from inuit.tournament.tournament import Tournament, is_tournament

Kept = TypeVar("Kept", Game, Tournament)
_ROOM = 400


class Shelf:
    """Saves reading a record again while its mark is unchanged."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.on_write: Callable[[], object] = lambda: None
        self._kept: OrderedDict[str, tuple[Mark, Game | Tournament]] = OrderedDict()
        self._lock = threading.Lock()

    def mark(self, ref: str) -> Mark | None:
        """The mark of the record with that id or name. It is never taken for a path."""
        return None if UNPRINTABLE.search(ref) else mark_of(self.store, ref)

    def require(self, ref: str) -> Mark:
        """The mark of a record that must exist."""
        if (mark := self.mark(ref)) is None:
            raise Missing("not-served", name=ref)
        return mark

    def read(self, mark: Mark) -> Game | Tournament:
        """The record as it was at that mark, or later."""
        kept = self._kept.get(mark.id)
        if kept and kept[0].erasures == mark.erasures and kept[0].length >= mark.length:
            return kept[1]
        reading = self.store.stream(mark.name).read()
        if is_tournament(reading.events):
            return self._keep(mark, Tournament.of(reading, mark.id))
        return self._keep(mark, Game.of(reading, mark.id))

    def game(self, mark: Mark) -> Game:
        """The game at a mark."""
        if not isinstance(found := self.read(mark), Game):
            raise WrongCall("is-a-tournament")
        return found

    def tournament(self, mark: Mark) -> Tournament:
        """The tournament at a mark."""
        if not isinstance(found := self.read(mark), Tournament):
            raise WrongCall("not-a-tournament")
        return found

    def wrote(self, mark: Mark, record: Kept) -> Kept:
        """Keep what this process has just stored, and let its watchers know at once."""
        self._keep(mark, record)
        self.on_write()
        return record

    def _keep(self, mark: Mark, record: Kept) -> Kept:
        with self._lock:
            self._kept[mark.id] = (mark._replace(length=len(record.events)), record)
            self._kept.move_to_end(mark.id)
            if len(self._kept) > _ROOM:
                self._kept.popitem(last=False)
        return record
