"""Why one choice was better than another, in things that a child can count on the board."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from inuit.analysis.basic_bots import greedy_bot
from inuit.analysis.odds import Moment
from inuit.analysis.playout import EvenLuck, play_out
from inuit.base.models import Event
from inuit.game.dice.playing import Choice, View, event_for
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


def as_decided(actions: Sequence[Action]) -> list[Event]:
    """A choice's events. One that does not run up to a dip runs to the end of the turn."""
    return (
        [*actions] if actions and isinstance(actions[-1], HoleFished) else [*actions, TurnEnded()]
    )


def whole_plan(view: View, actions: Sequence[Action]) -> list[Action]:
    """A choice with the rest of its turn, as the playouts and the reasons take that to go."""
    later: list[Event] = []

    def choose(now: View) -> Choice:
        later.append(event_for(now.position, choice := greedy_bot(now)))
        return choice

    play_out(view, EvenLuck(0), as_decided(actions), turns=1, choose=choose)
    return [*actions, *(event for event in later if isinstance(event, Action))]


def reason_for(played: Moment, actions: Sequence[Action]) -> Reason | None:
    """The weightiest count that favours these actions, if any does."""
    better, own = _counts(played.view, as_decided(actions)), _counts(played.view, played.decided)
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
