"""Weather: a drop melts or refreezes a floe, and a crystal freezes or thaws a hole."""

from inuit.base.refusal import Illegal, Impossible
from inuit.rules.board import Hole, Holes
from inuit.rules.dots import require_roll
from inuit.rules.events import DiceRolled, FloeMelted, FloeRefrozen, HoleFrozen, HoleThawed, Sign
from inuit.rules.fishing import require_open
from inuit.rules.position import OFF_BOARD, Foul, Position


def melt(position: Position, event: FloeMelted, foul: Foul) -> None:
    """Put a drop on a solid floe with no figure on it."""
    hole = position.board.find(event.hole)
    if position.melting >> hole & 1:
        raise Impossible("already-melting", hole=event.hole)
    if position.drops_out >= position.rules.weather.drops:
        raise Impossible("no-drop-left", most=position.rules.weather.drops)
    _check_sign(position, "drop", foul)
    if standing := position.taken & position.board.floe_of[hole]:
        other = position.figures.index(standing.bit_length() - 1)
        foul(Illegal("floe-taken", hole=event.hole, other=other))
    move_drop(position, hole)


def refreeze(position: Position, event: FloeRefrozen, foul: Foul) -> None:
    """Take the drop off a floe. Its holes stay as they are."""
    hole = position.board.find(event.hole)
    if not position.melting >> hole & 1:
        raise Impossible("not-melting", hole=event.hole)
    _check_sign(position, "drop", foul)
    move_drop(position, hole)


def freeze(position: Position, event: HoleFrozen, foul: Foul) -> None:
    """Put a crystal on any open hole."""
    hole = position.board.find(event.hole)
    require_open(position, hole)
    if position.frozen.bit_count() >= position.rules.weather.crystals:
        raise Impossible("no-crystal-left", most=position.rules.weather.crystals)
    _check_sign(position, "crystal", foul)
    move_crystal(position, hole)


def thaw(position: Position, event: HoleThawed, foul: Foul) -> None:
    """Take the crystal off a hole, where the ruleset allows that."""
    hole = position.board.find(event.hole)
    if not position.frozen >> hole & 1:
        raise Impossible("not-frozen", hole=event.hole)
    _check_sign(position, "crystal", foul)
    if not position.rules.weather.thaw:
        foul(Illegal("no-thaw"))
    move_crystal(position, hole)


def move_drop(position: Position, hole: Hole) -> None:
    """Put a drop on the hole's floe, or take off the one that is there."""
    position.melting ^= position.board.floe_of[hole]
    position.weather_left = False


def move_crystal(position: Position, hole: Hole) -> None:
    """Put a crystal on an open hole, or take off the one that is there."""
    position.open ^= 1 << hole
    position.frozen ^= 1 << hole
    position.weather_left = False


def meltable(position: Position) -> Holes:
    """The holes of the solid floes with no figure on them, while a drop is left."""
    if position.drops_out >= position.rules.weather.drops:
        return 0
    board, spared = position.board, position.melting
    for figure in position.figures:
        if figure != OFF_BOARD:
            spared |= board.floe_of[figure]
    return board.everywhere ^ spared


def melting(position: Position) -> Holes:
    """The holes of the floes that have a drop."""
    return position.melting


def freezable(position: Position) -> Holes:
    """The open holes, while a crystal is left."""
    return position.open if position.frozen.bit_count() < position.rules.weather.crystals else 0


def thawable(position: Position) -> Holes:
    """The frozen holes, where the ruleset lets them thaw."""
    return position.frozen if position.rules.weather.thaw else 0


def may_have_sign(roll: DiceRolled) -> bool:
    """Whether the blue die shows a sign, or was not seen and so might have shown either."""
    return roll.sign is not None or roll.blue is None


def _check_sign(position: Position, sign: Sign, foul: Foul) -> None:
    roll = require_roll(position)
    if not may_have_sign(roll) or roll.sign not in (sign, None):
        foul(Illegal("no-sign", sign=sign))
    elif not position.weather_left:
        foul(Illegal("weather-twice"))
