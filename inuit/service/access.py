"""Who may do what. Each route names the roles that it serves; the organiser may do everything."""

import contextlib
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.security import HTTPBearer

from inuit.game.game import Game
from inuit.log.chain import length_at
from inuit.log.links import Link, Role
from inuit.log.marks import Mark
from inuit.log.store import Store
from inuit.refusal import Conflict, Forbidden, Refusal, Unavailable
from inuit.service import showing
from inuit.service.shelf import Shelf
from inuit.tournament.tournament import Tournament


@dataclass(frozen=True)
class Visitor:
    """Someone whose link has been checked."""

    link: Link
    shelf: Shelf
    base_url: str

    @property
    def store(self) -> Store:
        """The service's store."""
        return self.shelf.store

    def game(self, ref: str) -> tuple[Mark, Game]:
        """A game that the link covers. To others, one that exists looks like one that does not."""
        mark = self._covered(ref, self._covers_game)
        return mark, self.shelf.game(mark)

    def tournament(self, ref: str) -> tuple[Mark, Tournament]:
        """A tournament that the link covers."""
        mark = self._covered(ref, lambda found: found == self.link.tournament)
        return mark, self.shelf.tournament(mark)

    def sees(self, ref: str) -> Game:
        """A game as the link may see it."""
        return showing.game_for(self.link, self.game(ref)[1])

    @contextlib.contextmanager
    def writing(self, game: Game, head: str) -> Iterator[Game]:
        """The game at a write's head, as the link sees it, so that no refusal gives a name away."""
        with expecting(game, head) as length:
            yield showing.game_for(
                self.link, game if length == len(game.events) else game.as_of(length)
            )

    def wrote(self, mark: Mark, game: Game) -> Game:
        """Let watchers know of a write. A game with colours for names is not kept for others."""
        if self.link.anonymous:
            self.shelf.on_write()
            return showing.game_for(self.link, game)
        return self.shelf.wrote(mark, game)

    def _covered(self, ref: str, covers: Callable[[str], bool]) -> Mark:
        if self.link.role == "organiser":
            return self.shelf.require(ref)
        mark = self.shelf.mark(ref)
        if mark is None or not covers(mark.id):
            raise Forbidden("not-allowed")
        return mark

    def _covers_game(self, game_id: str) -> bool:
        if self.link.tournament is None:
            return game_id == self.link.game
        tournament = self.shelf.tournament(self.shelf.require(self.link.tournament))
        if self.link.role == "watcher":
            return game_id in tournament.games
        tables = tournament.rounds[-1].tables if tournament.rounds else ()
        return any((table.number, table.game) == (self.link.place, game_id) for table in tables)


@contextlib.contextmanager
def expecting(record: Game | Tournament, head: str) -> Iterator[int]:
    """The record's length at a head. A write from an older head is a retry, or else a conflict."""
    length = length_at(record.events, head)
    if length is None:
        raise Conflict("head-moved")
    try:
        yield length
    except Refusal as refusal:
        if length == len(record.events) or isinstance(refusal, Unavailable):
            raise
        raise Conflict("head-moved") from None


_bearer = HTTPBearer(auto_error=False, description="The key of a link.")


def _admitting(*roles: Role) -> Callable[..., Awaitable[Visitor]]:
    async def admit(request: Request, _: Annotated[object, Depends(_bearer)]) -> Visitor:
        link, state = request.state.link, request.app.state
        if link.role not in ("organiser", *roles):
            raise Forbidden("not-allowed")
        return Visitor(link, state.shelf, (state.url or str(request.base_url)).rstrip("/"))

    return admit


Organiser = Annotated[Visitor, Depends(_admitting())]
Scribe = Annotated[Visitor, Depends(_admitting("scribe"))]
Player = Annotated[Visitor, Depends(_admitting("seat"))]
Anyone = Annotated[Visitor, Depends(_admitting("scribe", "seat", "watcher"))]


@dataclass(frozen=True)
class Paging:
    """Which part of a list is wanted."""

    limit: Annotated[int, Query(ge=1, le=500)] = 50
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0

    def page(self, fetch: Callable[[int, int], list[Any]]) -> dict[str, Any]:
        """That part, from a function that takes a limit and an offset."""
        items = fetch(self.limit + 1, self.offset)
        return {
            "items": items[: self.limit],
            "next": self.offset + self.limit if items[self.limit :] else None,
        }


Paged = Annotated[Paging, Depends()]
