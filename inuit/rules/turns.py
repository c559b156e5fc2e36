"""The order of play: the start, the beginning and end of each turn, and the end of the game."""

from inuit.refusal import Illegal, Impossible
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


def place(position: Position, event: FigurePlaced, foul: Foul) -> Position:
    """Put the next player's figure on a floe that has none."""
    if position.started or event.seat != position.placed:
        raise Impossible("placed-out-of-turn")
    hole = position.board.find(event.hole)
    if position.taken >> hole & 1:
        raise Impossible("hole-taken", hole=event.hole, other=position.figures.index(hole))
    if standing := position.taken & position.board.floe_of[hole]:
        other = position.figures.index(standing.bit_length() - 1)
        foul(Illegal("floe-taken", hole=event.hole, other=other))
    after = position.copy()
    after.put_figure(event.seat, hole)
    after.placed += 1
    after.seat = after.placed % len(after.figures)
    return after


def roll(position: Position, event: DiceRolled, foul: Foul) -> Position:
    """Begin a turn with the dice as they fell."""
    after = _begin(position, event.seat, foul)
    if (event.sign or event.blue != 0) and not position.rules.dice.blue:
        foul(Illegal("no-blue-die"))
    after.roll = event
    after.dots_left = MOST_DOTS if event.white is None else event.white
    after.dots_left += MOST_DOTS if event.blue is None else event.blue
    return after


def skip(position: Position, event: TurnSkipped, foul: Foul) -> Position:
    """Begin a turn that was not played."""
    return _begin(position, event.seat, foul)


def miss(position: Position, event: TurnMissed, foul: Foul) -> Position:
    """Begin a turn that nobody saw, after which the player may hold more fish than we know."""
    after = _begin(position, event.seat, foul)
    after.unsure |= {event.seat}
    return after


def end_turn(position: Position, _: TurnEnded, foul: Foul) -> Position:
    """Pass the dice on, and see whether the game is over."""
    if not position.in_turn:
        raise Impossible("no-roll")
    if objection := unfinished(position):
        foul(objection)
    after = position.copy()
    after.end = ending(position)
    after.turn += 1
    after.seat = position.seat_after(position.seat)
    clear_turn(after)
    return after


def unfinished(position: Position) -> Illegal | None:
    """What keeps the turn from ending now, if anything."""
    dice = position.roll
    if dice is None:
        return None
    if dice.symbol == "move" and must_walk(position, dice):
        return Illegal("walk-missing")
    owes_weather = dice.sign and position.rules.weather.required and weather_options(position, dice)
    if owes_weather and not ending(position):
        return Illegal("weather-missing", sign=dice.sign)
    return None


def ending(position: Position) -> End | None:
    """Why the game is over if the turn ends like this. An end keeps its first reason."""
    if position.end:
        return position.end
    rules = position.rules.end
    for big, small in position.tubs:
        if big + small >= rules.fish:
            return "fish"
    if not rules.all_floes:
        return None
    hacked = position.open | position.frozen
    for floe in position.board.floes.values():
        if not floe & hacked:
            return None
    return "floes"


def clear_turn(fresh: Position) -> None:
    """Forget, on a fresh copy, what only matters within a turn."""
    fresh.roll = None
    fresh.in_turn = fresh.walked = fresh.weathered = False
    fresh.dots_left = fresh.dipped = 0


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


def _begin(position: Position, seat: int, foul: Foul) -> Position:
    require_between_turns(position)
    if seat != position.seat:
        require_at_table(position, seat)
    if position.end:
        foul(Illegal("game-over"))
    elif seat != position.seat:
        foul(Illegal("out-of-turn", other=position.seat))
    after = position.copy()
    after.seat = seat
    after.in_turn = True
    return after
