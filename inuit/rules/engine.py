"""The two questions that the rules answer: what an event leads to, and what is legal now."""

from collections.abc import Iterator

from inuit.base.models import Event
from inuit.base.refusal import Illegal
from inuit.rules import events, table, turns
from inuit.rules.actions import ACTIONS, PAID_WITH, weather_options
from inuit.rules.board import Hole, Holes, each
from inuit.rules.position import Foul, Position, Rule

RULES: dict[type[Event], Rule] = {
    events.FigurePlaced: turns.place,
    events.DiceRolled: turns.roll,
    events.TurnSkipped: turns.skip,
    events.TurnMissed: turns.miss,
    **{action.event: action.rule for action in ACTIONS.values()},
    events.TurnEnded: turns.end_turn,
    events.TableSighted: table.sight,
    events.PlayerLeft: table.leave,
    events.GameStopped: table.stop,
}
"""The rule for each event of play. An event that is listed here can be recorded, and is judged."""


def forbid(breach: Illegal) -> None:
    """The referee who lets nothing stand."""
    raise breach


def overlook(_: Illegal) -> None:
    """The referee for events that have been judged already."""


def apply(position: Position, event: Event, foul: Foul = forbid) -> Position:
    """The position after an event. What cannot be is refused whatever `foul` does."""
    after = position.copy()
    RULES[type(event)](after, event, foul)
    return after


def options(position: Position) -> dict[str, Holes]:
    """Each verb that is legal now, with the holes that it may name. `place` is for the start."""
    roll = position.roll
    if roll is None:
        if position.started or position.stopped:
            return {}
        free = position.board.everywhere & ~position.board.whole_floes(position.taken)
        return {"place": free} if free else {}
    legal = weather_options(position, roll) if position.weather_left else {}
    if position.dots_left:
        for action in PAID_WITH[roll.symbol]:
            if holes := action.holes(position):
                legal[action.verb] = holes
    return legal


def choices(position: Position) -> Iterator[tuple[str, Hole]]:
    """Each action that is legal in a turn. One that is done to a floe names only one hole of it."""
    for verb, holes in options(position).items():
        distinct = holes & position.board.one_per_floe if ACTIONS[verb].on_a_floe else holes
        yield from ((verb, hole) for hole in each(distinct))


def may_end_turn(position: Position) -> bool:
    """Whether a turn is under way and nothing more has to be done in it."""
    return position.in_turn and turns.unfinished(position) is None
