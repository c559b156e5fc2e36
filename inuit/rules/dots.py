"""What a roll allows, and what actions cost."""

from inuit.refusal import Illegal, Impossible
from inuit.rules.events import DiceRolled
from inuit.rules.position import Foul, Position


def require_roll(position: Position) -> DiceRolled:
    """The roll of the turn under way. No action comes without one."""
    if position.roll is None:
        raise Impossible("no-roll")
    return position.roll


def allows(roll: DiceRolled, verb: str) -> bool:
    """Whether the white die allows walking, hacking or fishing."""
    return roll.symbol in (verb, "choose")


def spend(position: Position, verb: str, dots: int, foul: Foul) -> Position:
    """A copy of the position in which an action has been paid for."""
    roll = require_roll(position)
    if not allows(roll, verb):
        shown = position.rules.symbols.picture(roll.symbol)
        foul(Illegal("wrong-action", verb=verb, symbol=roll.symbol, picture=shown))
    elif dots > position.dots_left:
        foul(Illegal("too-few-dots", needed=dots, left=position.dots_left))
    after = position.copy()
    after.dots_left = position.dots_left - dots if dots < position.dots_left else 0
    return after
