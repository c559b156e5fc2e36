"""The order of play: the start, the beginning and end of each turn, and the end of the game."""

from inuit.base.refusal import Illegal, Impossible
from inuit.rules.actions import weather_options
from inuit.rules.events import (
    MOST_DOTS,
    DiceRolled,
    FigurePlaced,
    TurnEnded,
    TurnMissed,
    TurnSkipped,
)
from inuit.rules.position import End, Foul, Position
from inuit.rules.walking import must_walk
from inuit.rules.weather import may_have_sign


def place(position: Position, event: FigurePlaced, foul: Foul) -> None:
    """Put the next player's figure on a floe that has none."""
    if position.started or event.seat != position.placed:
        raise Impossible("placed-out-of-turn")
    hole = position.board.find(event.hole)
    if position.taken >> hole & 1:
        raise Impossible("hole-taken", hole=event.hole, other=position.figures.index(hole))
    if standing := position.taken & position.board.floe_of[hole]:
        other = position.figures.index(standing.bit_length() - 1)
        foul(Illegal("floe-taken", hole=event.hole, other=other))
    position.put_figure(event.seat, hole)
    position.placed += 1
    position.seat = position.placed % len(position.figures)


def roll(position: Position, event: DiceRolled, foul: Foul) -> None:
    """Begin a turn with the dice as they fell."""
    _begin(position, event.seat, foul)
    if not position.rules.dice.blue and (event.sign or event.blue != 0):
        foul(Illegal("no-blue-die"))
    take_dice(position, event)


def skip(position: Position, event: TurnSkipped, foul: Foul) -> None:
    """Begin a turn that was not played."""
    _begin(position, event.seat, foul)


def miss(position: Position, event: TurnMissed, foul: Foul) -> None:
    """Begin a turn that nobody saw, after which the player may hold more fish than we know."""
    _begin(position, event.seat, foul)
    position.unsure |= {event.seat}


def end_turn(position: Position, _: TurnEnded, foul: Foul) -> None:
    """End a turn in which nothing more has to be done."""
    if not position.in_turn:
        raise Impossible("no-roll")
    if objection := unfinished(position):
        foul(objection)
    pass_dice(position)


def take_dice(position: Position, dice: DiceRolled) -> None:
    """What a roll does. A die that was not seen may have had the most dots."""
    white, blue = dice.white, dice.blue
    position.roll, position.in_turn = dice, True
    position.dots_left = MOST_DOTS if white is None else white
    position.dots_left += MOST_DOTS if blue is None else blue
    position.weather_left = may_have_sign(dice)


def pass_dice(position: Position) -> None:
    """What the end of a turn does: the game may be over, and else the next player has the dice."""
    position.end = ending(position)
    position.turn += 1
    position.seat = position.seat_after(position.seat)
    clear_turn(position)


def unfinished(position: Position) -> Illegal | None:
    """What keeps the turn from ending now, if anything."""
    dice = position.roll
    if dice is None:
        return None
    if dice.symbol == "move" and must_walk(position, dice):
        return Illegal("walk-missing")
    is_due = position.weather_left and dice.sign and position.rules.weather.required
    if is_due and weather_options(position, dice) and not ending(position):
        return Illegal("weather-missing", sign=dice.sign)
    return None


def ending(position: Position) -> End | None:
    """Why the game is over if the turn ends like this. An end keeps its first reason."""
    if position.end:
        return position.end
    rules = position.rules.end
    full = rules.fish
    for big, small in position.tubs:
        if big + small >= full:
            return "fish"
    if not rules.all_floes:
        return None
    hacked = position.open | position.frozen
    for floe in position.board.floes.values():
        if not floe & hacked:
            return None
    return "floes"


def clear_turn(position: Position) -> None:
    """Forget what only matters within a turn."""
    position.roll = None
    position.in_turn = position.walked = position.weather_left = False
    position.dots_left = position.dipped = 0


def require_between_turns(position: Position) -> None:
    """The game has started, was not stopped, and no turn is under way."""
    if position.stopped:
        raise Impossible("after-stop")
    if position.placed < len(position.figures):
        raise Impossible("not-started")
    if position.in_turn:
        raise Impossible("turn-unfinished")


def require_at_table(position: Position, seat: int) -> None:
    """That seat has a figure on the board."""
    if seat >= len(position.figures):
        raise Impossible("no-such-seat", seat=seat)
    if position.has_left(seat):
        raise Impossible("player-left", other=seat)


def _begin(position: Position, seat: int, foul: Foul) -> None:
    require_between_turns(position)
    if seat != position.seat:
        require_at_table(position, seat)
    if position.end:
        foul(Illegal("game-over"))
    elif seat != position.seat:
        foul(Illegal("out-of-turn", other=position.seat))
    position.seat, position.in_turn = seat, True
