"""A lesson is a value: a game, its branches, and whether its names are hidden."""

from __future__ import annotations

from typing import NamedTuple

from inuit.base.refusal import WrongCall
from inuit.game.game import Game
from inuit.game.stages import Stage
from inuit.lesson.appraisal import Appraisal

MOST_BRANCHES = 50
LARGEST_LESSON = 8 * 2**20
"""In bytes of all its records together, each with what it shares with others."""


class LessonLine(NamedTuple):
    """One line of play: the game itself or a branch, with its review if it has had one."""

    game: Game
    appraisal: Appraisal | None = None

    def stage(self, entry: int) -> Stage:
        """The stage of an entry, counted from 0."""
        if not 0 <= entry < len(self.game.stages):
            raise WrongCall("not-in-the-lesson")
        return self.game.stages[entry]


class Lesson(NamedTuple):
    """The first line is the game itself."""

    lines: tuple[LessonLine, ...]
    hides_names: bool = False

    @classmethod
    def of(cls, game: Game) -> Lesson:
        """The lesson that has only this game."""
        return cls((LessonLine(game),))

    @property
    def games(self) -> list[Game]:
        """The game of each line."""
        return [line.game for line in self.lines]

    def line(self, number: int) -> LessonLine:
        """A line, counted from 0."""
        if not 0 <= number < len(self.lines):
            raise WrongCall("not-in-the-lesson")
        return self.lines[number]

    def with_line(self, number: int, line: LessonLine) -> Lesson:
        """The lesson with this line in that place, which may be the one after the last."""
        return self._replace(lines=(*self.lines[:number], line, *self.lines[number + 1 :]))
