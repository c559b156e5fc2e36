"""Finds a good seating by swapping pairs of entrants between tables."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

# Each wish outweighs any amount of the ones after it.
_REPEAT = 1e12
_CLASSMATES = 1e7
_TOGETHER_NOW = 1e4
_SMALL_TABLE_AGAIN = 60.0
_PATIENCE = 400
_NEARBY = 3


class Wishes(NamedTuple):
    """What a seating should respect, by entrant."""

    met: Mapping[int, Counter[int]]
    classes: Mapping[int, int | None]
    points: Mapping[int, float]
    small_tables: Mapping[int, int]
    tables_now: Mapping[int, int] = {}
    """Where each sits in a seating that this one is to differ from."""


class Shuffle:
    """Improves tables that start out in the order of the standings. Pinned entrants stay put."""

    def __init__(
        self, tables: list[list[int]], pinned: set[int], wishes: Wishes, rng: random.Random
    ) -> None:
        self.tables, self._pinned, self._wishes, self._rng = tables, pinned, wishes, rng
        self._table_of = {entrant: index for index, table in enumerate(tables) for entrant in table}

    def run(self) -> list[list[int]]:
        """The best tables that were found."""
        self._descend(list(self._table_of))
        best, least = [list(table) for table in self.tables], self._total()
        # A swap that is forced on a clash often opens a way that no single good swap does.
        for _ in range(_PATIENCE * 24 // max(24, len(self._table_of) // 2)):
            clashing = [
                entrant
                for entrant in self._table_of
                if entrant not in self._pinned and self._clashes(entrant)
            ]
            if not clashing or len(self.tables) < 2:
                break
            one = self._rng.choice(clashing)
            other = self._rng.choice(list(self._partners(one, len(self.tables))) or [one])
            self._swap(one, other)
            self._descend(self._mates(one) + self._mates(other), spare=(one, other))
            if (total := self._total()) < least:
                best, least = [list(table) for table in self.tables], total
        self.tables = best
        self._table_of = {entrant: index for index, table in enumerate(best) for entrant in table}
        self._descend(list(self._table_of))
        return self.tables

    def _descend(self, waiting: list[int], spare: Sequence[int] = ()) -> None:
        """Make the best swap for each entrant, and look again at the tables that it changed."""
        queue = dict.fromkeys(waiting)
        while queue:
            one = queue.popitem()[0]
            if one in self._pinned or one in spare:
                continue
            reach = 10 * _NEARBY if self._clashes(one) else _NEARBY
            gains = (
                (self._gain(one, other), other)
                for other in self._partners(one, reach)
                if other not in spare
            )
            gain, other = max(gains, default=(0.0, one))
            if gain > 1e-2:
                self._swap(one, other)
                queue |= dict.fromkeys(self._mates(one) + self._mates(other))

    def _partners(self, entrant: int, reach: int) -> Iterable[int]:
        own = self._table_of[entrant]
        tables = self.tables[max(0, own - reach) : own] + self.tables[own + 1 : own + 1 + reach]
        return (other for table in tables for other in table if other not in self._pinned)

    def _mates(self, entrant: int) -> list[int]:
        return self.tables[self._table_of[entrant]]

    def _cost(self, entrant: int, table: Sequence[int], instead_of: int) -> float:
        met, classes, points, small_tables, now = self._wishes
        own_met, own_class, own_points = met[entrant], classes[entrant], points[entrant]
        cost = _SMALL_TABLE_AGAIN * small_tables[entrant] if len(table) < 4 else 0.0
        for other in table:
            if other != instead_of:
                cost += (own_points - points[other]) ** 2
                if other in own_met:
                    cost += _REPEAT * own_met[other]
                if own_class and own_class == classes[other]:
                    cost += _CLASSMATES
                if now and now.get(entrant, 0) == now.get(other):
                    cost += _TOGETHER_NOW
        return cost

    def _clashes(self, entrant: int) -> bool:
        return self._cost(entrant, self._mates(entrant), entrant) >= _CLASSMATES

    def _gain(self, one: int, other: int) -> float:
        here, there = self._mates(one), self._mates(other)
        now = self._cost(one, here, one) + self._cost(other, there, other)
        return now - self._cost(one, there, other) - self._cost(other, here, one)

    def _swap(self, one: int, other: int) -> None:
        here, there = self._mates(one), self._mates(other)
        here[here.index(one)], there[there.index(other)] = other, one
        self._table_of[one], self._table_of[other] = self._table_of[other], self._table_of[one]

    def _total(self) -> float:
        return sum(
            self._cost(entrant, table, entrant) for table in self.tables for entrant in table
        )
