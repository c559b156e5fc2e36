"""Playing a position on with greedy players, guessing dice and catches from what is known."""

import math
import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from inuit.analysis.basic_bots import greedy_bot
from inuit.base.budget import checkpoint
from inuit.base.models import Event
from inuit.game.dice.chance import empties, fish_of, roll_of
from inuit.game.dice.playing import Choice, View, event_for
from inuit.rules import engine, fishing
from inuit.rules.actions import ACTIONS
from inuit.rules.board import Hole
from inuit.rules.events import Action, DiceRolled, Fish, HoleFished
from inuit.rules.position import Position
from inuit.rules.turns import pass_dice, take_dice

HORIZON = 200
"""A playout that has not ended after this many turns goes to whoever leads."""
_TOO_UNLIKELY = 1e-9
"""Less than this is lost in rounding, so a hole that has beaten such odds is taken to be empty."""


class Luck:
    """One future. Rolls depend on the turn, and catches on who dips and how often they have.

    Playouts that share a `Luck` are thus equally lucky wherever they can be, and the difference
    between them shows the worth of a choice with far less noise.
    """

    def __init__(self, seed: int) -> None:
        self.seed, self._random = seed, random.Random(seed).random
        self._dice: dict[int, float] = defaultdict(self._random)
        self._dips: dict[tuple[int, int], tuple[float, float]] = {}

    @cached_property
    def sequel(self) -> "Luck":
        """The luck for playing on after a playout, whose catches would otherwise come again."""
        return Luck(int(self._random() * 2**53))

    def roll(self, position: Position) -> DiceRolled:
        """The roll for the turn that begins in this position."""
        dice = position.rules.dice
        whites, blues = dice.white, dice.blue or ("0",)
        white, blue = divmod(int(self._dice[position.turn] * len(whites) * len(blues)), len(blues))
        return roll_of(position.seat, whites[white], blues[blue])

    def catch(self, view: View, hole: Hole, dips_so_far: int) -> Fish:
        """The catch at a hole that is not emptied, if each fish began under any hole."""
        position, emptied, fished, _ = view
        key = (position.seat, dips_so_far)
        if key not in self._dips:
            self._dips[key] = (self._random(), self._random())
        for_count, for_sizes = self._dips[key]
        (big, small), per_dip = position.sea, position.rules.fish.per_dip
        # Under a hole that gave a full dip, the next fish is only 1 in `per_dip + 1` as likely.
        others = position.board.everywhere & ~(emptied | 1 << hole)
        room = (others & ~fished).bit_count() + (others & fished).bit_count() / (per_dip + 1)
        odds = count_odds(big + small, 1 + room, per_dip, per_dip * (fished >> hole & 1))
        count = bisect(odds, for_count)
        big_ones = bisect(_big_odds(big, small, count), for_sizes) if count else 0
        return fish_of(big_ones, count - big_ones)


class EvenLuck(Luck):
    """A future in which every promising dip brings one fish, for when only their number matters."""

    def catch(self, view: View, hole: Hole, dips_so_far: int) -> Fish:
        """One small fish while there are any."""
        if not view.position.sea.small:
            return super().catch(view, hole, dips_so_far)
        return fish_of(0, 1)


def play_out(
    view: View,
    luck: Luck,
    first: Sequence[Event] = (),
    turns: int = HORIZON,
    choose: Callable[[View], Choice] = greedy_bot,
) -> View:
    """Where play leads after the events in `first`. Their catches are drawn anew like any other."""
    view = view.after(position := view.position.copy())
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
        events.append(event_for(position, greedy_bot(view.after(position))))
    return events


def shares_of_win(position: Position) -> list[float]:
    """Each player's share of the win if the game ended like this."""
    points = position.points
    best = max(points)
    return [(own == best) / points.count(best) for own in points]


def _dip(view: View, hole: Hole, luck: Luck, dips: list[int]) -> View:
    """Dip with a guessed catch. `dips` counts each player's dips that could have brought fish."""
    position, emptied, fished, _ = view
    fishing.dip(position, hole)
    if emptied >> hole & 1:
        return view
    catch = luck.catch(view, hole, dips[position.seat])
    dips[position.seat] += 1
    if catch.big or catch.small:
        fishing.keep(position, catch)
    return View(position, emptied | empties(position, catch) << hole, fished | 1 << hole)


@lru_cache(maxsize=20_000)
def count_odds(fish: int, holes: float, per_dip: int, taken: int) -> list[float]:
    """The chance of at most 0, 1, … fish under one hole, short of the most that a dip can bring.

    The `fish` are those in the sea, and the hole is known to have held those `taken` from it.
    """
    share, every = 1 / holes, fish + taken
    odds = [
        math.exp(math.log(math.comb(every, n)) + n * math.log(share)) * (1 - share) ** (every - n)
        for n in range(taken + min(per_dip, fish))
    ]
    if (possible := 1 - sum(odds[:taken])) < _TOO_UNLIKELY:
        return [1.0]
    return [sofar / possible for sofar in accumulate(odds[taken:])]


@lru_cache(maxsize=20_000)
def _big_odds(big: int, small: int, count: int) -> list[float]:
    """The chance that at most 0, 1, … of `count` fish are big, short of as many as can be."""
    ways = (math.comb(big, n) * math.comb(small, count - n) for n in range(min(big, count)))
    return [sofar / math.comb(big + small, count) for sofar in accumulate(ways)]
