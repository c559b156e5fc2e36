"""Playing a position on, with greedy players and guessed luck."""

from collections.abc import Callable, Sequence

from inuit.analysis.basic_bots import greedy_bot
from inuit.analysis.luck import Luck
from inuit.base.budget import checkpoint
from inuit.base.models import Event
from inuit.game.dice.chance import empties
from inuit.game.dice.playing import Choice, View, event_for
from inuit.rules import engine, fishing
from inuit.rules.actions import ACTIONS
from inuit.rules.board import Hole
from inuit.rules.events import Action, HoleFished
from inuit.rules.position import Position
from inuit.rules.turns import pass_dice, take_dice

HORIZON = 200
"""A playout that has not ended after this many turns goes to whoever leads."""


def play_out(
    view: View,
    luck: Luck,
    first: Sequence[Event] = (),
    turns: int = HORIZON,
    choose: Callable[[View], Choice] = greedy_bot,
) -> View:
    """Where play leads after the events in `first`. Their catches are drawn anew like any other."""
    view = View(position := view.position.copy(), view.emptied)
    last, dips = position.turn + turns, [0] * len(position.figures)
    checkpoint()
    for event in first:
        if type(event) is HoleFished:
            view = _dip(view, position.board.numbers[event.hole], luck, dips)
        else:
            engine.RULES[type(event)](position, event, engine.overlook)
    while position.in_turn or not (position.end or position.turn >= last):
        if not position.in_turn:
            take_dice(position, luck.roll(position))
        while choice := choose(view):
            verb, hole = choice
            if verb == "fish":
                view = _dip(view, hole, luck, dips)
            else:
                ACTIONS[verb].effect(position, hole)
        pass_dice(position)
    return view


def greedy_plan(view: View, first: Choice) -> list[Event]:
    """A first choice, and the greedy ones after it, up to a dip or the end of the turn."""
    position, events = view.position, [event_for(view.position, first)]
    while isinstance(events[-1], Action) and not isinstance(events[-1], HoleFished):
        position = engine.apply(position, events[-1])
        events.append(event_for(position, greedy_bot(View(position, view.emptied))))
    return events


def shares_of_win(position: Position) -> list[float]:
    """Each player's share of the win if the game ended like this."""
    points = position.points
    best = max(points)
    return [(own == best) / points.count(best) for own in points]


def _dip(view: View, hole: Hole, luck: Luck, dips: list[int]) -> View:
    """Dip with a guessed catch. `dips` counts each player's dips that could have brought fish."""
    position, emptied, _ = view
    fishing.dip(position, hole)
    if emptied >> hole & 1:
        return view
    catch = luck.catch(position, emptied, dips[position.seat])
    dips[position.seat] += 1
    if catch.big or catch.small:
        fishing.keep(position, catch)
    return View(position, emptied | empties(position, catch) << hole)
