"""The turns that mattered, and any better choice in them. Both always rest on full playouts."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inuit.analysis.course import Course, Part
from inuit.analysis.estimates import Estimate
from inuit.analysis.odds import FULL_PLAYOUTS, Forecaster, Moment
from inuit.analysis.playout import Luck, greedy_plan
from inuit.analysis.search import best_of, candidates
from inuit.game.dice.playing import Choice, event_for
from inuit.game.entry import Stage
from inuit.rules.events import Action

_KEY_TURNS = 3
_DOUBTFUL_CHOICES = 5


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


class KeyTurn(NamedTuple):
    """A turn that mattered. `cause` is "choice" only if another was better beyond the noise."""

    turn: int
    seat: int
    cause: Part
    change: Estimate
    better: Alternative | None


class Suspect(NamedTuple):
    """A turn that may have mattered, with all that a closer look at it needs."""

    turn: int
    seat: int
    decision: tuple[Moment, str | None] | None
    """Its most doubtful choice, and the hole of the dip before that."""
    luckier_part: Part
    luck: Estimate
    strokes: list[tuple[Moment, Moment]]
    """The moments before and after each roll or catch of that part."""
    is_among_the_luckiest: bool = False


def suspects_among(turns: Sequence[Stage], course: Course) -> list[Suspect]:
    """The turns whose choices look worst, and those with the most luck."""
    every = [_suspect(course, stage.turn, stage.seat or 0) for stage in turns]

    def trust_in(suspect: Suspect) -> tuple[float, float]:
        """All of greedy's own choices score 0. Among those, doubt the ones with most at stake."""
        at_stake = (
            abs(suspect.luck.value) if suspect.decision and _options(suspect.decision[0]) > 1 else 0
        )
        return course.change(course.places(suspect.turn, "choice"), suspect.seat).value, -at_stake

    by_choice = {suspect.turn for suspect in sorted(every, key=trust_in)[:_DOUBTFUL_CHOICES]}
    by_luck = {
        suspect.turn
        for suspect in sorted(every, key=lambda suspect: -abs(suspect.luck.value))[:_KEY_TURNS]
    }
    return [
        suspect._replace(is_among_the_luckiest=suspect.turn in by_luck)
        for suspect in every
        if suspect.turn in by_choice | by_luck
    ]


def examine(forecaster: Forecaster, seed: int, suspect: Suspect) -> KeyTurn | None:
    """What made a turn matter, if anything did. `seed` begins futures that were not used yet."""
    turn, seat, decision, part, luck, strokes, is_among_the_luckiest = suspect
    better = _second_opinion(forecaster, seed, *decision) if decision else None
    if not (better or is_among_the_luckiest):
        return None
    is_outweighed = better and abs(luck.value) + luck.error < better.gain.value
    if _stands_out(luck) and not is_outweighed:
        # Measured anew, since the futures that made it stand out flatter it.
        luck = _measured(forecaster.confirming(luck.value), seed, strokes, seat)
    if better and not (_stands_out(luck) and abs(luck.value) > better.gain.value):
        loss = Estimate(-better.gain.value, better.gain.error)
        return KeyTurn(turn, seat, "choice", loss, better)
    return KeyTurn(turn, seat, part, luck, better) if _stands_out(luck) else None


def biggest(key_turns: Iterable[KeyTurn]) -> list[KeyTurn]:
    """The few turns with the best other choice and the few with most luck, in the order of play."""
    by_size = sorted(key_turns, key=lambda key_turn: -abs(key_turn.change.value))
    gains = sorted(
        ((key_turn.better.gain, key_turn) for key_turn in by_size if key_turn.better), reverse=True
    )
    choices = [key_turn for _, key_turn in gains[:_KEY_TURNS]]
    lucky = [
        key_turn for key_turn in by_size if key_turn.cause != "choice" and key_turn not in choices
    ]
    return sorted(choices + lucky[: max(2, _KEY_TURNS - len(choices))])


def _suspect(course: Course, turn: int, seat: int) -> Suspect:
    links = course.links
    roll, catch = (course.change(course.places(turn, part), seat) for part in ("roll", "catch"))
    part: Part = "roll" if abs(roll.value) > abs(catch.value) else "catch"
    strokes = [(links[at - 1].moment, links[at].moment) for at in course.places(turn, part)]
    worst = min(
        course.places(turn, "choice"),
        key=lambda at: (course.change([at], seat).value, -_options(links[at].moment)),
        default=None,
    )
    decision = None if worst is None else (links[worst].moment, links[worst - 1].dip)
    return Suspect(turn, seat, decision, part, roll if part == "roll" else catch, strokes)


def _options(decision: Moment) -> int:
    return len(candidates(decision.view))


def _stands_out(luck: Estimate) -> bool:
    return abs(luck.value) > max(luck.error, SMALLEST_THAT_MATTERS)


def _measured(
    forecaster: Forecaster, seed: int, strokes: Sequence[tuple[Moment, Moment]], seat: int
) -> Estimate:
    def difference(future: int) -> float:
        pairs = (forecaster.sample(stroke, future) for stroke in strokes)
        return sum(after[seat] - before[seat] for before, after in pairs)

    return forecaster.change([difference(seed + offset) for offset in range(forecaster.playouts)])


def _second_opinion(
    forecaster: Forecaster, seed: int, played: Moment, after: str | None
) -> Alternative | None:
    """A choice that beats the one played by more than the noise of full playouts, if there is one.

    It is picked on some futures and measured on others, since picking flatters the winner.
    """
    view, seat, rng = played.view, played.view.position.seat, random.Random(seed)

    def worth(choice: Choice, luck: Luck) -> float:
        return forecaster.shares(Moment(view, [event_for(view.position, choice)]), luck)[seat]

    def gain_by(judge: Forecaster, first: int, count: int) -> Estimate:
        pairs = (
            judge.sample([played, Moment(view, plan)], first + offset) for offset in range(count)
        )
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
