"""Beginning a branch, and playing on in it."""

from inuit.analysis.basic_bots import greedy_bot
from inuit.base.refusal import WrongCall
from inuit.features.recording.games import branch_of
from inuit.features.study.annotating import LessonPlace
from inuit.features.study.lesson import Lesson, LessonLine
from inuit.features.study.tree import with_branch
from inuit.game import annotating, decider, projector
from inuit.game.annotating import Arrangement, set_up
from inuit.game.dice.chance import commitment_to, new_secret
from inuit.game.dice.playing import MOST_TURNS, Bot, DealtGame, decide_line
from inuit.game.events import Commitment
from inuit.game.game import Game


def play_again(lesson: Lesson, place: LessonPlace, title: str) -> Lesson:
    """Add a branch in which a turn is played again, from its roll if that was seen.

    After any other entry the branch goes on from there, unless the game is over by then.
    """
    line = lesson.line(place.line)
    game, stage = line.game, line.stage(place.entry)
    if stage.entry.kind != "turn":
        branch = branch_of(game, stage.turn)
        if not (branch.position.end and stage.turn):
            return with_branch(lesson, _rolled(_begun(branch, title, game)))
    roll = game.turn(stage.turn).entry.roll
    redo = roll is not None and roll.dots is not None
    branch = branch_of(game, stage.turn - (not redo), redo=redo)
    return with_branch(lesson, _rolled(_begun(branch, title, game)))


def arrange(lesson: Lesson, place: LessonPlace, wanted: Arrangement, title: str) -> Lesson:
    """Add a branch that goes on from a position of the teacher's own."""
    line = lesson.line(place.line)
    stage = line.stage(place.entry)
    branch = branch_of(line.game, max(0, stage.turn - place.at_roll))
    while branch.turns and (branch.position.end or branch.position.in_turn):
        branch = branch_of(line.game, len(branch.turns) - 1)
    return with_branch(lesson, _begun(projector.evolve(branch, set_up(branch, wanted)), title))


def may_play_on(game: Game) -> bool:
    """Whether a game has a lesson's dice, and is not over. No record from a table has them."""
    return _has_a_lessons_dice(game) and not game.position.end


def play(lesson: Lesson, number: int, typed: str) -> Lesson:
    """Take the class's action, if there is one, and go on until it has a choice."""
    dealt = _dealt(_playable(lesson, number))
    if typed.strip():
        decide_line(dealt, typed)
    dealt.advance()
    return lesson.with_line(number, LessonLine(dealt.game))


def let_bots_play(lesson: Lesson, number: int, note: str, *, to_the_end: bool) -> Lesson:
    """Let bots play the turn that is due, or all turns. The `note` says so in the record."""
    game = _playable(lesson, number)
    first = len(game.stages) - (game.position.in_turn or not game.position.started)
    dealt = _dealt(game, greedy_bot)
    dealt.advance(MOST_TURNS if to_the_end else 1)
    stage = dealt.game.stages[min(first, len(dealt.game.stages) - 1)]
    noted = projector.evolve(dealt.game, annotating.write_note(dealt.game, stage, note))
    return lesson.with_line(number, LessonLine(_rolled(noted)))


def _secret_of(game: Game) -> str:
    """The secret of all a game's branches. It comes from the first hash, so none is stored."""
    return new_secret(int(game.events[0]["hash"][:12], 16))


def _commitment(game: Game) -> Commitment:
    people = (None,) * len(game.names)
    return Commitment(digest=commitment_to(_secret_of(game)), seeded=True, bots=people)


def _has_a_lessons_dice(game: Game) -> bool:
    dealing = game.history.dealing
    return dealing is not None and dealing.dice == _commitment(game)


def _begun(branch: Game, title: str, parent: Game | None = None) -> Game:
    """A fork with its name and its parent's dice, in which the class plays every seat.

    A `parent` that is a branch hands on all its dice, with those of turns that it has not reached.
    """
    if parent and _has_a_lessons_dice(parent):
        dice = decider.inherit_dice(branch)
    else:
        people, secret = [None] * len(branch.names), _secret_of(branch)
        dice = decider.commit_dice(branch, people, secret, seeded=True, same_dice=True)
    dealt = projector.evolve(branch, dice)
    return projector.evolve(dealt, annotating.give_title(dealt, title))


def _playable(lesson: Lesson, number: int) -> Game:
    game = lesson.line(number).game
    if not may_play_on(game):
        raise WrongCall("game-over" if game.position.end else "not-a-lessons-branch")
    return game


def _dealt(game: Game, bot: Bot | None = None) -> DealtGame:
    return DealtGame(game, _secret_of(game), [bot] * len(game.names))


def _rolled(game: Game) -> Game:
    dealt = _dealt(game)
    dealt.advance()
    return dealt.game
