"""A game in which the program rolls: people act one step at a time, and bots play by themselves."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from inuit.game import corrections
from inuit.game.dice.chance import commitment_to, empties, fish_of
from inuit.game.dice.dealer import Dealer, emptied_by
from inuit.game.edits import EntryEdit
from inuit.game.events import Commitment, DiceCommitted, DiceRevealed
from inuit.game.game import Game
from inuit.game.sheets.header import Header
from inuit.game.sheets.turns import Typed, actions_from
from inuit.models import Event
from inuit.refusal import Refusal, WrongCall
from inuit.rules import engine
from inuit.rules.board import Hole, Holes
from inuit.rules.events import FigurePlaced, GameStopped, HoleFished, TurnEnded
from inuit.rules.position import Position

Choice: TypeAlias = tuple[str, Hole] | None
"""A verb with its hole, or None to end the turn."""

MOST_TURNS = 1000
"""Under some house rules a game need never end, so one among bots is stopped here."""


class View(NamedTuple):
    """All that a player at a table can know, and so all that a bot is given."""

    position: Position
    emptied: Holes


Bot: TypeAlias = Callable[[View, random.Random], Choice]


def new_game(header: Header, bots: Sequence[str | None], secret: str, *, seeded: bool) -> Game:
    """A game whose first event commits to the secret."""
    dice = Commitment(digest=commitment_to(secret), seeded=seeded, bots=tuple(bots))
    return Game.begin(header.setup(dice=dice))


def committed(
    fork: Game, bots: Sequence[str | None], secret: str, *, seeded: bool, same_dice: bool
) -> Game:
    """A fork in which the program rolls from now on."""
    if not fork.history.forks:
        raise WrongCall("table-game")
    if fork.position.end:
        raise Refusal("game-over")
    dice = Commitment(digest=commitment_to(secret), seeded=seeded, bots=tuple(bots))
    return fork.then(DiceCommitted(dice=dice, same_dice=same_dice))


def taken_back(game: Game) -> Game:
    """The game before the last turn in which a person did something."""
    dealing, changes = game.history.dealing, []
    for stage in reversed(game.turns):
        changes.append(EntryEdit("remove", stage.entry.ref))
        by_a_person = dealing and stage.seat is not None and not dealing.dice.bots[stage.seat]
        if by_a_person and (stage.entry.actions or stage.entry.finished):
            return corrections.correct(game, changes, "undo")
    raise Refusal("nothing-to-undo")


class DealtGame:
    """Plays on from a game. After a refusal it is as it was before."""

    def __init__(self, game: Game, secret: str, bots: Mapping[str, Bot]) -> None:
        dealing = game.history.dealing
        assert dealing is not None
        if unknown := set(dealing.dice.bots) - {*bots, None}:
            raise Refusal("unknown-bot", name=unknown.pop(), choices=list(bots))
        self.game, self._secret, self._dice = game, secret, dealing.dice
        self._bots = [bots[kind] if kind else None for kind in dealing.dice.bots]
        self._dealer = Dealer(secret, dealing, game.stages)
        if faults := self._dealer.catch_up():
            raise faults[0]
        self._emptied = emptied_by(step for stage in game.stages for step in stage.steps())

    def advance(self, turns: int = MOST_TURNS) -> Game:
        """Roll, and let bots play, until a person has a choice or `turns` more have been played."""
        position, events = self.game.position, []
        last = position.turn + turns
        while not position.end and position.turn < last:
            event = self._next_event(position)
            if event is None:
                break
            position = engine.apply(position, event)
            events.append(event)
        return self._add(events, position)

    def act(self, typed: Typed) -> Game:
        """Carry out what a person typed. A dip gets its catch from the sea."""
        position = self.game.position
        if typed.verb == "place":
            return self._add([FigurePlaced(seat=position.seat, hole=typed.holes[0])], position)
        (action,) = actions_from([typed], position.board.names[position.here])
        if isinstance(action, HoleFished):
            # Only a legal dip may reach into the sea.
            self.game.then(HoleFished(hole=action.hole, catch=fish_of(0, 0)))
            action = self._dip(position, position.board.find(action.hole))
        return self._add([action], position)

    def end_turn(self) -> Game:
        """End a person's turn."""
        self.game = self.game.then(TurnEnded())
        return self._add([], self.game.position)

    def stop(self, reason: str | None) -> Game:
        """Stop the game early."""
        self.game = self.game.then(GameStopped(personal={"reason": reason} if reason else {}))
        return self._add([], self.game.position)

    def _add(self, events: list[Event], position: Position) -> Game:
        dealing = self.game.history.dealing
        if position.end and dealing and not dealing.revealed:
            events.append(DiceRevealed(secret=self._secret))
        self.game = self.game.then(*events)
        return self.game

    def _next_event(self, position: Position) -> Event | None:
        """What the program does now; None if it is up to a person."""
        if position.started and not position.in_turn:
            if position.turn >= MOST_TURNS and all(self._bots):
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
        choice = bot(View(position, self._emptied), random.Random(repr(moment)))
        if choice and choice[0] == "fish":
            return self._dip(position, choice[1])
        return event_for(position, choice)

    def _dip(self, position: Position, hole: Hole) -> HoleFished:
        catch = self._dealer.sea.dip(hole)
        self._emptied |= empties(position, catch) << hole
        return HoleFished(hole=position.board.names[hole], catch=catch)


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
