"""Notes, drawings, questions and names, each added to the record of one line."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from inuit.game import annotating, projector
from inuit.game.annotations import Anchor, Question
from inuit.game.game import Game
from inuit.lesson.lesson import Lesson
from inuit.models import Event


class LessonPlace(NamedTuple):
    """The moment after an entry of a line, or with `at_roll` that after its roll."""

    line: int
    entry: int
    at_roll: bool = False


def write_note(lesson: Lesson, place: LessonPlace, text: str, number: int | None) -> Lesson:
    """Add a note, or reword the one with that number. No text removes it."""
    stage = lesson.line(place.line).stage(place.entry)
    return _execute(lesson, place.line, lambda it: annotating.write_note(it, stage, text, number))


def mark_board(
    lesson: Lesson, place: LessonPlace, arrows: Iterable[tuple[str, str]], rings: Iterable[str]
) -> Lesson:
    """Draw these arrows and rings in the place of any that are there."""
    anchor = _anchor(lesson, place)
    return _execute(lesson, place.line, lambda it: annotating.mark_board(it, anchor, arrows, rings))


def ask(lesson: Lesson, place: LessonPlace, question: Question | None) -> Lesson:
    """Ask a question in the place of any that is there, or with None remove it."""
    anchor = _anchor(lesson, place)
    return _execute(lesson, place.line, lambda it: annotating.ask(it, anchor, question))


def give_title(lesson: Lesson, line: int, title: str) -> Lesson:
    """Name a branch; or with line 0, the lesson."""
    return _execute(lesson, line, lambda it: annotating.give_title(it, title))


def _anchor(lesson: Lesson, place: LessonPlace) -> Anchor:
    return Anchor(lesson.line(place.line).stage(place.entry).entry.ref, place.at_roll)


def _execute(lesson: Lesson, number: int, decide: Callable[[Game], Sequence[Event]]) -> Lesson:
    line = lesson.line(number)
    game = projector.evolve(line.game, decide(line.game))
    return lesson.with_line(number, line._replace(game=game))
