"""Worksheets: a task for each chosen moment of a game, and then the answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inuit.base.language import _, counted, later, listed
from inuit.base.refusal import WrongCall
from inuit.features.study.lesson import LessonLine
from inuit.features.study.page import title_of
from inuit.game.game import Game
from inuit.rules.actions import ACTIONS, PAID
from inuit.views.frames import Frame, FrameView, OptionView, frame_views, frames_of
from inuit.views.pages import render

_FOR_SYMBOLS = {
    "move": later("Where would you walk? Draw your way."),
    "hack": later("Which holes would you hack? Circle them."),
    "fish": later("Where would you fish? Circle the holes."),
    "choose": later("Would you walk, hack or fish? Draw your plan."),
}
_FOR_WEATHER: dict[tuple[str, ...], str] = {
    ("melt",): later("Which floe would you melt? Shade it."),
    ("refreeze",): later("Which floe would you make solid again? Shade it."),
    ("melt", "refreeze"): later("Which floe would you melt, or make solid again? Shade it."),
    ("freeze",): later("Which hole would you freeze? Cross it."),
    ("thaw",): later("Which hole would you thaw? Cross it."),
    ("freeze", "thaw"): later("Which hole would you freeze or thaw? Cross it."),
}
_VERBS = {
    "move": later("Walk"),
    "hack": later("Hack"),
    "fish": later("Fish"),
    "melt": later("Melt"),
    "refreeze": later("Refreeze"),
    "freeze": later("Freeze"),
    "thaw": later("Thaw"),
}


class Picture(NamedTuple):
    """A board among the answers, with what is marked on it."""

    frame: Frame
    heading: str
    caption: str
    holes: Sequence[int] = ()
    floes: Sequence[int] = ()
    walks: Sequence[Sequence[int]] = ()


class Task(NamedTuple):
    """One moment, with what is asked about it. `view` has the teacher's drawing."""

    frame: Frame
    view: FrameView
    questions: list[str]
    pictures: list[Picture]
    remarks: list[str]


def tasks_in_turns(game: Game, turns: Sequence[int]) -> list[Task]:
    """A task for the roll of each of these turns."""
    entries = {stage.turn: at for at, stage in enumerate(game.stages) if stage.entry.kind == "turn"}
    return [
        task_at(LessonLine(game), entries[game.turn(turn).turn], at_roll=True) for turn in turns
    ]


def task_at(line: LessonLine, entry: int, *, at_roll: bool) -> Task:
    """The task for an entry's roll, or for the question that is asked after the entry."""
    game, stage = line.game, line.stage(entry)
    frames, views = list(frames_of([stage], game.names)), frame_views(game, range(entry, entry + 1))
    frame, view = (frames[0], views[0]) if at_roll else (frames[-1], views[-1])
    if not (stage.entry.roll if at_roll else view.question):
        raise WrongCall("no-roll-to-ask", turn=stage.turn)
    questions = [view.question.text] if view.question else [*view.asks, *_usual_questions(frame)]
    pictures = list(_right_answers(frame, view) if view.question else _allowed(frame, view))
    if at_roll and (stage.entry.actions or stage.entry.finished):
        pictures.append(_played(frames[-1], views[-1]))
    remarks = [text for _kind, text in views[-1].remarks if at_roll]
    return Task(frame, view, questions, pictures, remarks)


def worksheet_html(game: Game, tasks: Sequence[Task]) -> str:
    """The tasks, two on a page, and then the answers."""
    return render(
        "worksheet.html",
        title=title_of(game, _("What would you do?")),
        names=game.names,
        tasks=tasks,
        rules=game.rules,
        symbols=game.rules.symbols,
    )


def _usual_questions(frame: Frame) -> Iterator[str]:
    if roll := frame.position.roll:
        yield _(_FOR_SYMBOLS[roll.symbol])
    weather = tuple(verb for verb in frame.allowed if verb not in PAID)
    if weather in _FOR_WEATHER:
        yield _(_FOR_WEATHER[weather])


def _allowed(frame: Frame, view: FrameView) -> Iterator[Picture]:
    """A board for each verb. Floes have no names, so they are only shown."""
    for option in view.options:
        heading = _("Allowed to begin with: {verb}", verb=_(_VERBS.get(option.verb, option.verb)))
        yield Picture(frame, heading, _where(option, frame), option.holes, option.floes)


def _where(option: OptionView, frame: Frame) -> str:
    if ACTIONS[option.verb].on_a_floe:
        return counted("The striped floe.", "Any of the {n} striped floes.", len(option.floes))
    return ", ".join(frame.position.board.names[hole] for hole in option.holes)


def _right_answers(frame: Frame, view: FrameView) -> Iterator[Picture]:
    if (question := view.question) and (question.holes or question.answers):
        holes = [frame.position.board.names[hole] for hole in question.holes]
        caption = listed(holes or question.answers, either=not question.needs_all)
        yield Picture(frame, _("Right"), caption, question.holes)


def _played(frame: Frame, view: FrameView) -> Picture:
    heading = _("What was played")
    return Picture(frame, heading, view.say, view.touched, view.touched_floes, view.walks)
