"""Looks for a better choice than the one that was played, and makes sure before it says so."""

import random
from typing import NamedTuple

from inuit.analysis.basic_bots import greedy_bot
from inuit.analysis.estimates import Estimate
from inuit.analysis.luck import Luck
from inuit.analysis.odds import Forecaster, Moment
from inuit.analysis.search import best_of, candidates
from inuit.game.dice.playing import Choice, View, event_for
from inuit.models import Event
from inuit.rules import engine
from inuit.rules.events import Action, HoleFished

SMALLEST_THAT_MATTERS = 0.03
_EFFORT = 2
_MARGIN = 1.5
"""A gain must be this many times its error: three standard errors, as many turns are looked at."""


class Alternative(NamedTuple):
    """What could have been done, up to its first dip, and the chance that it would have added."""

    actions: list[Action]
    gain: Estimate


def second_opinion(forecaster: Forecaster, seed: int, played: Moment) -> Alternative | None:
    """A choice that beats the one played by more than the noise of full playouts, if there is one.

    It is picked on some futures and measured on others, since picking flatters the winner.
    """
    view, seat, full = played.view, played.view.position.seat, forecaster.in_full
    effort, rng = _EFFORT * full.playouts, random.Random(seed)

    def worth(choice: Choice, luck: Luck) -> float:
        return forecaster.shares(Moment(view, [event_for(view.position, choice)]), luck)[seat]

    def gain_by(judge: Forecaster, futures: range) -> Estimate:
        pairs = (judge.sample([played, Moment(view, plan)], it) for it in futures)
        return Estimate.share_of([other[seat] - own[seat] for own, other in pairs])

    plan = _plan(view, best_of(candidates(view), worth, effort, lambda: Luck(rng.getrandbits(64))))
    futures = range(seed, seed + effort + forecaster.playouts)
    if forecaster.evaluator and gain_by(forecaster, futures[effort:]).value < SMALLEST_THAT_MATTERS:
        return None  # Full playouts are dear, and would hardly confirm so small a gain.
    gain = gain_by(full, futures[:effort])
    if gain.value <= _MARGIN * gain.error or gain.value < SMALLEST_THAT_MATTERS:
        return None
    return Alternative([event for event in plan if isinstance(event, Action)], gain)


def _plan(view: View, first: Choice) -> list[Event]:
    """A first choice, and the greedy ones after it, up to a dip or the end of the turn."""
    position, events = view.position, [event_for(view.position, first)]
    while isinstance(events[-1], Action) and not isinstance(events[-1], HoleFished):
        position = engine.apply(position, events[-1])
        events.append(event_for(position, greedy_bot(View(position, view.emptied))))
    return events
