"""The turns that mattered: each clear mistake, and the most luck. Both rest on full playouts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from inuit.analysis.course import Course, Part
from inuit.analysis.estimates import Estimate
from inuit.analysis.mistakes import SMALLEST_THAT_MATTERS, Alternative
from inuit.analysis.odds import Forecaster, Moment
from inuit.game.entry import Stage

_LUCKIEST = 3


class KeyTurn(NamedTuple):
    """A turn that mattered. `cause` is "choice" only if another was better beyond the noise."""

    turn: int
    seat: int
    cause: Part
    change: Estimate
    better: Alternative | None


class Stroke(NamedTuple):
    """The luckier part of a turn, with the moments around its roll or each of its catches."""

    key: KeyTurn
    moments: list[tuple[Moment, Moment]]


def luckiest(turns: Sequence[Stage], course: Course) -> list[Stroke]:
    """The few turns with the most luck, good or bad."""
    every = (_stroke(course, stage.turn, stage.seat or 0) for stage in turns)
    by_size = sorted(every, key=lambda stroke: -abs(stroke.key.change.value))
    return [stroke for stroke in by_size[:_LUCKIEST] if _stands_out(stroke.key.change)]


def measured_again(forecaster: Forecaster, seed: int, stroke: Stroke) -> KeyTurn | None:
    """A stroke of luck in new futures, since those that made it stand out flatter it."""
    key, judge = stroke.key, forecaster.confirming(stroke.key.change.value)

    def difference(future: int) -> float:
        pairs = (judge.sample(moments, future) for moments in stroke.moments)
        return sum(after[key.seat] - before[key.seat] for before, after in pairs)

    change = judge.change([difference(seed + offset) for offset in range(judge.playouts)])
    return key._replace(change=change) if _stands_out(change) else None


def key_turns(
    turns: Sequence[Stage], lucky: Iterable[KeyTurn], mistakes: Mapping[int, Alternative]
) -> list[KeyTurn]:
    """Both kinds in the order of play. In a turn with both, the greater is the cause."""
    found = {key.turn: key._replace(better=mistakes.get(key.turn)) for key in lucky}
    for turn, better in mistakes.items():
        if turn not in found or abs(found[turn].change.value) < better.gain.value:
            loss = Estimate(-better.gain.value, better.gain.error)
            found[turn] = KeyTurn(turn, turns[turn - 1].seat or 0, "choice", loss, better)
    return sorted(found.values())


def _stroke(course: Course, turn: int, seat: int) -> Stroke:
    links = course.links
    roll, catch = (course.change(course.places(turn, part), seat) for part in ("roll", "catch"))
    part: Part = "roll" if abs(roll.value) > abs(catch.value) else "catch"
    moments = [(links[at - 1].moment, links[at].moment) for at in course.places(turn, part)]
    return Stroke(KeyTurn(turn, seat, part, roll if part == "roll" else catch, None), moments)


def _stands_out(luck: Estimate) -> bool:
    return abs(luck.value) > max(luck.error, SMALLEST_THAT_MATTERS)
