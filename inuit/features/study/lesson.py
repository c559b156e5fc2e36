"""A lesson is a value: a game, its branches, their reviews, and whether its names are hidden."""

from __future__ import annotations

from typing import Annotated, NamedTuple

from pydantic import Field

from inuit.analysis.course import Part
from inuit.analysis.estimates import Estimate
from inuit.analysis.key_turns import KeyTurn
from inuit.analysis.mistakes import Alternative
from inuit.analysis.review import Review
from inuit.base.models import Count, Model
from inuit.base.refusal import WrongCall
from inuit.game.entry import Stage
from inuit.game.game import Game
from inuit.log.chain import MOST_EVENTS
from inuit.rules.actions import ACTIONS, VERBS
from inuit.rules.board import HoleName
from inuit.rules.events import HoleFished, Seat

Share = Annotated[float, Field(ge=-2, le=2)]
Total = Annotated[float, Field(ge=-MOST_EVENTS, le=MOST_EVENTS)]
"""A sum of changes. Good luck and bad choices can each add up to more than a whole win."""
Verb = Annotated[str, Field(pattern=f"^({'|'.join(ACTIONS)})$")]


class AppraisedTurn(Model):
    """A turn that mattered: by how much, give or take, and the choice that was better."""

    turn: Count
    seat: Seat
    cause: Part
    change: tuple[Share, Share]
    better: tuple[tuple[Verb, HoleName], ...] | None
    gain: tuple[Share, Share] = (0.0, 0.0)
    after: HoleName | None = None

    @classmethod
    def of(cls, key: KeyTurn) -> AppraisedTurn:
        """The verdict on a key turn."""
        known = cls(
            turn=key.turn, seat=key.seat, cause=key.cause, change=(*key.change,), better=None
        )
        if key.better is None:
            return known
        actions, gain, after = key.better
        plan = tuple((VERBS[type(action)], action.hole) for action in actions)
        return known.model_copy(update={"better": plan, "gain": (*gain,), "after": after})

    @property
    def key_turn(self) -> KeyTurn:
        """This verdict as a review's `KeyTurn`."""
        actions = [
            HoleFished(hole=hole, catch=None) if verb == "fish" else ACTIONS[verb].event(hole=hole)
            for verb, hole in self.better or ()
        ]
        gain = Estimate(*self.gain)
        better = None if self.better is None else Alternative(actions, gain, self.after)
        return KeyTurn(self.turn, self.seat, self.cause, Estimate(*self.change), better)


class Appraisal(Model):
    """The chances at the start and after each turn, the turns that mattered, and luck and skill."""

    chances: tuple[tuple[Share, ...], ...]
    verdicts: tuple[AppraisedTurn, ...]
    luck: tuple[tuple[Total, Total], ...] = ()
    skill: tuple[tuple[Total, Total], ...] = ()

    @classmethod
    def of(cls, review: Review) -> Appraisal:
        """As much of a review as a lesson shows."""
        rows = [review.start, *(turn.chances for turn in review.turns)]
        return cls(
            chances=tuple(tuple(round(estimate.value, 2) for estimate in row) for row in rows),
            verdicts=tuple(map(AppraisedTurn.of, review.key_turns)),
            luck=tuple((round(value, 4), round(error, 4)) for value, error in review.luck),
            skill=tuple((round(value, 4), round(error, 4)) for value, error in review.skill),
        )

    def fits(self, game: Game) -> bool:
        """Whether it has that game's turns and seats."""
        seats = len(game.names)
        has_rows = [len(row) for row in self.chances] == [seats] * (len(game.turns) + 1)
        has_totals = len(self.luck) == len(self.skill) and len(self.luck) in (0, seats)
        has_turns = all(
            turn.seat < seats and 0 < turn.turn <= len(game.turns) for turn in self.verdicts
        )
        return has_rows and has_totals and has_turns


MOST_BRANCHES = 50
LARGEST_LESSON = 8 * 2**20
"""In bytes of all its records together. Lines that records share count once for each."""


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
    """A game and its branches. The first line is the game itself."""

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
