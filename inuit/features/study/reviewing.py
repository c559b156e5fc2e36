"""The chances at one moment, and a line's review in steps that a page can show and stop."""

import time

from inuit.analysis.estimates import Estimate
from inuit.analysis.odds import Forecaster, Moment
from inuit.analysis.review import Steps, review_in_steps
from inuit.base.refusal import WrongCall
from inuit.features.study.lesson import Appraisal, Lesson, LessonLine
from inuit.game.dice.playing import View
from inuit.game.game import Game
from inuit.rules.events import Action, DiceRolled

_WHILE_ONE_WAITS = Forecaster(playouts=50)
"""Without the evaluator, a rougher estimate keeps stepping quick. Its error says so."""
SECONDS_AT_A_TIME = 0.5
"""How long one request works on a review. Its last step is finished, which can take seconds."""
_MOST_UNDER_WAY = 8

_under_way: dict[tuple[object, ...], Steps] = {}
"""A cache of unfinished reviews. One that is not here starts again, with the same result."""


def chances_at(line: LessonLine, entry: int, actions: int | None) -> list[Estimate]:
    """Each player's chance after an entry, or after its roll and so many of its `actions`.

    There are none before all figures stand, or within a turn whose dots nobody saw.
    """
    view = _view_at(line, entry, actions)
    if not view.position.started or ((roll := view.position.roll) and roll.dots is None):
        return []
    forecaster = Forecaster.quickest(view.position)
    return (forecaster if forecaster.evaluator else _WHILE_ONE_WAITS).forecast(Moment(view))


def _view_at(line: LessonLine, entry: int, actions: int | None) -> View:
    stage, stages = line.stage(entry), line.game.stages
    if actions is None:
        return View.of(stages[: entry + 1])
    steps = [step for step in stage.steps() if isinstance(step.event, DiceRolled | Action)]
    if actions >= len(steps):
        raise WrongCall("not-in-the-lesson")
    done = (step.event for step in steps[: actions + 1])
    return View.of(stages[:entry]).after(steps[actions].after, *done)


def review_on(lesson: Lesson, number: int) -> Lesson | float:
    """Work on a line's review. Gives the lesson with it, or else the share that is done."""
    line = lesson.line(number)
    key, until = _play_of(line.game), time.monotonic() + SECONDS_AT_A_TIME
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
    """A key for what was played in a game, which stays the same when a note is added."""
    played = (step.seq for stage in game.stages for step in stage.steps())
    corrected = (correction.seq for correction in game.history.corrections)
    return game.id, game.events[max([1, *played, *corrected]) - 1]["hash"]
