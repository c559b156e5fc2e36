"""Playing a position on, with greedy players and guessed luck."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from inuit.analysis.basic_bots import greedy_bot
from inuit.analysis.luck import Luck
from inuit.budget import checkpoint
from inuit.game.dice.chance import empties, fish_of
from inuit.game.dice.playing import Choice, View, event_for
from inuit.models import Event
from inuit.rules import engine
from inuit.rules.events import HoleFished
from inuit.rules.position import Position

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
    position, emptied = view.position, view.emptied
    last, dips, given = position.turn + turns, [0] * len(position.figures), list(reversed(first))
    while given or position.in_turn or not (position.end or position.turn >= last):
        if given:
            event = given.pop()
        elif position.in_turn:
            event = event_for(position, choose(View(position, emptied)))
        else:
            checkpoint()
            event = luck.roll(position)
        if type(event) is HoleFished:
            hole = position.board.numbers[event.hole]
            catch = luck.catch(position, emptied, hole, dips[position.seat])
            dips[position.seat] += not emptied >> hole & 1
            emptied |= empties(position, catch) << hole
            event = _dip(event.hole, catch.big, catch.small)
        position = engine.apply(position, event, engine.overlook)
    return View(position, emptied)


def shares_of_win(position: Position) -> list[float]:
    """Each player's share of the win if the game ended like this."""
    points = position.points
    best = max(points)
    return [(own == best) / points.count(best) for own in points]


@lru_cache(maxsize=20_000)
def _dip(hole: str, big: int, small: int) -> HoleFished:
    return HoleFished(hole=hole, catch=fish_of(big, small))
