"""Guesses at the dice and catches to come, made from what a player can know."""

import math
import random
from bisect import bisect
from functools import lru_cache
from itertools import accumulate

from inuit.game.dice.chance import fish_of, roll_of
from inuit.rules.board import Hole, Holes
from inuit.rules.events import DiceRolled, Fish
from inuit.rules.position import Position


class Luck:
    """One future. Rolls depend on the turn, and catches on who dips and how often they have.

    Playouts that share a `Luck` are thus equally lucky wherever they can be, and the difference
    between them shows the worth of a choice with far less noise.
    """

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random
        self._dice: dict[int, float] = {}
        self._dips: dict[tuple[int, int], tuple[float, float]] = {}

    def roll(self, position: Position) -> DiceRolled:
        """The roll for the turn that begins in this position."""
        if position.turn not in self._dice:
            self._dice[position.turn] = self._random()
        dice = position.rules.dice
        blues = dice.blue or ("0",)
        white, blue = divmod(
            int(self._dice[position.turn] * len(dice.white) * len(blues)), len(blues)
        )
        return roll_of(position.seat, dice.white[white], blues[blue])

    def catch(self, position: Position, emptied: Holes, hole: Hole, dips_so_far: int) -> Fish:
        """A catch, if each uncaught fish is under any hole that is not known to be empty."""
        if emptied >> hole & 1:
            return fish_of(0, 0)
        key = (position.seat, dips_so_far)
        if key not in self._dips:
            self._dips[key] = (self._random(), self._random())
        for_count, for_sizes = self._dips[key]
        sea, holes = position.sea, len(position.board.names) - emptied.bit_count()
        count = bisect(
            count_odds(sea.big + sea.small, holes, position.rules.fish.per_dip), for_count
        )
        big = bisect(_big_odds(sea.big, sea.small, count), for_sizes)
        return fish_of(big, count - big)


class EvenLuck(Luck):
    """A future in which every promising dip brings one fish, for when only their number matters."""

    def catch(self, position: Position, emptied: Holes, hole: Hole, dips_so_far: int) -> Fish:
        """One small fish while there are any."""
        if emptied >> hole & 1 or not position.sea.small:
            return super().catch(position, emptied, hole, dips_so_far)
        return fish_of(0, 1)


@lru_cache(maxsize=20_000)
def count_odds(fish: int, holes: int, per_dip: int) -> list[float]:
    """The chance of at most 0, 1, … fish under one hole, short of the most that a dip can bring."""
    share = 1 / holes
    counts = range(min(per_dip, fish))
    return list(
        accumulate(
            math.exp(math.log(math.comb(fish, n)) + n * math.log(share)) * (1 - share) ** (fish - n)
            for n in counts
        )
    )


@lru_cache(maxsize=20_000)
def _big_odds(big: int, small: int, count: int) -> list[float]:
    """The chance that at most 0, 1, … of `count` fish are big, short of as many as can be."""
    ways = (math.comb(big, n) * math.comb(small, count - n) for n in range(min(big, count)))
    return [sofar / math.comb(big + small, count) for sofar in accumulate(ways)]
