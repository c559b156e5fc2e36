"""A game in which the program rolls: people act one step at a time, and bots play by themselves."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from inuit.base.budget import checkpoint
from inuit.base.models import Event
from inuit.base.refusal import Forbidden, Refusal, Unreadable
from inuit.base.text import tidy
from inuit.game import decider, projector
from inuit.game.decider import seat_that_may_undo
from inuit.game.dice.chance import commitment_to, empties
from inuit.game.dice.dealer import Dealer
from inuit.game.entry import Stage
from inuit.game.events import Commitment, DiceRevealed
from inuit.game.game import Game
from inuit.game.sheets.actions import Typed, actions_from, read_actions
from inuit.game.sheets.header import Header
from inuit.game.sheets.words import Words
from inuit.rules import engine
from inuit.rules.board import Hole, Holes
from inuit.rules.events import FigurePlaced, GameStopped, HoleFished, TurnEnded
from inuit.rules.position import Position

Choice: TypeAlias = tuple[str, Hole] | None
"""A verb with its hole, or None to end the turn."""

MOST_TURNS = 1000
"""Under some house rules a game need never end, so one among bots is stopped here."""
MOST_IDLE_TURNS = 200
"""One with people is stopped when none of them has had a choice for this many turns."""


class View(NamedTuple):
    """All that a player at a table can know, and so all that a bot is given."""

    position: Position
    emptied: Holes
    """The holes that are known to have no more fish."""
    fished: Holes = 0
    """The holes whose catch was seen. One that is not emptied gave all that a dip can bring."""
    names: Sequence[str] = ()

    @classmethod
    def of(cls, stages: Sequence[Stage]) -> "View":
        """What is known after a game's first stages."""
        view = cls(stages[0].after, 0)
        for stage in stages:
            view = view.after(stage.after, *stage.entry.events)
        return view

    def after(self, position: Position, *events: Event) -> "View":
        """What is known once these events have led to that position."""
        emptied, fished = self.emptied, self.fished
        for dip in events:
            if isinstance(dip, HoleFished) and dip.catch and dip.hole in position.board.numbers:
                hole = 1 << position.board.numbers[dip.hole]
                emptied, fished = emptied | hole * empties(position, dip.catch), fished | hole
        return View(position, emptied, fished, self.names)


Bot: TypeAlias = Callable[[View, random.Random], Choice]


def new_game(header: Header, bots: Sequence[str | None], secret: str, *, seeded: bool) -> Game:
    """A game whose first event commits to the secret."""
    dice = Commitment(digest=commitment_to(secret), seeded=seeded, bots=tuple(bots))
    return projector.begin(header.setup(dice=dice))


