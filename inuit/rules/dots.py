"""What a roll allows, and what actions cost."""

from inuit.base.refusal import Illegal, Impossible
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


def check_dots(position: Position, verb: str, dots: int, foul: Foul) -> None:
    """The white die must allow the action, and enough dots must be left for it."""
    roll = require_roll(position)
    if not allows(roll, verb):
        shown = position.rules.symbols.picture(roll.symbol)
        foul(Illegal("wrong-action", verb=verb, symbol=roll.symbol, picture=shown))
    elif dots > position.dots_left:
        foul(Illegal("too-few-dots", needed=dots, left=position.dots_left))


def spend(position: Position, dots: int) -> None:
    """Pay for an action. One that stands by a ruling takes no more dots than are left."""
    position.dots_left = position.dots_left - dots if dots < position.dots_left else 0
