"""A lesson's branches: which games may be one, where each parts, and adding or removing them."""

from collections.abc import Sequence
from typing import NamedTuple

from inuit.base.refusal import WrongCall
from inuit.features.study.lesson import LARGEST_LESSON, MOST_BRANCHES, Lesson, LessonLine
from inuit.features.what_if.comparison import parting_turn
from inuit.game.entry import Stage
from inuit.game.game import Game
from inuit.log.chain import as_bytes, ids_in


class Parting(NamedTuple):
    """A branch leaves the line `parent` in `turn`. Its first `shared` entries are that line's."""

    parent: int
    shared: int
    turn: int


def share_a_board(game: Game, other: Game) -> bool:
    """Whether one page can show both: they have the same rules, and as many seats."""
    return (game.rules, len(game.names)) == (other.rules, len(other.names))


def is_branch_of(game: Game, other: Game) -> bool:
    """Whether both go back to one record; or else have the same players and first turn."""
    if not share_a_board(game, other):
        return False
    if ids_in(game.events)[0] == ids_in(other.events)[0]:
        return True
    return (
        game.names == other.names and bool(game.turns) and parting_turn(game, other) not in (0, 1)
    )


def partings(games: Sequence[Game]) -> list[Parting]:
    """Where each branch leaves its nearest ancestor among the games, or else the first game."""
    lineages = [ids_in(game.events) for game in games]
    found = []
    for game, lineage in zip(games[1:], lineages[1:], strict=True):
        elders = [at for at, other in enumerate(lineages) if other == lineage[:-1][: len(other)]]
        parent = max(elders, key=lambda at: len(lineages[at]), default=0)
        shared = _shared(games[parent], game, is_fork=bool(elders))
        turn = parting_turn(games[parent], game)
        own = game.stages[min(shared, len(game.stages) - 1)].turn
        found.append(Parting(parent, shared, max(own, min(turn or 0, game.stages[-1].turn))))
    return found


def with_descendants(games: Sequence[Game], line: int) -> set[int]:
    """A line's number, and those of all that branch from it."""
    parents = {number: parting.parent for number, parting in enumerate(partings(games), 1)}
    found = {line}
    while more := {number for number, parent in parents.items() if parent in found} - found:
        found |= more
    return found


def _shared(parent: Game, branch: Game, *, is_fork: bool) -> int:
    """How many entries a branch shares with its parent.

    What was played or rolled since a fork is not shared, even where it repeats the parent.
    """
    count = 0
    for ours, theirs in zip(parent.stages, branch.stages, strict=False):
        if _played(ours) != _played(theirs) or (is_fork and _is_since_fork(branch, theirs)):
            break
        count += 1
    return count


def _is_since_fork(branch: Game, stage: Stage) -> bool:
    fork = branch.history.forks[-1]
    return stage.entry.seqs[0] > fork.seq or (fork.event.redo and stage.turn == fork.event.turn)


def _played(stage: Stage) -> tuple[object, ...]:
    return stage.entry.kind, *(step.event for step in stage.steps())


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
    return lesson._replace(
        lines=tuple(line for at, line in enumerate(lesson.lines) if at not in gone)
    )


def joined(lesson: Lesson, other: Lesson) -> Lesson | None:
    """The lesson with a record as a branch, or None if that is better opened by itself.

    That is so for a record that is no fork of the game, that the lesson has or was forked from,
    or whose players have other names.
    """
    game, record = lesson.games[0], other.games[0]
    is_new = record.id not in {*ids_in(game.events), *(game.id for game in lesson.games)}
    fits = len(other.lines) == 1 and record.names == game.names and is_branch_of(game, record)
    return with_branch(lesson, record) if is_new and fits else None


def require_room(lesson: Lesson) -> Lesson:
    """Refuse a lesson that could not be opened again."""
    if sum(len(as_bytes(game.events)) for game in lesson.games) > _ROOM_TO_SAVE * LARGEST_LESSON:
        raise WrongCall("lesson-too-large", most=LARGEST_LESSON // 2**20)
    return lesson
