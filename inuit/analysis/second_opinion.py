"""Looks for a better choice than the one that was played, and makes sure before it says so."""

import random
from typing import NamedTuple

from inuit.analysis.basic_bots import greedy_bot
from inuit.analysis.estimates import Estimate
from inuit.analysis.luck import Luck
from inuit.analysis.odds import Moment, sample
from inuit.analysis.playout import play_out, shares_of_win
from inuit.analysis.search import best_of, candidates
from inuit.game.dice.playing import Choice, View, event_for
from inuit.models import Event
from inuit.rules import engine
from inuit.rules.events import Action, HoleFished

_EFFORT = 2
_MARGIN = 1.5
"""A gain must be this many times its error: three standard errors, as many turns are looked at."""


class Alternative(NamedTuple):
    """What could have been done, up to its first dip, and the chance that it would have added."""

    actions: list[Action]
    gain: Estimate


def second_opinion(playouts: int, seed: int, played: Moment | None) -> Alternative | None:
    """A choice that beats the one played by more than the noise, if there is one.

    It is picked on some futures and measured on others, since picking flatters the winner.
    """
    if played is None:
        return None
    view, seat = played.view, played.view.position.seat

    def worth(choice: Choice, luck: Luck) -> float:
        return shares_of_win(play_out(view, luck, [event_for(view.position, choice)]).position)[
            seat
        ]

    rng = random.Random(seed)
    best = best_of(candidates(view), worth, _EFFORT * playouts, lambda: Luck(rng.getrandbits(64)))
    plan = _plan(view, best)
    pairs = (sample([played, Moment(view, plan)], seed + n) for n in range(_EFFORT * playouts))
    gain = Estimate.share_of([other[seat] - own[seat] for own, other in pairs])
    actions = [event for event in plan if isinstance(event, Action)]
    return Alternative(actions, gain) if gain.value > _MARGIN * gain.error else None


def _plan(view: View, first: Choice) -> list[Event]:
    """A first choice, and the greedy ones after it, up to a dip or the end of the turn."""
    position, events = view.position, [event_for(view.position, first)]
    while isinstance(events[-1], Action) and not isinstance(events[-1], HoleFished):
        position = engine.apply(position, events[-1])
        events.append(event_for(position, greedy_bot(View(position, view.emptied))))
    return events
