"""Who may do what. Each route names the roles that it serves; the organiser may do everything."""

import contextlib
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.security import HTTPBearer

from inuit.game.game import Game
from inuit.log.links import Link, Role
from inuit.log.marks import Mark
from inuit.log.store import Store
from inuit.refusal import Conflict, Forbidden, Refusal, Several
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
        """The game at the head that a write expects. Saving after it is a retry or a conflict."""
        known = game if head == game.head else game.as_of(length_at(game, head))
        try:
            yield known
        except Refusal as refusal:
            if known is not game:
                raise Conflict("head-moved") from None
            raise self._without_names(refusal, game) if self.link.anonymous else refusal from None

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

    def _without_names(self, refusal: Refusal, game: Game) -> Refusal:
        colours = dict(zip(game.names, showing.game_for(self.link, game).names, strict=True))

        def hide(value: Any) -> Any:
            if isinstance(value, list):
                return [hide(item) for item in value]
            return colours.get(value, value) if isinstance(value, str) else value

        for each in refusal.refusals if isinstance(refusal, Several) else [refusal]:
            for part in (each, *each.hints):
                part.values = {key: hide(value) for key, value in part.values.items()}
                part.place = part.place._replace(player=hide(part.place.player))
        return refusal


def length_at(record: Game | Tournament, head: str) -> int:
    """How many events a record had when it had that head."""
    for length in range(len(record.events), 0, -1):
        if record.events[length - 1]["hash"] == head:
            return length
    raise Conflict("head-moved")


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
