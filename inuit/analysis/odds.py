"""Each player's chance of winning from a position, by playing on from it many times."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from inuit.analysis.estimates import Estimate
from inuit.analysis.evaluator.network import Evaluator, evaluator_for
from inuit.analysis.playout import Luck, play_out, shares_of_win
from inuit.base.models import Event
from inuit.game.dice.playing import View
from inuit.rules.position import Position

FULL_PLAYOUTS = 200
SHORT_PLAYOUTS = 80
_LARGE_CHANGE = 0.25


class Moment(NamedTuple):
    """What is known at some point, and what has been decided but has not yet met its luck."""

    view: View
    decided: Sequence[Event] = ()

    @property
    def is_over(self) -> bool:
        """Whether nothing is left to chance."""
        position = self.view.position
        return bool(position.end) and not position.in_turn


Samples = list[list[float]]
"""For each future, each player's share of the win."""


class Forecaster(NamedTuple):
    """A way to estimate chances: playouts to the end, or short ones that end in an evaluator."""

    playouts: int = FULL_PLAYOUTS
    evaluator: Evaluator | None = None

    @classmethod
    def quickest(cls, position: Position) -> Forecaster:
        """Short playouts where the evaluator can be trusted, and else full ones."""
        evaluator = evaluator_for(position)
        return cls(SHORT_PLAYOUTS, evaluator) if evaluator else cls()

    def confirming(self, change: float) -> Forecaster:
        """Full playouts for a change that was found. If short ones found a large one, fewer do."""
        if self.evaluator is None:
            return self
        return Forecaster(FULL_PLAYOUTS // 2 if abs(change) > _LARGE_CHANGE else FULL_PLAYOUTS)

    def shares(self, moment: Moment, luck: Luck) -> list[float]:
        """Each player's share of the win in one future."""
        view, decided = moment
        if self.evaluator is None:
            return shares_of_win(play_out(view, luck, decided).position)
        view = play_out(view, luck, decided, turns=_short_length(view.position, luck))
        if not view.position.end and (guess := self.evaluator.chances(view)):
            return guess
        return shares_of_win(play_out(view, luck.sequel).position)

    def sample(self, moments: Sequence[Moment], seed: int) -> Samples:
        """The shares from each moment, in the one future that the seed gives."""
        luck = Luck(seed)
        return [self.shares(moment, luck) for moment in moments]

    def forecast(self, moment: Moment, seed: int = 0) -> list[Estimate]:
        """Each player's chance at one moment."""
        return self.chances(moment, [self.shares(moment, Luck(own)) for own in self.seeds(seed)])

    def seeds(self, seed: int) -> range:
        """The seed of each future."""
        return range(seed * 10**9, seed * 10**9 + self.playouts)

    def chances(self, moment: Moment, samples: Samples) -> list[Estimate]:
        """Each player's chance, from the samples of one moment."""
        estimates = [Estimate.share_of(shares) for shares in zip(*samples, strict=True)]
        if moment.is_over:
            return [Estimate(estimate.value, 0.0) for estimate in estimates]
        own_error = self.evaluator.errors.chance if self.evaluator else 0
        return [
            estimate.widened(own_error * math.sqrt(estimate.value * (1 - estimate.value)))
            for estimate in estimates
        ]

    def change(self, differences: Sequence[float]) -> Estimate:
        """A change in a chance, from the difference that it makes in each future."""
        own_error = self.evaluator.errors.change if self.evaluator else 0
        size = math.hypot(*differences) / math.sqrt(len(differences))
        return Estimate.mean_of(differences).widened(own_error * size)


def _short_length(position: Position, luck: Luck) -> int:
    """About two rounds. In one future, playouts from all moments end before the same player.

    The evaluator is a little off about the worth of being next. If that player changed from turn
    to turn, a review would count this as luck at every roll, and it would add up.
    """
    players = len(position.figures)
    fewest = 2 * players - players // 2
    return fewest + (luck.seed - position.turn - fewest) % players
