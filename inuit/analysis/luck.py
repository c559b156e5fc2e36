"""Guesses at the dice and catches to come, made from what a player can know."""

import math
import random
from bisect import bisect
from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import accumulate

from inuit.game.dice.chance import fish_of, roll_of
from inuit.rules.board import Holes
from inuit.rules.events import DiceRolled, Fish
from inuit.rules.position import Position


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

    def catch(self, position: Position, emptied: Holes, dips_so_far: int) -> Fish:
        """The catch at a hole that is not `emptied`, if each fish may be under any such hole."""
        key = (position.seat, dips_so_far)
        if key not in self._dips:
            self._dips[key] = (self._random(), self._random())
        for_count, for_sizes = self._dips[key]
        (big, small), holes = position.sea, len(position.board.names) - emptied.bit_count()
        count = bisect(count_odds(big + small, holes, position.rules.fish.per_dip), for_count)
        big_ones = bisect(_big_odds(big, small, count), for_sizes) if count else 0
        return fish_of(big_ones, count - big_ones)


class EvenLuck(Luck):
    """A future in which every promising dip brings one fish, for when only their number matters."""

    def catch(self, position: Position, emptied: Holes, dips_so_far: int) -> Fish:
        """One small fish while there are any."""
        if not position.sea.small:
            return super().catch(position, emptied, dips_so_far)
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
