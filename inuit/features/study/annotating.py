"""Notes, drawings, questions and names, each added to the record of one line.

A teacher edits a text as it is `shown`, perhaps with colours for names. If she hands it back
unchanged, it keeps its names.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from inuit.base.models import Event
from inuit.features.study.lesson import Lesson
from inuit.game import annotating, projector
from inuit.game.annotations import Anchor, Question
from inuit.game.game import Game
from inuit.game.shown import own_title


class LessonPlace(NamedTuple):
    """The moment after an entry of a line, or with `at_roll` that after its roll."""

    line: int
    entry: int
    at_roll: bool = False


def write_note(
    lesson: Lesson, place: LessonPlace, text: str, number: int | None, shown: Lesson | None = None
) -> Lesson:
    """Add a note, or reword the one with that number. An empty text removes it."""
    stage = lesson.line(place.line).stage(place.entry)
    seen = (shown or lesson).line(place.line).stage(place.entry).entry.numbered_notes
    if (number, text) in seen.items():
        return lesson
    return _execute(
        lesson, place.line, lambda game: annotating.write_note(game, stage, text, number)
    )


def mark_board(
    lesson: Lesson, place: LessonPlace, arrows: Iterable[tuple[str, str]], rings: Iterable[str]
) -> Lesson:
    """Draw these arrows and rings in the place of any that are there."""
    anchor = _anchor(lesson, place)
    return _execute(
        lesson, place.line, lambda game: annotating.mark_board(game, anchor, arrows, rings)
    )


def ask(
    lesson: Lesson, place: LessonPlace, question: Question | None, shown: Lesson | None = None
) -> Lesson:
    """Ask a question in the place of any that is there, or with None remove it."""
    anchor = _anchor(lesson, place)
    written, seen = (
        version.line(place.line).game.history.annotations.questions.get(anchor)
        for version in (lesson, shown or lesson)
    )
    if question and written and seen:
        question = _as_written(question, seen, written)
    return _execute(lesson, place.line, lambda game: annotating.ask(game, anchor, question))


def give_title(lesson: Lesson, line: int, title: str, shown: Lesson | None = None) -> Lesson:
    """Name a branch; or with line 0, the lesson."""
    seen = (shown or lesson).line(line).game
    if title == own_title(seen, is_branch=line > 0):
        return lesson
    return _execute(lesson, line, lambda game: annotating.give_title(game, title))


def _as_written(edited: Question, seen: Question, written: Question) -> Question:
    """An edited question, with the names put back into each text that was left as it was seen.

    Two answers, such as a first name and a full one, may have been shown as the same colour.
    """
    pairs = list(zip(seen.answers, written.answers, strict=True))
    answers = [
        answer
        for typed in edited.answers
        for answer in [own for shown, own in pairs if shown == typed] or [typed]
    ]
    text = written.text if edited.text == seen.text else edited.text
    return edited._replace(text=text, answers=tuple(answers))


def _anchor(lesson: Lesson, place: LessonPlace) -> Anchor:
    return Anchor(lesson.line(place.line).stage(place.entry).entry.ref, place.at_roll)


def _execute(lesson: Lesson, number: int, decide: Callable[[Game], Sequence[Event]]) -> Lesson:
    line = lesson.line(number)
    game = projector.evolve(line.game, decide(line.game))
    return lesson.with_line(number, line._replace(game=game))
