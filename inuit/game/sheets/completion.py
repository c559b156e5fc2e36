"""What may be typed next on a line, from what is legal at that point of the turn."""

import contextlib
import re

from inuit.game.game import Game
from inuit.game.sheets.header import read_start
from inuit.game.sheets.statements import BODY
from inuit.game.sheets.turns import UNFINISHED, actions_from, read_turn
from inuit.game.sheets.words import plain
from inuit.refusal import Refusal
from inuit.rules import engine
from inuit.rules.events import DiceRolled
from inuit.rules.position import Position

_PAID = ("move", "hack", "fish")
_OPENINGS = (*_PAID, "choose", "skip", "unseen", *(f"{key}:" for key in BODY))


def next_words(game: Game, typed: str) -> list[str]:
    """The words that could follow `typed`, which ends between two words."""
    with contextlib.suppress(Refusal):
        if not game.position.started:
            return _next_start(game, typed)
        if typed.strip() or game.position.in_turn:
            return _next_in_turn(game, typed)
        return list(_OPENINGS)
    return list(game.names) if plain(typed) in ("leave:", "seen:") else []


def _next_start(game: Game, typed: str) -> list[str]:
    holes = re.sub(r"(?i)^\s*start\s*:", "", typed)
    position = game.stages[0].before
    for event in read_start(holes, len(plain(holes).split())):
        position = engine.apply(position, event)
    return position.board.named(engine.options(position).get("place", 0))


def _next_in_turn(game: Game, typed: str) -> list[str]:
    words = plain(typed).split()
    weather = words[-1] if words and words[-1] in ("melt", "refreeze", "freeze", "thaw") else None
    complete = typed.rstrip()[: -len(weather)] if weather else typed
    position = _after(game, complete)
    legal = engine.options(position)
    symbol = position.roll.symbol if position.roll else None
    verb = weather or next((word for word in reversed(words) if word in _PAID), symbol)
    holes = position.board.named(legal.get(verb or "", 0))
    others = [] if weather else [other for other in legal if other != verb]
    return [f"{hole}=" if verb == "fish" else hole for hole in holes] + others


def _after(game: Game, typed: str) -> Position:
    line = read_turn(f"{typed} {UNFINISHED}", game.names, game.rules, game.position.roll)
    position = game.position
    if isinstance(line.opening, DiceRolled):
        position = game.stages[-1].before if position.in_turn else position
        seat = position.seat if line.seat is None else line.seat
        position = engine.apply(
            position, line.opening.model_copy(update={"seat": seat}), engine.overlook
        )
    for action in actions_from(line.actions, position.board.names[position.here]):
        position = engine.apply(position, action, engine.overlook)
    return position
