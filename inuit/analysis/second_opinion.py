"""Looks for a better choice than the one that was played, and makes sure before it says so."""

import random
from typing import NamedTuple

from inuit.analysis.estimates import Estimate
from inuit.analysis.luck import Luck
from inuit.analysis.odds import FULL_PLAYOUTS, Forecaster, Moment
from inuit.analysis.playout import greedy_plan
from inuit.analysis.search import best_of, candidates
from inuit.game.dice.playing import Choice, event_for
from inuit.rules.events import Action

SMALLEST_THAT_MATTERS = 0.03
_EFFORT = 2
_MARGIN = 1.5
"""A gain must be this many times its error: three standard errors, as many turns are looked at."""


class Alternative(NamedTuple):
    """What could have been done, up to its first dip, and the chance that it would have added."""

    actions: list[Action]
    gain: Estimate
    after: str | None = None
    """The hole of the dip that it follows. With None it follows the roll."""


def second_opinion(
    forecaster: Forecaster, seed: int, played: Moment, after: str | None
) -> Alternative | None:
    """A choice that beats the one played by more than the noise of full playouts, if there is one.

    It is picked on some futures and measured on others, since picking flatters the winner.
    """
    view, seat, rng = played.view, played.view.position.seat, random.Random(seed)

    def worth(choice: Choice, luck: Luck) -> float:
        return forecaster.shares(Moment(view, [event_for(view.position, choice)]), luck)[seat]

    def gain_by(judge: Forecaster, first: int, count: int) -> Estimate:
        pairs = (judge.sample([played, Moment(view, plan)], first + it) for it in range(count))
        return Estimate.share_of([other[seat] - own[seat] for own, other in pairs])

    tries, judge = _EFFORT * forecaster.playouts, forecaster
    plan = greedy_plan(
        view, best_of(candidates(view), worth, tries, lambda: Luck(rng.getrandbits(64)))
    )
    if forecaster.evaluator:
        guess = gain_by(forecaster, seed + _EFFORT * FULL_PLAYOUTS, forecaster.playouts).value
        if guess < SMALLEST_THAT_MATTERS:
            return None  # Full playouts are dear, and would hardly confirm so small a gain.
        judge = forecaster.confirming(guess)
    gain = gain_by(judge, seed, _EFFORT * judge.playouts)
    if gain.value <= _MARGIN * gain.error or gain.value < SMALLEST_THAT_MATTERS:
        return None
    return Alternative([event for event in plan if isinstance(event, Action)], gain, after)
