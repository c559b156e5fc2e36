"""Holds a line that has waited on a phone against the turn and the player that it was meant for."""

from typing import NamedTuple

from inuit.base.refusal import Refusal
from inuit.game.game import Game
from inuit.rules.position import Position


class MeantFor(NamedTuple):
    """The turn that a line is, or that it stands before; 0 is the start. None is not checked."""

    turn: int | None = None
    seat: int | None = None


def turn_due(position: Position) -> int:
    """The number of the turn that is next or under way; 0 until all figures are placed."""
    return position.turn + 1 if position.started else 0


def require_due(game: Game, meant: MeantFor) -> None:
    """Refuse a line whose turn, or whose player, is not the next."""
    position = game.position
    due = turn_due(position)
    if meant.turn is not None and meant.turn < due:
        raise Refusal("turn-taken", number=meant.turn) if meant.turn else Refusal("start-taken")
    if meant.turn is not None and meant.turn > due:
        raise Refusal("turn-missing", number=due) if due else Refusal("start-missing")
    if meant.seat not in (None, position.seat):
        raise Refusal("turn-of-another", number=due, other=game.names[position.seat])
