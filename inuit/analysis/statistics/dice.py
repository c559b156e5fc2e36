"""The dice that some turns were rolled with, and the faces that a roll shows."""

from collections import Counter
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from inuit.game.dice.chance import roll_of
from inuit.rules.events import DiceRolled

Part: TypeAlias = Literal["symbol", "white", "blue"]
"""The white die's symbol, its dots, or what the blue die shows."""
PARTS: tuple[Part, ...] = ("symbol", "white", "blue")

# Of six faces, three at most can have one symbol, as each of the four has a face. Four at most can
# have the same blue face, as the drop and the crystal have one each.
_MOST_ONE_SYMBOL, _MOST_ONE_BLUE_FACE = 3 / 6, 4 / 6
_SIDES = 6


class Face(NamedTuple):
    """One thing that is counted, such as the symbol `fish`, or `drop` on the blue die."""

    part: Part
    shown: str


class Dice(NamedTuple):
    """The faces of both dice. They are `known` if read off a box or rolled by the program."""

    white: tuple[str, ...]
    blue: tuple[str, ...]
    known: bool

    @property
    def chances(self) -> dict[Face, float]:
        """How likely each face is, if these faces are right."""
        return _chances(self)

    def most_for(self, symbol: Face) -> float:
        """The highest chance that a symbol can have, however wrong the guessed faces may be."""
        return max(self.chances.get(symbol, 0), _MOST_ONE_SYMBOL)

    @property
    def chance_of_repeating(self) -> float:
        """The highest chance that one roll of both dice can have, even if the guess is wrong."""
        white, blue = (max(Counter(it).values()) / len(it) for it in (self.white, self.blue or "0"))
        if self.known:
            return white * blue
        return max(white, _MOST_ONE_SYMBOL) * max(blue, _MOST_ONE_BLUE_FACE)


def white_face(roll: DiceRolled) -> str:
    """The white die of a roll, as a ruleset writes it."""
    return f"{roll.symbol} {roll.white}"


def blue_face(roll: DiceRolled) -> str:
    """The blue die of a roll, as a ruleset writes it."""
    return f"{roll.blue}+{roll.sign}".removeprefix("0+") if roll.sign else str(roll.blue)


def likeliest_sides(seen: Counter[str]) -> list[str]:
    """Six sides that fit the faces which were seen. A rare slip of the pen gets none."""
    sides: Counter[str] = Counter()
    for _ in range(_SIDES if seen else 0):
        # Sainte-Laguë's method: the next side goes to the face that is most short of one.
        sides[max(sorted(seen), key=lambda face: seen[face] / (2 * sides[face] + 1))] += 1
    return sorted(sides.elements())


@cache
def _chances(dice: Dice) -> dict[Face, float]:
    whites = [roll_of(0, it, "0") for it in dice.white]
    shown: dict[Part, list[str]] = {
        "symbol": [it.symbol for it in whites],
        "white": [str(it.white) for it in whites],
        "blue": [blue_face(roll_of(0, dice.white[0], it)) for it in dice.blue],
    }
    return {
        Face(part, face): count / len(faces)
        for part, faces in shown.items()
        for face, count in Counter(faces).items()
    }
