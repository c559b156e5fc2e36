"""Rules of thumb that look a turn ahead. The search bot starts from them, and plays on by them.

The weights were tuned in games against the greedy bot on the standard rules.
"""

from collections.abc import Callable

from inuit.analysis.basic_bots import greedy_bot, weather_choice
from inuit.game.dice.playing import Choice, View
from inuit.rules import engine
from inuit.rules.board import Hole, Holes, each, first_of
from inuit.rules.position import Position

_USUAL_DOTS = 4
_LATER = 0.07
"""What a point of a place's worth counts, beside a dip in this very turn."""


def in_rivals_reach(position: Position) -> Holes:
    """The holes next to any other figure."""
    return position.board.around(position.taken ^ 1 << position.here)


def worth_of_places(view: View) -> Callable[[Hole], float]:
    """How good each hole is to stand on. A hole that a rival wants too counts for more."""
    position = view.position
    near, theirs = position.board.near, in_rivals_reach(position)
    free = ~(position.taken ^ 1 << position.here)
    fresh, closed = position.open & ~view.emptied & free, position.closed & free

    def worth(hole: Hole) -> float:
        dips, hacks = near[hole] & fresh, near[hole] & closed
        count = dips.bit_count()
        own = 1.7 * (count + min(count, _USUAL_DOTS)) + hacks.bit_count()
        contested = 0.7 * (dips & theirs).bit_count() + 0.45 * (hacks & theirs).bit_count()
        return own + contested + 2.8 * ((fresh & theirs) >> hole & 1)

    return worth


def careful_choice(view: View) -> Choice:
    """Like greedy, but it takes a rival's holes first, and opens none for a rival."""
    position = view.position
    legal, roll = engine.options(position), position.roll
    if roll is None or not legal:
        return greedy_bot(view)
    theirs = in_rivals_reach(position)
    if promising := legal.get("fish", 0) & ~view.emptied:
        return "fish", first_of(promising & theirs or promising)
    if "move" in legal:
        if roll.symbol == "move":
            return "move", max(each(legal["move"]), key=worth_of_places(view))
        if (hole := _better_spot(view, legal["move"])) is not None:
            return "move", hole
    if holes := legal.get("hack", 0):
        if roll.symbol == "choose" and position.dots_left > 1:
            return "hack", first_of(holes & theirs or holes)
        if holes & ~theirs:
            return "hack", first_of(holes & ~theirs)
    return weather_choice(view, legal)


def _better_spot(view: View, ends: Holes) -> Hole | None:
    """With a question mark: a hole from which the dots that are left would do more than here."""
    position, board = view.position, view.position.board
    worth, theirs = worth_of_places(view), in_rivals_reach(position)
    fresh = position.open & ~(view.emptied | position.dipped | position.taken)
    closed = position.closed & ~position.taken

    def value(hole: Hole, dots: int) -> float:
        dips = min(dots, (board.near[hole] & fresh).bit_count())
        stolen = min(dips, (board.near[hole] & fresh & theirs).bit_count())
        hacked = min((dots - dips) // 2, (board.near[hole] & closed).bit_count())
        return 0.76 * dips + hacked + 0.58 * stolen + _LATER * worth(hole)

    best, most = None, value(position.here, position.dots_left)
    reached = 1 << position.here
    for steps in range(1, position.dots_left + 1):
        ring = board.around(reached) & ends & ~reached
        for hole in each(ring):
            if (found := value(hole, position.dots_left - steps)) > most:
                best, most = hole, found
        reached |= ring
    return best
