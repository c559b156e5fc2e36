"""A game's review: how the chances moved, and whether roll, choice or catch moved them."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias, cast

from inuit.analysis.estimates import Estimate
from inuit.analysis.odds import Moment, Samples, chances, sample
from inuit.analysis.second_opinion import Alternative, second_opinion
from inuit.cores import spread
from inuit.game.dice.dealer import emptied_by, emptied_in
from inuit.game.dice.playing import View
from inuit.game.game import Game
from inuit.game.stages import Stage
from inuit.models import Event
from inuit.refusal import Refusal
from inuit.rules.events import HoleFished

Part: TypeAlias = Literal["roll", "choice", "catch", "other"]
PARTS: tuple[Part, ...] = ("roll", "choice", "catch", "other")
PLAYOUTS = 200

_KEY_TURNS = 3
_SUSPECTS = 5
_SMALLEST_THAT_MATTERS = 0.03
_SHARE_OF_PLAYOUTS = 0.7
"""Roughly how much of the work comes before the second opinions."""


class TurnReview(NamedTuple):
    """The chances after a turn, and for each part of it, how it changed those of each player."""

    turn: int
    seat: int
    chances: list[Estimate]
    parts: dict[Part, list[Estimate]]

    def own(self, part: Part) -> Estimate:
        """The change for the player whose turn it was."""
        return self.parts[part][self.seat]


class KeyTurn(NamedTuple):
    """A turn that mattered. `cause` is "choice" only if another was better beyond the noise."""

    turn: int
    seat: int
    cause: Part
    change: Estimate
    better: Alternative | None


class Review(NamedTuple):
    """A whole review."""

    playouts: int
    start: list[Estimate]
    turns: list[TurnReview]
    key_turns: list[KeyTurn]


class _Link(NamedTuple):
    """One link of a game's chain of moments, with what led to it."""

    turn: int
    part: Part
    moment: Moment


def review(
    game: Game,
    playouts: int = PLAYOUTS,
    seed: int = 0,
    workers: int | None = None,
    watch: Callable[[Iterator[Samples]], Iterable[Samples]] = iter,
) -> Review:
    """Review a game. `watch` is handed the playouts as they are made, to show progress."""
    steps = review_in_steps(game, playouts, seed, workers, watch)
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return cast("Review", stop.value)


def review_in_steps(
    game: Game,
    playouts: int = PLAYOUTS,
    seed: int = 0,
    workers: int | None = None,
    watch: Callable[[Iterator[Samples]], Iterable[Samples]] = iter,
) -> Generator[float, None, Review]:
    """The same, for a caller who cannot wait: after each step it yields the share that is done."""
    if not game.position.started:
        raise Refusal("not-started")
    links = list(_links(game))
    moments = [link.moment for link in links]
    seeds = range(seed * 10**9, seed * 10**9 + playouts)
    futures = []
    for future in watch(spread(partial(sample, moments), seeds, workers, batch=4)):
        futures.append(future)
        yield _SHARE_OF_PLAYOUTS * len(futures) / playouts
    samples: list[Samples] = [list(of_moment) for of_moment in zip(*futures, strict=True)]
    places: dict[int, list[int]] = {}
    for place, link in enumerate(links):
        places.setdefault(link.turn, []).append(place)
    turns = [_review_turn(stage, places[stage.turn], links, samples) for stage in game.turns]
    start = chances(moments[0], samples[0])
    suspects = _suspects(turns)
    decisions = [_worst_decision(it, places[it.turn], links, samples) for it in suspects]
    opinions = []
    for it in spread(partial(second_opinion, playouts, seeds.stop), decisions, workers, batch=1):
        opinions.append(it)
        yield _SHARE_OF_PLAYOUTS + (1 - _SHARE_OF_PLAYOUTS) * len(opinions) / len(decisions)
    found = filter(None, map(_judge, suspects, opinions))
    key = sorted(found, key=lambda it: -abs(it.change.value))
    return Review(playouts, start, turns, sorted(_balanced(key)))


