"""Why one choice was better than another, in things that a child can count on the board."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from inuit.analysis.odds import Moment
from inuit.analysis.playout import EvenLuck, play_out
from inuit.base.models import Event
from inuit.game.dice.playing import View
from inuit.rules.events import Action, HoleFished, TurnEnded

Matter: TypeAlias = Literal["ends-ahead", "ends-behind", "dips", "own", "theirs", "near", "ice"]

_WEIGHTS: dict[Matter, float] = {
    "ends-ahead": 100,
    "ends-behind": -100,
    "dips": 3,
    "own": 1.5,
    "theirs": -1.5,
    "ice": 0.5,
    "near": 0.3,
}
"""Roughly what one more of each is worth. They only choose which true thing is said."""


class Reason(NamedTuple):
    """How much there is of something after the better choice, and after the one that was played."""

    matter: Matter
    better: int
    played: int


def reason_for(played: Moment, actions: Sequence[Action]) -> Reason | None:
    """The weightiest count that favours these actions, if any does."""
    is_whole = not actions or not isinstance(actions[-1], HoleFished)
    plan: list[Event] = [*actions, TurnEnded()] if is_whole else [*actions]
    better, own = _counts(played.view, plan), _counts(played.view, played.decided)
    gains = {matter: weight * (better[matter] - own[matter]) for matter, weight in _WEIGHTS.items()}
    matter = max(gains, key=gains.__getitem__)
    return Reason(matter, better[matter], own[matter]) if gains[matter] > 0 else None


def _counts(view: View, plan: Sequence[Event]) -> dict[Matter, int]:
    """At the end of the turn, if each dip that can bring a fish brings one."""
    later, seat = play_out(view, EvenLuck(0), plan, turns=1), view.position.seat
    position, free = later.position, ~later.position.taken
    here = 1 << position.figures[seat]
    own, theirs = (
        position.board.around(figures) & free for figures in (here, position.taken ^ here)
    )
    fresh = position.open & ~later.emptied
    return {
        "ends-ahead": seat in position.winners,
        "ends-behind": bool(position.end) and seat not in position.winners,
        "dips": sum(position.tubs[seat]) - sum(view.position.tubs[seat]),
        "own": (own & fresh).bit_count(),
        "theirs": (theirs & fresh).bit_count(),
        "near": (position.board.around(position.board.around(own)) & fresh).bit_count(),
        "ice": (own & position.closed).bit_count(),
    }
