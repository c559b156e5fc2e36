"""Weather: a drop melts or refreezes a floe, and a crystal freezes or thaws a hole."""

from inuit.refusal import Illegal, Impossible
from inuit.rules.board import Holes
from inuit.rules.dots import require_roll
from inuit.rules.events import DiceRolled, FloeMelted, FloeRefrozen, HoleFrozen, HoleThawed, Sign
from inuit.rules.fishing import require_open
from inuit.rules.position import Foul, Position


def melt(position: Position, event: FloeMelted, foul: Foul) -> Position:
    """Put a drop on a solid floe with no figure on it."""
    floe = position.board.floe_of[position.board.find(event.hole)]
    if position.melting & floe:
        raise Impossible("already-melting", hole=event.hole)
    if position.drops_out >= position.rules.weather.drops:
        raise Impossible("no-drop-left", most=position.rules.weather.drops)
    after = _use(position, "drop", foul)
    if standing := position.taken & floe:
        other = position.figures.index(standing.bit_length() - 1)
        foul(Illegal("floe-taken", hole=event.hole, other=other))
    after.melting |= floe
    return after


def refreeze(position: Position, event: FloeRefrozen, foul: Foul) -> Position:
    """Take the drop off a floe. Its holes stay as they are."""
    floe = position.board.floe_of[position.board.find(event.hole)]
    if not position.melting & floe:
        raise Impossible("not-melting", hole=event.hole)
    after = _use(position, "drop", foul)
    after.melting ^= floe
    return after


def freeze(position: Position, event: HoleFrozen, foul: Foul) -> Position:
    """Put a crystal on any open hole."""
    hole = position.board.find(event.hole)
    require_open(position, hole)
    if position.frozen.bit_count() >= position.rules.weather.crystals:
        raise Impossible("no-crystal-left", most=position.rules.weather.crystals)
    after = _use(position, "crystal", foul)
    after.open ^= 1 << hole
    after.frozen ^= 1 << hole
    return after


def thaw(position: Position, event: HoleThawed, foul: Foul) -> Position:
    """Take the crystal off a hole, where the ruleset allows that."""
    hole = position.board.find(event.hole)
    if not position.frozen >> hole & 1:
        raise Impossible("not-frozen", hole=event.hole)
    after = _use(position, "crystal", foul)
    if not position.rules.weather.thaw:
        foul(Illegal("no-thaw"))
    after.open ^= 1 << hole
    after.frozen ^= 1 << hole
    return after


def meltable(position: Position) -> Holes:
    """The holes of the solid floes with no figure on them, while a drop is left."""
    if position.drops_out >= position.rules.weather.drops:
        return 0
    board = position.board
    return board.everywhere & ~position.melting & ~board.whole_floes(position.taken)


def melting(position: Position) -> Holes:
    """The holes of the floes that have a drop."""
    return position.melting


def freezable(position: Position) -> Holes:
    """The open holes, while a crystal is left."""
    return position.open if position.frozen.bit_count() < position.rules.weather.crystals else 0


def thawable(position: Position) -> Holes:
    """The frozen holes, where the ruleset lets them thaw."""
    return position.frozen if position.rules.weather.thaw else 0


def may_show(roll: DiceRolled, sign: str) -> bool:
    """Whether the blue die shows that sign, or was not seen and so might have."""
    return roll.sign == sign or (roll.sign is None and roll.blue is None)


def _use(position: Position, sign: Sign, foul: Foul) -> Position:
    if not may_show(require_roll(position), sign):
        foul(Illegal("no-sign", sign=sign))
    elif position.weathered:
        foul(Illegal("weather-twice"))
    after = position.copy()
    after.weathered = True
    return after
