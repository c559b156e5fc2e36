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


def weather_options(position: Position, roll: DiceRolled) -> dict[str, Holes]:
    """The weather actions that are possible now, each with its holes."""
    if position.weathered:
        return {}
    rules, board, options = position.rules.weather, position.board, {}
    if _may_show(roll, "drop"):
        if position.drops_out < rules.drops:
            options["melt"] = (
                board.everywhere & ~position.melting & ~board.whole_floes(position.taken)
            )
        options["refreeze"] = position.melting
    if _may_show(roll, "crystal"):
        if position.frozen.bit_count() < rules.crystals:
            options["freeze"] = position.open
        if rules.thaw:
            options["thaw"] = position.frozen
    return {verb: holes for verb, holes in options.items() if holes}


def owes_weather(position: Position, roll: DiceRolled) -> bool:
    """Whether a sign is still to be acted on."""
    required = roll.sign is not None and position.rules.weather.required
    return required and bool(weather_options(position, roll))


def _may_show(roll: DiceRolled, sign: Sign) -> bool:
    return roll.sign == sign or (roll.sign is None and roll.blue is None)


def _use(position: Position, sign: Sign, foul: Foul) -> Position:
    if not _may_show(require_roll(position), sign):
        foul(Illegal("no-sign", sign=sign))
    elif position.weathered:
        foul(Illegal("weather-twice"))
    after = position.copy()
    after.weathered = True
    return after
