"""Each player's chance of winning from a position, by playing it out many times."""

from collections.abc import Sequence
from typing import NamedTuple

from inuit.analysis.estimates import Estimate
from inuit.analysis.luck import Luck
from inuit.analysis.playout import play_out, shares_of_win
from inuit.game.dice.playing import View
from inuit.models import Event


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


def sample(moments: Sequence[Moment], seed: int) -> Samples:
    """Each player's share of the win from each moment, in the one future that the seed gives."""
    luck = Luck(seed)
    return [shares_of_win(play_out(view, luck, decided).position) for view, decided in moments]


def chances(moment: Moment, samples: Samples) -> list[Estimate]:
    """Each player's chance, from the samples of one moment."""
    estimates = [Estimate.share_of(shares) for shares in zip(*samples, strict=True)]
    return [Estimate(it.value, 0.0) for it in estimates] if moment.is_over else estimates