def _links(game: Game) -> Iterator[_Link]:
    emptied = 0
    opening = game.up_to(0)
    yield _Link(0, "other", Moment(View(opening[-1].after, 0)))
    for stage in game.stages[len(opening) :]:
        before, emptied = emptied, emptied | emptied_in([stage])
        if _can_be_split(stage):
            yield from _split(stage, before)
        elif stage.entry.kind != "result":
            yield _Link(stage.turn, "other", Moment(View(stage.after, emptied)))


def _can_be_split(stage: Stage) -> bool:
    roll, dips = stage.entry.roll, (it for it in stage.entry.actions if isinstance(it, HoleFished))
    seen = roll is not None and roll.dots is not None and all(dip.catch for dip in dips)
    return seen and not stage.breaches


def _split(stage: Stage, emptied: int) -> Iterator[_Link]:
    """A choice runs up to the next dip, and is judged before that dip's catch is known."""
    roll, *steps = stage.steps()
    known = View(roll.after, emptied)
    decided: list[Event] = []
    yield _Link(stage.turn, "roll", Moment(known))
    for step in steps:
        decided.append(step.event)
        if isinstance(step.event, HoleFished):
            if (
                emptied & 1 << step.before.board.find(step.event.hole)
                and step.after.tubs == step.before.tubs
            ):
                continue  # Nothing came from a hole that was known to be empty: no luck in that.
            emptied |= emptied_by([step])
            yield _Link(stage.turn, "choice", Moment(known, decided))
            known, decided = View(step.after, emptied), []
            yield _Link(stage.turn, "catch", Moment(known))
    if decided:
        yield _Link(stage.turn, "choice", Moment(known, decided))


def _review_turn(
    stage: Stage, places: list[int], links: Sequence[_Link], samples: Sequence[Samples]
) -> TurnReview:
    seats, futures = range(len(stage.after.figures)), range(len(samples[0]))
    parts = {}
    for part in PARTS:
        steps = [(samples[at - 1], samples[at]) for at in places if links[at].part == part]
        parts[part] = [
            Estimate.mean_of(
                [sum(now[f][seat] - was[f][seat] for was, now in steps) for f in futures]
            )
            for seat in seats
        ]
    last = places[-1]
    after = chances(links[last].moment, samples[last])
    if stage.after.end:
        after = [Estimate(it.value, 0.0) for it in after]
    return TurnReview(stage.turn, stage.seat or 0, after, parts)


def _suspects(turns: Sequence[TurnReview]) -> list[TurnReview]:
    """The turns whose choices look worst, and those with the most luck."""
    by_choice = sorted(turns, key=lambda it: it.own("choice").value)[:_SUSPECTS]
    by_luck = sorted(turns, key=lambda it: -abs(it.own(_luckier_part(it)).value))[:_KEY_TURNS]
    return [it for it in turns if it in by_choice or it in by_luck]


def _luckier_part(turn: TurnReview) -> Part:
    return "roll" if abs(turn.own("roll").value) > abs(turn.own("catch").value) else "catch"


def _worst_decision(
    turn: TurnReview, places: list[int], links: Sequence[_Link], samples: Sequence[Samples]
) -> Moment | None:
    def change(at: int) -> float:
        return sum(
            now[turn.seat] - was[turn.seat]
            for was, now in zip(samples[at - 1], samples[at], strict=True)
        )

    choices = [at for at in places if links[at].part == "choice"]
    return links[min(choices, key=change)].moment if choices else None


def _judge(turn: TurnReview, better: Alternative | None) -> KeyTurn | None:
    part = _luckier_part(turn)
    luck = turn.own(part)
    is_luck = abs(luck.value) > max(luck.error, _SMALLEST_THAT_MATTERS)
    if better and better.gain.value < _SMALLEST_THAT_MATTERS:
        better = None
    if better and not (is_luck and abs(luck.value) > better.gain.value):
        return KeyTurn(
            turn.turn, turn.seat, "choice", Estimate(-better.gain.value, better.gain.error), better
        )
    return KeyTurn(turn.turn, turn.seat, part, luck, better) if is_luck else None


def _balanced(key_turns: Sequence[KeyTurn]) -> list[KeyTurn]:
    """The biggest few choices and the biggest few strokes of luck."""
    choices = [it for it in key_turns if it.cause == "choice"][:_KEY_TURNS]
    return (
        choices
        + [it for it in key_turns if it.cause != "choice"][: max(2, _KEY_TURNS - len(choices))]
    )
