"""Which games may become a lesson's branches, and how large it may grow."""

from collections.abc import Sequence

from inuit.base.refusal import WrongCall
from inuit.game.game import Game
from inuit.lesson.lesson import LARGEST_LESSON, MOST_BRANCHES, Lesson, LessonLine
from inuit.lesson.tree import is_branch_of, with_descendants
from inuit.log.chain import as_bytes, ids_in

_ROOM_TO_SAVE = 0.95
"""The share of the limit that records may fill. Saving adds headings and disguised texts."""


def lesson_of(game: Game, branches: Sequence[Game]) -> Lesson:
    """The lesson of a game and its forks. A game that is no fork of it is refused."""
    lesson = Lesson.of(game)
    for number, branch in enumerate(branches, 1):
        if not is_branch_of(game, branch):
            raise WrongCall("not-a-branch", number=number)
        lesson = with_branch(lesson, branch)
    return lesson


def with_branch(lesson: Lesson, branch: Game) -> Lesson:
    """The lesson with one more line."""
    if len(lesson.lines) > MOST_BRANCHES:
        raise WrongCall("too-many-branches", most=MOST_BRANCHES)
    return lesson.with_line(len(lesson.lines), LessonLine(branch))


def without_branch(lesson: Lesson, number: int) -> Lesson:
    """The lesson without a branch, and without those that part from it."""
    if not 0 < number < len(lesson.lines):
        raise WrongCall("not-in-the-lesson")
    gone = with_descendants(lesson.games, number)
    return lesson._replace(lines=tuple(it for at, it in enumerate(lesson.lines) if at not in gone))


def joined(lesson: Lesson, other: Lesson) -> Lesson | None:
    """The lesson with a record as a branch, or None if that is better opened by itself.

    That is so for a record that is no fork of the game, that the lesson has or was forked from,
    or whose players have other names.
    """
    game, record = lesson.games[0], other.games[0]
    is_new = record.id not in {*ids_in(game.events), *(it.id for it in lesson.games)}
    fits = len(other.lines) == 1 and record.names == game.names and is_branch_of(game, record)
    return with_branch(lesson, record) if is_new and fits else None


def require_room(lesson: Lesson) -> Lesson:
    """Refuse a lesson that could not be opened again."""
    if sum(len(as_bytes(it.events)) for it in lesson.games) > _ROOM_TO_SAVE * LARGEST_LESSON:
        raise WrongCall("lesson-too-large", most=LARGEST_LESSON // 2**20)
    return lesson
