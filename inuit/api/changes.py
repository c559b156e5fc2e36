"""`inuit.Change`."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from inuit.api.calls import Immutable, explained
from inuit.api.games import Game, game_of
from inuit.app.loading import GAME
from inuit.app.records import TOURNAMENT
from inuit.app.repository import Repository
from inuit.base.refusal import Missing
from inuit.features.following.following import damage_in, events_in
from inuit.log.feed import FeedEntry
from inuit.log.streams import StreamVersion
from inuit.views.typed import EventView

if TYPE_CHECKING:
    from inuit.api.tournaments import Tournament


class Change(Immutable):
    """One write to a stored record, or one erasure in it."""

    _how_to_get_one = "store.follow()"
    _entry: FeedEntry
    _repository: Repository

    @property
    def cursor(self) -> str:
        """Keep this, and give it as `after` to go on with the next change."""
        return str(self._entry.cursor)

    @property
    def id(self) -> str:
        """The record's id, which never changes."""
        return self._entry.id

    @property
    def name(self) -> str:
        """The record's name in the store, which an erasure may change."""
        return self._entry.name

    @property
    def erased(self) -> bool:
        """Whether the record has lost texts, or its name. It then has no new events."""
        return self._entry.is_erasure

    @property
    def events(self) -> tuple[EventView, ...]:
        """The raw events that were added, as `game.events` gives them."""
        if (events := events_in(self._entry)) is None:
            with explained():
                raise damage_in(self._entry)
        return tuple(events)

    @cached_property
    @explained()
    def game(self) -> Game | None:
        """The game as it now stands, which may be after later changes. None for a tournament."""
        if self._entry.kind == "tournament":
            return None
        version = self._version()
        return game_of(
            self._repository.load(self._repository.cached_ref(GAME, version)), version.name
        )

    @cached_property
    @explained()
    def tournament(self) -> Tournament | None:
        """The tournament as it now stands. None for a game."""
        if self._entry.kind != "tournament":
            return None
        from inuit.api.tournaments import stored_tournament  # It loads rosters and pages too.

        ref = self._repository.cached_ref(TOURNAMENT, self._version())
        return stored_tournament(self._repository, ref, stays_open=True)

    def _version(self) -> StreamVersion:
        if (version := self._repository.store.version(self.id)) is None:
            raise Missing("not-in-store", name=self.name, store=self._repository.store.label)
        return version

    def __repr__(self) -> str:
        return f"<Change {self.cursor} of {self.name!r}>"
