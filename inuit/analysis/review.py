"""A game's review: how the chances moved, and whether roll, choice or catch moved them."""

import math
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import NamedTuple, cast

from inuit.analysis.course import PARTS, Course, Part, greedy_choices, links_of, sample_chain
from inuit.analysis.estimates import Estimate
from inuit.analysis.key_turns import KeyTurn, key_turns, luckiest, measured_again
from inuit.analysis.mistakes import better_than, decisions_by_turn
from inuit.analysis.odds import Forecaster
from inuit.base.cores import spread
from inuit.base.refusal import Refusal
from inuit.game.entry import Stage
from inuit.game.game import Game

_SHARE_OF_THE_COURSE = 0.5
"""Roughly how much of the work comes before the search for mistakes."""


class TurnReview(NamedTuple):
    """The chances after a turn, and for each part of it, how it changed those of each player."""

    turn: int
    seat: int
    chances: list[Estimate]
    parts: dict[Part, list[Estimate]]

    def own(self, part: Part) -> Estimate:
        """The change for the player whose turn it was."""
        return self.parts[part][self.seat]


class Review(NamedTuple):
    """A whole review. `start`, `luck` and `skill` go by seat."""

    playouts: int
    used_evaluator: bool
    start: list[Estimate]
    turns: list[TurnReview]
    key_turns: list[KeyTurn]
    luck: list[Estimate]
    """What all of a player's own rolls and catches added to their chance."""
    skill: list[Estimate]
    """What all their clear mistakes took from it, and so never above 0."""


Steps = Generator[float, None, Review]
"""A review under way. It yields the share of the work that is done, and returns the review."""


def review(
    game: Game,
    playouts: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    on_progress: Callable[[float], object] = lambda _: None,
) -> Review:
    """Review a game with so many full `playouts` for each estimate, or else the quickest way."""
    steps = review_in_steps(game, playouts, seed, workers)
    while True:
        try:
            on_progress(next(steps))
        except StopIteration as stop:
            return cast("Review", stop.value)


def review_in_steps(
    game: Game, playouts: int | None = None, seed: int = 0, workers: int | None = None
) -> Steps:
    """The same, for a caller who cannot wait for all of it."""
    if not game.position.started:
        raise Refusal("not-started")
    forecaster = Forecaster(playouts) if playouts else Forecaster.quickest(game.position)
    links, seeds, futures = list(links_of(game)), forecaster.seeds(seed), []
    sample = partial(sample_chain, forecaster, links, greedy_choices(links))
    for future in spread(sample, seeds, workers, batch=4):
        futures.append(future)
        yield _SHARE_OF_THE_COURSE * len(futures) / len(seeds)
    course = Course(links, forecaster, futures)
    measure = partial(measured_again, forecaster, seeds.stop)
    lucky = list(filter(None, spread(measure, luckiest(game.turns, course), workers, batch=1)))
    decisions, mistakes = decisions_by_turn(game), {}
    search = partial(better_than, seed=seed, playouts=playouts or 0)
    for turn, better in zip(decisions, spread(search, decisions.values(), workers, 2), strict=True):
        if better:
            mistakes[turn] = better
        yield 1 - (1 - _SHARE_OF_THE_COURSE) * (1 - turn / len(game.turns))
    keys = key_turns(game.turns, lucky, mistakes)
    seats = range(len(game.names))
    return Review(
        playouts=forecaster.playouts,
        used_evaluator=forecaster.evaluator is not None,
        start=course.chances_after(0),
        turns=[_review_turn(stage, course) for stage in game.turns],
        key_turns=keys,
        luck=[_luck(game.turns, course, seat) for seat in seats],
        skill=[_skill(keys, seat) for seat in seats],
    )


def _review_turn(stage: Stage, course: Course) -> TurnReview:
    seats = range(len(stage.after.figures))
    parts = {
        part: [course.change(course.places(stage.turn, part), seat) for seat in seats]
        for part in PARTS
    }
    after = course.chances_after(stage.turn)
    if stage.after.end:
        after = [Estimate(estimate.value, 0.0) for estimate in after]
    return TurnReview(stage.turn, stage.seat or 0, after, parts)


def _luck(turns: Sequence[Stage], course: Course, seat: int) -> Estimate:
    own = (stage.turn for stage in turns if stage.seat == seat)
    return course.change([at for turn in own for at in course.places(turn, "roll", "catch")], seat)


def _skill(keys: Sequence[KeyTurn], seat: int) -> Estimate:
    gains = [key.better.gain for key in keys if key.better and key.seat == seat]
    return Estimate(
        math.fsum(-gain.value for gain in gains), math.hypot(*(gain.error for gain in gains))
    )
