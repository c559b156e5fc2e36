"""Exact chances of a count as far from what is expected as one that was seen.

They hold for any number of rolls, however small. A chi-squared test would not.
"""

import math
from collections.abc import Callable

_NEGLIGIBLE = 1e-12


def binomial_tail(count: int, rolls: int, chance: float) -> float:
    """The chance of that count or one further out on its side, where each roll has `chance`."""
    if not 0 < chance < 1:
        return float(count == rolls * chance)

    def log_chance(n: int) -> float:
        return _log_choose(rolls, n) + n * math.log(chance) + (rolls - n) * math.log1p(-chance)

    is_above = count > rolls * chance
    return _sum(log_chance, range(count, rolls + 1) if is_above else range(count, -1, -1))


def fisher_tail(count: int, rolls: int, others_count: int, others_rolls: int) -> float:
    """Fisher's test: the chance of that count or one further out, if all the rolls are alike."""
    shown, total = count + others_count, rolls + others_rolls

    def log_chance(n: int) -> float:
        ways = _log_choose(shown, n) + _log_choose(total - shown, rolls - n)
        return ways - _log_choose(total, rolls)

    if count * total > rolls * shown:
        return _sum(log_chance, range(count, min(rolls, shown) + 1))
    return _sum(log_chance, range(count, max(0, shown - others_rolls) - 1, -1))


def _sum(log_chance: Callable[[int], float], counts: range) -> float:
    """Add up the counts' chances. They lead away from the middle, so the sum can stop early."""
    total = 0.0
    for count in counts:
        total += (chance := math.exp(log_chance(count)))
        if chance <= total * _NEGLIGIBLE:
            break
    return min(1.0, total)


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
