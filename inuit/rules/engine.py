"""The two questions that the rules answer: what an event leads to, and what is legal now."""

from collections.abc import Callable
from typing import Any

from inuit.models import Event
from inuit.refusal import Illegal
from inuit.rules import events, fishing, table, turns, walking, weather
from inuit.rules.board import Holes
from inuit.rules.dots import allows
from inuit.rules.position import Foul, Position

RULES: dict[type[Event], Callable[[Position, Any, Foul], Position]] = {
    events.FigurePlaced: turns.place,
    events.DiceRolled: turns.roll,
    events.TurnSkipped: turns.skip,
    events.TurnMissed: turns.miss,
    events.FigureWalked: walking.walk,
    events.HoleHacked: fishing.hack,
    events.HoleFished: fishing.fish,
    events.FloeMelted: weather.melt,
    events.FloeRefrozen: weather.refreeze,
    events.HoleFrozen: weather.freeze,
    events.HoleThawed: weather.thaw,
    events.TurnEnded: turns.end_turn,
    events.TableSighted: table.sight,
    events.PlayerLeft: table.leave,
    events.GameStopped: table.stop,
}


def forbid(breach: Illegal) -> None:
    """The referee who lets nothing stand."""
    raise breach


def overlook(_: Illegal) -> None:
    """The referee for events that have been judged already."""


def apply(position: Position, event: Event, foul: Foul = forbid) -> Position:
    """The position after an event. What cannot be is refused whatever `foul` does."""
    return RULES[type(event)](position, event, foul)


def options(position: Position) -> dict[str, Holes]:
    """Each verb that is legal now, with the holes that it may name. `place` is for the start."""
    roll = position.roll
    if roll is None:
        if position.started or position.stopped:
            return {}
        free = position.board.everywhere & ~position.board.whole_floes(position.taken)
        return {"place": free} if free else {}
    legal = weather.weather_options(position, roll) if roll.sign or roll.blue is None else {}
    if position.dots_left:
        reach = fishing.within_reach(position)
        if ends := walking.walk_ends(position, roll):
            legal["move"] = ends
        if allows(roll, "hack") and (holes := reach & position.closed):
            legal["hack"] = holes
        if allows(roll, "fish") and (holes := reach & position.open & ~position.dipped):
            legal["fish"] = holes
    return legal


def may_end_turn(position: Position) -> bool:
    """Whether a turn is under way and nothing more has to be done in it."""
    return position.in_turn and turns.unfinished(position) is None
