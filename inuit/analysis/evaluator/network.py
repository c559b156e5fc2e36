"""The evaluator: one hidden layer gives each player a score, and the scores share out the win.

`weights.json` has each feature's weights, and the range in which the fitting saw it. Outside those
ranges the evaluator says nothing.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import le, mul

from inuit.analysis.evaluator.features import (
    BoxFeatures,
    box_features,
    can_be_described,
    position_features,
)
from inuit.base.models import Model
from inuit.game.dice.playing import View
from inuit.rules.position import OFF_BOARD, Position
from inuit.rules.ruleset import Ruleset


class Feature(Model):
    """The lowest and highest value that a feature had, and its weight for each hidden unit."""

    seen: tuple[float, float]
    weights: tuple[float, ...]


class Errors(Model):
    """The evaluator's own standard errors, as they were measured after the fitting."""

    chance: float
    """Of a chance p, this times the root of p(1 - p)."""
    change: float
    """Of a change, this times its root mean square over the playouts."""


class Weights(Model):
    """The data file. Features stand in the order of their classes in `features.py`."""

    seed: int
    errors: Errors
    bias: tuple[float, ...]
    output: tuple[float, ...]
    box: dict[str, Feature]
    table: dict[str, Feature]
    seat: dict[str, Feature]


class _Inputs:
    """One group of features, and what it adds to the hidden units."""

    def __init__(self, features: dict[str, Feature]) -> None:
        self._low, self._high = zip(*(feature.seen for feature in features.values()), strict=True)
        self._by_unit = list(zip(*(feature.weights for feature in features.values()), strict=True))

    def has_seen(self, values: Sequence[float]) -> bool:
        return all(map(le, self._low, values)) and all(map(le, values, self._high))

    def added_to(self, units: Sequence[float], values: Sequence[float]) -> list[float]:
        return [
            sum(map(mul, weights, values), unit)
            for unit, weights in zip(units, self._by_unit, strict=True)
        ]


class Evaluator:
    """Guesses each player's chance of winning under one ruleset, if all play on greedily."""

    def __init__(self, box: BoxFeatures, weights: Weights) -> None:
        self.errors, self._output = weights.errors, weights.output
        self._table, self._seat = _Inputs(weights.table), _Inputs(weights.seat)
        self._of_the_box = _Inputs(weights.box).added_to(weights.bias, box)

    def chances(self, view: View) -> list[float] | None:
        """The chances between two turns, by seat. None if it was fitted to nothing like that."""
        table, seats = position_features(view)
        if not (self._table.has_seen(table) and all(map(self._seat.has_seen, seats))):
            return None
        shared = self._table.added_to(self._of_the_box, table)
        odds = [math.exp(self._score(self._seat.added_to(shared, seat))) for seat in seats]
        total = sum(odds)
        return [own / total for own in odds]

    def _score(self, hidden: Sequence[float]) -> float:
        """The weighted sum of the hidden units, of which a negative one counts as 0."""
        return sum(
            unit * weight for unit, weight in zip(hidden, self._output, strict=True) if unit > 0
        )


def evaluator_for(position: Position) -> Evaluator | None:
    """The evaluator for a game in this position, if it can be trusted there.

    It cannot with a ruleset unlike those that it was fitted to, or once a player has left.
    """
    figures = position.figures
    return None if OFF_BOARD in figures else _evaluator_of(position.rules, len(figures))


@lru_cache(maxsize=8)
def _evaluator_of(rules: Ruleset, players: int) -> Evaluator | None:
    if not can_be_described(rules):
        return None
    box, weights = box_features(rules, players), fitted_weights()
    return Evaluator(box, weights) if _Inputs(weights.box).has_seen(box) else None


@cache
def fitted_weights() -> Weights:
    """The weights that come with inuit."""
    return Weights.model_validate_json(files(__package__).joinpath("weights.json").read_bytes())
