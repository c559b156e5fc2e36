"""Reviewing a line a moment at a time, so that a page can show how far it is, and stop it."""

import time
from collections.abc import Generator

from inuit.analysis.review import Review, review_in_steps
from inuit.game.game import Game
from inuit.lesson.appraisal import Appraisal
from inuit.lesson.lesson import Lesson

_SECONDS_AT_A_TIME = 0.5
_MOST_UNDER_WAY = 8

_under_way: dict[tuple[object, ...], Generator[float, None, Review]] = {}
"""Only a saving of work: a review that is not found here is begun again, and ends the same."""


def review_on(lesson: Lesson, number: int) -> Lesson | float:
    """Work on a line's review. Gives the lesson with it, or else the share that is done."""
    line = lesson.line(number)
    key, until = _play_of(line.game), time.monotonic() + _SECONDS_AT_A_TIME
    steps = _under_way.pop(key, None) or review_in_steps(line.game, workers=1)
    try:
        done = next(steps)
        while time.monotonic() < until:
            done = next(steps)
    except StopIteration as stop:
        return lesson.with_line(number, line._replace(appraisal=Appraisal.of(stop.value)))
    _under_way[key] = steps
    for oldest in list(_under_way)[:-_MOST_UNDER_WAY]:
        _under_way.pop(oldest, None)
    return done


def _play_of(game: Game) -> tuple[object, ...]:
    """What stays the same when a note is written meanwhile."""
    played = (step.seq for stage in game.stages for step in stage.steps())
    corrected = (it.seq for it in game.history.corrections)
    return game.id, game.events[max([1, *played, *corrected]) - 1]["hash"]
