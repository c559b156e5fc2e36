"""A sitting at a game in which the program rolls: setting it up, and playing typed lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from inuit.analysis.bots import BOTS, bot_name
from inuit.game.dice import playing
from inuit.game.dice.chance import commitment_to, new_secret
from inuit.game.dice.playing import DealtGame
from inuit.game.game import Game
from inuit.game.recorder import save
from inuit.game.sheets.header import Header
from inuit.game.sheets.names import check_players, seat_of
from inuit.game.sheets.turns import Typed, actions_from, read_actions
from inuit.game.sheets.words import plain, read_hole
from inuit.log.stream import Stream
from inuit.refusal import Forbidden, Refusal, Unreadable, WrongCall
from inuit.rules.ruleset import Ruleset
from inuit.text import tidy

if TYPE_CHECKING:
    from inuit.log.store import Store


class Participant(NamedTuple):
    """A person's name, or a bot's kind."""

    who: str
    is_bot: bool


def start_game(
    stream: Stream, store: Store, seats: Sequence[Participant], rules: Ruleset, seed: int | None
) -> Game:
    """Store a new game, unless this is a retry. Its secret is stored first, so it is never lost."""
    people = [seat.who for seat in seats if not seat.is_bot]
    names: list[str] = []
    for seat in seats:
        names.append(bot_name(seat.who, [*people, *names]) if seat.is_bot else seat.who)
    header = Header(names=list(check_players(names)), rules=rules)
    bots = [seat.who if seat.is_bot else None for seat in seats]
    if stream.exists():
        stored = Game.read(stream)
        dice = stored.history.setup.dice
        if dice and (list(stored.names), stored.rules, list(dice.bots)) == (
            header.names,
            rules,
            bots,
        ):
            return stored
        raise WrongCall("already-exists").at(source=stream.label)
    return save(
        stream,
        None,
        playing.new_game(header, bots, _kept_secret(store, seed), seeded=seed is not None),
    )


def take_over(
    stream: Stream,
    store: Store,
    fork: Game,
    seats: Sequence[Participant],
    seed: int | None,
    *,
    same_dice: bool,
) -> Game:
    """Let the program roll in a fork. People keep the seats that are named; bots get the rest."""
    earlier = fork.history.earlier_dealings
    bots: list[str | None] = list(earlier[-1].dice.bots) if earlier else [None] * len(fork.names)
    if seats:
        people = {seat_of(seat.who, fork.names) for seat in seats if not seat.is_bot}
        kinds = [seat.who for seat in seats if seat.is_bot] or ["greedy"]
        waiting = iter(kinds)
        bots = [None if seat in people else next(waiting, kinds[-1]) for seat in range(len(bots))]
    secret = _kept_secret(store, seed)
    return save(
        stream,
        fork,
        playing.committed(fork, bots, secret, seeded=seed is not None, same_dice=same_dice),
    )


def _kept_secret(store: Store, seed: int | None) -> str:
    secret = new_secret(seed)
    store.keep_secret(commitment_to(secret), secret)
    return secret


class Sitting:
    """`game` is always what is stored. Nothing is shown before it is."""

    def __init__(self, stream: Stream, store: Store, game: Game) -> None:
        dealing = game.history.dealing
        if dealing is None:
            raise WrongCall("table-game")
        secret = dealing.revealed[1] if dealing.revealed else store.secret(dealing.dice.digest)
        if secret is None:
            raise WrongCall("secret-elsewhere", store=store.label)
        self.stream, self.game, self._secret = stream, game, secret
        self._table = DealtGame(game, secret, BOTS)

    def advance(self) -> Iterator[Game]:
        """Roll and let bots play, storing each turn, until a person has a choice or it ends."""
        while len(self._table.advance(turns=1).events) > len(self.game.events):
            yield self._store(self._table.game)

    def take(self, line: str, seat: int | None = None) -> Iterator[Game]:
        """Play a person's line, storing each action. `done` ends the turn.

        Someone who has only one `seat` cannot play, undo or stop for the others.
        """
        word, _, rest = line.replace(":", " ", 1).strip().partition(" ")
        position = self.game.position
        if seat is not None and seat != position.seat:
            raise Forbidden("not-your-turn", other=self.game.names[position.seat])
        if seat is not None and word.lower() in ("undo", "stop"):
            raise Forbidden("not-allowed")
        if word.lower() == "undo" and not rest:
            earlier = self._store(playing.taken_back(self.game))
            self._table = DealtGame(earlier, self._secret, BOTS)
            yield earlier
        elif word.lower() == "stop":
            if ":" not in line:
                raise Unreadable("stop-for-good")
            yield self._store(self._table.stop(tidy(rest)))
        elif position.end:
            raise Refusal("game-over")
        elif not position.started:
            yield self._store(self._table.act(Typed("place", [read_hole(plain(line))])))
        elif word.lower() in ("done", "end", "pass") and not rest:
            yield self._store(self._table.end_turn())
        elif "=" in line:
            raise Unreadable("catch-is-dealt")
        else:
            symbol = position.roll.symbol if position.roll else "choose"
            actions = read_actions(line, symbol, catches=False)
            # No catch makes a later action illegal, so a line can be judged whole before any dip.
            self.game.then(*actions_from(actions, position.board.names[position.here]))
            for typed in actions:
                yield self._store(self._table.act(typed))

    def _store(self, game: Game) -> Game:
        self.game = self._table.game = save(self.stream, self.game, game)
        return self.game