class DealtGame:
    """Decides the events of a game from its secret, and keeps the game as they leave it.

    After a refusal of a person's action it is as it was before.
    """

    def __init__(self, game: Game, secret: str, bots: Sequence[Bot | None]) -> None:
        """`bots` has a bot for each seat, or None where a person plays."""
        self._secret, self._bots = secret, bots
        self._deal(game)

    def advance(self, turns: int = MOST_TURNS) -> list[Event]:
        """Roll, and let bots play, until a person has a choice or `turns` more have been played."""
        position, events = self.game.position, []
        last = position.turn + turns
        while not position.end and position.turn < last:
            checkpoint()
            event = self._next_event(position)
            if event is None:
                break
            position = engine.apply(position, event)
            events.append(event)
        return self._add(events)

    def place(self, hole: str) -> list[Event]:
        """Put a person's figure on its first hole."""
        return self._add(
            decider.allow(self.game, FigurePlaced(seat=self.game.position.seat, hole=hole))
        )

    def act(self, typed: Sequence[Typed]) -> list[Event]:
        """Carry out what a person typed. Each dip gets its catch from the sea."""
        position = self.game.position
        actions = actions_from(typed, position.board.names[position.here])
        # No catch makes a later action illegal, so all are judged before any reaches into the sea.
        decider.allow(self.game, *actions)
        return self._add(
            [
                self._dip(position, position.board.find(action.hole))
                if type(action) is HoleFished
                else action
                for action in actions
            ]
        )

    def end_turn(self) -> list[Event]:
        """End a person's turn."""
        return self._add(decider.allow(self.game, TurnEnded()))

    def stop(self, reason: str | None) -> list[Event]:
        """Stop the game early."""
        stopped = GameStopped(personal={"reason": reason} if reason else {})
        return self._add(decider.allow(self.game, stopped))

    def undo(self) -> list[Event]:
        """Take back a person's last turn. Its fish go back, so the sea is dealt again."""
        events = decider.undo_own_turn(self.game)
        self._deal(projector.evolve(self.game, events))
        return events

    def _deal(self, game: Game) -> None:
        dealing = game.history.dealing
        assert dealing is not None
        self.game, self._dice = game, dealing.dice
        self._dealer = Dealer(self._secret, dealing, game.stages)
        if faults := self._dealer.catch_up():
            raise Refusal.of(faults[0])
        self._known = View.of(game.stages)._replace(names=game.names)

    def _add(self, events: list[Event]) -> list[Event]:
        """Take events that have been judged, and reveal the secret once the game is over."""
        self.game = projector.evolve(self.game, events)
        dealing = self.game.history.dealing
        if self.game.position.end and dealing and not dealing.revealed:
            return [*events, *self._add([DiceRevealed(secret=self._secret)])]
        return events

    def _next_event(self, position: Position) -> Event | None:
        """What the program does now; None if it is up to a person."""
        if position.started and not position.in_turn:
            if self._leads_nowhere(position):
                return GameStopped()
            return self._dealer.roll(position)
        if not engine.options(position):
            if not position.started:
                raise Refusal("no-floe-left")
            return TurnEnded()
        bot = self._bots[position.seat]
        if bot is None:
            return None
        # A bot's random choices come from what is public, so they repeat and give nothing away.
        moment = (self._dice.digest, position.placed, position.turn, position.dots_left)
        choice = bot(self._known.after(position), random.Random(repr(moment)))
        if choice and choice[0] == "fish":
            return self._dip(position, choice[1])
        return event_for(position, choice)

    def _leads_nowhere(self, position: Position) -> bool:
        if all(self._bots):
            return position.turn >= MOST_TURNS
        if not position.turn or position.turn % MOST_IDLE_TURNS:
            return False
        latest = self.game.turns[position.turn - MOST_IDLE_TURNS :]
        return len(latest) == MOST_IDLE_TURNS and not any(map(self._had_a_choice, latest))

    def _had_a_choice(self, turn: Stage) -> bool:
        if not turn.entry.dealt:
            return True
        return not self._bots[turn.seat or 0] and bool(engine.options(next(turn.steps()).after))

    def _dip(self, position: Position, hole: Hole) -> HoleFished:
        dip = HoleFished(hole=position.board.names[hole], catch=self._dealer.sea.dip(hole))
        self._known = self._known.after(position, dip)
        return dip


def event_for(position: Position, choice: Choice) -> Event:
    """The event for a choice. A dip comes without its catch."""
    if choice is None:
        return _END_OF_TURN
    verb, hole = choice
    if verb == "place":
        return FigurePlaced(seat=position.seat, hole=position.board.names[hole])
    return _action(verb, position.board.names[hole])


_END_OF_TURN = TurnEnded()


@cache
def _action(verb: str, hole: str) -> Event:
    return actions_from([Typed(verb, [hole])], hole)[0]


def decide_line(dealt: DealtGame, line: str, seat: int | None = None) -> list[Event]:
    """The events for actions, `done`, `undo` or `stop:`.

    Someone who has only one `seat` cannot play or stop for the others, or undo what they did.
    """
    word, _, rest = line.replace(":", " ", 1).strip().partition(" ")
    word, position = word.lower(), dealt.game.position
    if word == "undo" and not rest and seat in (None, seat_that_may_undo(dealt.game)):
        return dealt.undo()
    if seat is not None and seat != position.seat:
        raise Forbidden("not-your-turn", other=dealt.game.names[position.seat])
    if seat is not None and word in ("undo", "stop"):
        raise Forbidden("not-allowed")
    if word == "stop":
        if ":" not in line:
            raise Unreadable("stop-for-good")
        return dealt.stop(tidy(rest))
    if position.end:
        raise Refusal("game-over")
    words = Words(line, position.board.numbers)
    if not position.started:
        hole = words.take_hole()
        if words.peek().kind != "end":
            raise Unreadable("not-a-hole", word=line.strip())
        return dealt.place(hole)
    if word in ("done", "end", "pass") and not rest:
        return dealt.end_turn()
    if "=" in line:
        raise Unreadable("catch-is-dealt")
    symbol = position.roll.symbol if position.roll else "choose"
    return dealt.act(read_actions(words, symbol, catches=False))
