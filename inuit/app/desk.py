"""The organiser's desk: a tournament in the store, together with the games at its tables."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from inuit.game.game import Game
from inuit.log.chain import length_at, new_id
from inuit.log.reading import Reading
from inuit.log.stream import append
from inuit.refusal import Conflict, Missing, Refusal
from inuit.tournament import records
from inuit.tournament.events import GameTied, TableGameStarted
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament

if TYPE_CHECKING:
    from inuit.log.store import Store

_TRIES = 100


class Change(NamedTuple):
    """A tournament before and after something was added to it."""

    name: str
    before: Tournament
    after: Tournament

    @property
    def added(self) -> bool:
        """Whether there was anything to add."""
        return self.after.head != self.before.head


class Desk:
    """Reads and adds to one stored tournament."""

    def __init__(self, store: Store, name: str) -> None:
        self.store, self.name, self.stream = store, name, store.stream(name)

    def read(self) -> Tournament:
        """The tournament as it is now."""
        return Tournament.of(self.stream.read(), self.name)

    def save(self, known: Tournament | None, tournament: Tournament) -> Tournament:
        """Store what `tournament` has beyond `known`."""
        old = known.events if known else []
        new = tournament.events[len(old) :]
        stored = append(self.stream, old, new, tournament.listing) if new else new
        return tournament if stored is new else Tournament.fold([*old, *stored])

    def change(self, decide: Callable[[Tournament], Tournament]) -> Change:
        """Store a decision. If someone else wrote first, it is made again on what they left."""
        for _ in range(_TRIES):
            before = self.read()
            with contextlib.suppress(Conflict):
                return Change(self.name, before, self.save(before, decide(before)))
        raise Conflict("head-moved").at(source=self.name)

    def start_game(self, round_number: int | None, number: int) -> tuple[Tournament, str]:
        """Give a table its game, with the players filled in, and return that game's name.

        The tournament names the game first. A lost race then leaves no game behind, and after a
        crash the same call makes the one that is missing.
        """

        def decide(known: Tournament) -> Tournament:
            if known.table(round_number, number).game:
                return known
            seated = known.round(round_number).number
            return known.then(TableGameStarted(round=seated, table=number, game=new_id()))

        now = self.change(decide).after
        seated, table = now.round(round_number).number, now.table(round_number, number)
        game_id, label = str(table.game), f"{seated}-{number}"
        for _ in range(_TRIES):
            if name := self.store.name_of(game_id):
                return now, name
            if table.record:
                break
            game = records.table_game(now, table, f"{now.title or self.name} {label}"[-200:])
            stream = self.store.stream(self.store.free_name(f"{self.name[:100]}-{label}"))
            stream.extend([], game.events, game.listing)
        raise Missing("game-missing", round=seated, table=number)

    def game_at(self, table: Table) -> tuple[str, Game] | None:
        """The name and the game of a table, if it has one in this store."""
        name = self.store.name_of(table.game) if table.game else None
        return (name, Game.read(self.store.stream(name), legal=False)) if name else None

    def held_up(self, tournament: Tournament) -> Iterator[Refusal]:
        """Why each table's game that has news cannot count as it is now."""
        for seated, table, _ in self._tables_with_news(tournament):
            name, game = self.game_at(table) or (None, None)
            try:
                if game:
                    records.tie(tournament, seated.number, table, game)
            except Refusal as refusal:
                refusal.place = refusal.place._replace(source=name, line=None)
                yield refusal.hint("does-not-count", round=seated.number, table=table.number)

    def catch_up(self) -> Change:
        """Take the result of each table's game that has ended or been mended since last time."""
        return self.change(lambda tournament: tournament.then(*self._news(tournament)))

    def _tables_with_news(self, tournament: Tournament) -> Iterator[tuple[Round, Table, bool]]:
        """Those whose game has ended, or changed since it counted; and whether it is over now."""
        places = tournament.games
        for game_id, (head, state) in self.store.heads(list(places)).items():
            (seated, table), is_over = places[game_id], state != "playing"
            if (table.record.head != head and not table.overruled) if table.record else is_over:
                yield seated, table, is_over

    def _news(self, tournament: Tournament) -> Iterator[GameTied]:
        for seated, table, is_over in self._tables_with_news(tournament):
            if is_over:
                # A game that cannot count yet leaves the table as it is. `held_up` says why.
                with contextlib.suppress(Refusal):
                    yield from self._retie(tournament, seated, table)

    def _retie(self, tournament: Tournament, seated: Round, table: Table) -> Iterator[GameTied]:
        found, tied = self.game_at(table), table.record
        if found is None:
            return
        game = found[1]
        if tied is None:
            if game.declared:
                yield records.tie(tournament, seated.number, table, game)
            return
        length = length_at(game.events, tied.head) or len(game.events)
        if since := [it for it in game.history.corrections if it.seq > length]:
            why = {"reason": since[-1].reason, "by": since[-1].by}
            yield records.tie(
                tournament, seated.number, table, game, {k: v for k, v in why.items() if v}
            )


def pass_on(store: Store, game_id: str) -> list[Change]:
    """Let a stored game's end or correction flow into the tournaments that it is played in."""
    changes = (Desk(store, name).catch_up() for name in store.mentioning("tournament", game_id))
    return [change for change in changes if change.added]


def games_in(store: Store) -> Callable[[str], Reading | None]:
    """Finds a stored game's record by its id."""
    return lambda game_id: store.stream(name).read() if (name := store.name_of(game_id)) else None
