"""Mistakes: choices that another one beats clearly, in playouts to the end of the game.

Full playouts are dear, so the other choices are sifted first: all by a glance at where they lead,
and the best of those in short playouts. The sifting may miss a mistake, but cannot make one up.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, groupby, islice
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from inuit.analysis.course import Decision, decisions_in, links_of
from inuit.analysis.estimates import Estimate
from inuit.analysis.odds import Forecaster, Moment
from inuit.analysis.playout import EvenLuck, Luck, greedy_plan, play_out
from inuit.analysis.search import candidates, guesser_for, is_near_the_end
from inuit.base.models import Event
from inuit.game.dice.playing import Choice, View
from inuit.game.game import Game
from inuit.game.remembering import remembered_with_game
from inuit.rules import engine
from inuit.rules.events import Action

Plan: TypeAlias = Sequence[Event]

SMALLEST_THAT_MATTERS = 0.03
_BY_A_GLANCE, _BY_RULES_OF_THUMB = 4, 3
_SIFTING = ((6, 7), (12, 4), (20, 3), (32, 2))
"""Each round's further futures, and the most plans that go into it."""
_MARGINS = {50: 2.0, 100: 1.7, 200: 1.4, 400: 1.2, 800: 1.0}
"""After so many full playouts, a gain must pass what matters by so many times its error.

Early looks ask for more, since one of several would otherwise catch a run of luck.
"""
_WORTH_MEASURING, _WORTH_IT_NEAR_THE_END = 0.09, 0.06
"""A gain that is surely smaller is dropped. Near the end playouts are short, so less will do."""
_DECISIVE_GAIN = 0.35
"""What a choice may gain in a rare future, which a few futures can all lack."""


class Alternative(NamedTuple):
    """What could have been done, up to its first dip, and the chance that it would have added."""

    actions: list[Action]
    gain: Estimate
    after: str | None = None
    """The hole of the dip that it follows. With None it follows the roll."""


@remembered_with_game
def decisions_by_turn(game: Game) -> dict[int, list[Decision]]:
    """The decisions of each turn that can be judged."""
    decisions = decisions_in(list(links_of(game))) if game.position.started else []
    return {turn: list(own) for turn, own in groupby(decisions, attrgetter("turn"))}


def better_than(
    decisions: Sequence[Decision], seed: int = 0, playouts: int = 0
) -> Alternative | None:
    """What mends the worst mistake among a turn's decisions, if there is one.

    A plan is picked on some futures and measured on others, since picking flatters the winner.
    Its gain rests on at least so many `playouts`.
    """
    found = []
    for turn, played, after in decisions:
        lucks = map(Luck, count(seed * 10**9 + turn * 10**5))
        if (plan := _sifted(played, lucks)) and (gain := _confirmed(played, plan, lucks, playouts)):
            actions = [event for event in plan if isinstance(event, Action)]
            found.append(Alternative(actions, gain, after))
    return max(found, key=attrgetter("gain"), default=None)


def played_instead(better: Alternative, game: Game, turn: int) -> Moment | None:
    """The choice that it would replace. Advice from a saved lesson may fit none."""
    decisions = decisions_by_turn(game).get(turn, ())
    return next((own.played for own in decisions if own.after == better.after), None)


def _sifted(played: Moment, lucks: Iterator[Luck]) -> Plan | None:
    """The plan that looks best, if it looks good enough for a closer look."""
    view, turns = played.view, 2 * len(played.view.position.figures)
    guess = guesser_for(view.position)
    racing = [(plan, list[float]()) for plan in _likeliest_plans(view, guess)]
    for futures, most in _SIFTING:
        if not (racing := racing[:most]):
            break
        for luck in islice(lucks, futures):
            own = guess(play_out(view, luck, played.decided, turns))
            for plan, gains in racing:
                gains.append(guess(play_out(view, luck, plan, turns)) - own)
        racing = [runner for runner in racing if _is_hopeful(runner[1], view)]
        racing.sort(key=lambda runner: -sum(runner[1]))
    return racing[0][0] if racing else None


def _is_hopeful(gains: Sequence[float], view: View) -> bool:
    value, error = Estimate.mean_of(gains)
    wanted = _WORTH_IT_NEAR_THE_END if is_near_the_end(view.position) else _WORTH_MEASURING
    return value + max(error, _DECISIVE_GAIN / len(gains)) > wanted


def _likeliest_plans(view: View, guess: Callable[[View], float]) -> list[Plan]:
    """The plans that leave the player best placed, and those that the search bot would try."""
    choices: list[Choice] = [*engine.choices(view.position)]
    choices += [None] * engine.may_end_turn(view.position)
    if len(choices) < 2:
        return []
    plans, luck = (greedy_plan(view, choice) for choice in choices), EvenLuck(0)
    ranked = sorted(plans, key=lambda plan: -guess(play_out(view, luck, plan, turns=1)))
    more = (greedy_plan(view, choice) for choice in candidates(view)[:_BY_RULES_OF_THUMB])
    likeliest: list[Plan] = [*ranked[:_BY_A_GLANCE]]
    return likeliest + [plan for plan in more if plan not in likeliest]


def _confirmed(played: Moment, plan: Plan, lucks: Iterator[Luck], fewest: int) -> Estimate | None:
    """A plan's gain in as many full playouts as it takes to be sure, or None if it is small."""
    seat, other, full = played.view.position.seat, Moment(played.view, plan), Forecaster()
    gains: list[float] = []
    for playouts, margin in _MARGINS.items():
        for luck in islice(lucks, max(playouts, fewest) - len(gains)):
            gains.append(full.shares(other, luck)[seat] - full.shares(played, luck)[seat])
        gain = Estimate.share_of(gains)
        if gain.value - margin * gain.error > SMALLEST_THAT_MATTERS:
            return gain
        if not _is_hopeful(gains, played.view):
            break
    return None
