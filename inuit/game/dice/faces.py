"""Holds a roll at a table against the faces that the box's dice were seen to have."""

from functools import lru_cache

from inuit.base.refusal import Notice, notice
from inuit.game.dice.chance import roll_of
from inuit.rules.events import DiceRolled
from inuit.rules.ruleset import DiceRules, Ruleset


def odd_roll(rules: Ruleset, roll: DiceRolled) -> Notice | None:
    """Why the box's dice cannot show a roll. Of dice that are only a guess, nothing is said."""
    return _held_against(rules.dice, roll) if rules.dice.seen else None


def is_total(dice: DiceRules, roll: DiceRolled) -> bool:
    """Whether a sheet gave only the sum of both dice, which is then recorded as the white one's."""
    return bool(dice.blue) and roll.blue == 0 and not roll.sign and "0" not in dice.blue


@lru_cache(maxsize=4096)
def _held_against(dice: DiceRules, roll: DiceRolled) -> Notice | None:
    """An audit asks this at every turn, and the same few rolls keep coming."""
    rolls = [
        roll_of(0, white, blue) for white in set(dice.white) for blue in set(dice.blue or ["0"])
    ]
    shown = [other for other in rolls if other.symbol == roll.symbol]
    if is_total(dice, roll) and any(other.dots == roll.white and not other.sign for other in shown):
        return None
    if not any(roll.white in (None, other.white) for other in shown):
        face = roll.symbol if roll.white is None else f"{roll.symbol} {roll.white}"
        return notice("odd-white-die", face=face, faces=dice.white)
    if dice.blue and not any(_shows_blue(other, roll) for other in rolls):
        parts = [roll.blue or None, roll.sign] if roll.sign else [roll.blue]
        face = "+".join(str(part) for part in parts if part is not None)
        return notice("odd-blue-die", face=face, faces=dice.blue)
    return None


def _shows_blue(possible: DiceRolled, roll: DiceRolled) -> bool:
    if roll.blue is None:
        return roll.sign in (None, possible.sign)
    return (roll.blue, roll.sign) == (possible.blue, possible.sign)
