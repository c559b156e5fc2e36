"""Worksheets: a task for each chosen moment of a game, and then the answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inuit.analysis.mistakes import Alternative, better_than, decisions_by_turn, played_instead
from inuit.analysis.reasons import whole_plan
from inuit.base.language import _, counted, later, listed
from inuit.base.refusal import WrongCall
from inuit.features.study.lesson import LessonLine
from inuit.features.study.page import title_of
from inuit.features.what_if.advice import tell_mistake
from inuit.game.dice.playing import View
from inuit.game.entry import Step
from inuit.game.game import Game
from inuit.rules import engine
from inuit.rules.actions import ACTIONS, PAID
from inuit.rules.board import each
from inuit.views.frames import Frame, FrameView, OptionView, frame_views, frames_of
from inuit.views.pages import render

MOST_TASKS = 40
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

    names: Sequence[str]
    frame: Frame
    view: FrameView
    empty: list[int]
    """The holes that the players know to have no more fish."""
    questions: list[str]
    pictures: list[Picture]
    remarks: list[str]


def task_in_turn(game: Game, turn: int, better: Alternative | None = None) -> Task:
    """The task for a turn's roll. A `better` choice that was found already is not sought again."""
    return task_at(game, game.stages.index(game.turn(turn)), at_roll=True, better=better)


def task_at(game: Game, entry: int, *, at_roll: bool, better: Alternative | None = None) -> Task:
    """The task for an entry's roll, or for the question that is asked after the entry."""
    stage = LessonLine(game).stage(entry)
    frames, views = list(frames_of([stage], game.names)), frame_views(game, range(entry, entry + 1))
    frame, view = (frames[0], views[0]) if at_roll else (frames[-1], views[-1])
    if not (stage.entry.roll if at_roll else view.question):
        raise WrongCall("no-roll-to-ask", turn=stage.turn)
    questions = [view.question.text] if view.question else list(_usual_questions(frame))
    remarks, mended = [text for _kind, text in views[-1].remarks if at_roll], []
    if at_roll and (decisions := decisions_by_turn(game).get(stage.turn)):
        better = better or better_than(decisions)
        remarks.insert(0, tell_mistake(better, game, stage.turn))
        if better and better.actions and (played := played_instead(better, game, stage.turn)):
            mended = [_better(frame, played.view, better)]
    pictures = [*_right_answers(frame, view), *mended]
    if not (view.question or mended):
        pictures += _allowed(frame, view)
    if at_roll and (stage.entry.actions or stage.entry.finished):
        pictures.append(_played(frames[-1], views[-1]))
    known = View.of(game.stages[: entry + (not at_roll)])
    return Task(game.names, frame, view, each(known.emptied), questions, pictures, remarks)


def worksheet_html(tasks: Sequence[Task], game: Game | None = None) -> str:
    """The tasks, two on a page, and then the answers. Those of one `game` go under its title."""
    usual = _("What would you do?")
    return render(
        "worksheet.html",
        title=title_of(game, usual) if game else usual,
        tasks=tasks,
        rules=tasks[0].frame.position.rules,
        symbols=tasks[0].frame.position.rules.symbols,
    )


def require_task_count(count: int) -> None:
    """Refuse a worksheet with no task, or with more than anyone would print."""
    if not 0 < count <= MOST_TASKS:
        raise WrongCall("task-count", most=MOST_TASKS)


def _better(frame: Frame, view: View, better: Alternative) -> Picture:
    """The better choice, drawn on the board as it was when that could have been made."""
    steps, after = [], (position := view.position)
    for action in whole_plan(view, better.actions):
        steps.append(Step(0, action, after, after := engine.apply(after, action, engine.overlook)))
    plan = frame._replace(position=position, steps=steps)
    floes = position.board.floe_numbers(plan.touched_floes)
    return Picture(plan, _("Better"), "", plan.touched, floes, plan.walks)


def _usual_questions(frame: Frame) -> Iterator[str]:
    if roll := frame.position.roll:
        yield _(_FOR_SYMBOLS[roll.symbol])
    weather = tuple(verb for verb in frame.allowed if verb not in PAID)
    if weather in _FOR_WEATHER:
        yield _(_FOR_WEATHER[weather])


def _allowed(frame: Frame, view: FrameView) -> Iterator[Picture]:
    """A board for each verb. Floes have no names, so they are only shown."""
    is_free = view.roll and view.roll[0] == "choose"
    allowed = later("Allowed to begin with: {verb}") if is_free else later("Allowed: {verb}")
    for option in view.options:
        heading = _(allowed, verb=_(_VERBS.get(option.verb, option.verb)))
        order = _("For some of them, the other die must be played first.") if option.waits else ""
        yield Picture(
            frame, heading, f"{_where(option, frame)} {order}", option.holes, option.floes
        )


def _where(option: OptionView, frame: Frame) -> str:
    if ACTIONS[option.verb].on_a_floe:
        return counted("The striped floe.", "Any of the {n} striped floes.", len(option.floes))
    return ", ".join(frame.position.board.names[hole] for hole in option.holes) + "."


def _right_answers(frame: Frame, view: FrameView) -> Iterator[Picture]:
    if (question := view.question) and (question.holes or question.answers):
        holes = [frame.position.board.names[hole] for hole in question.holes]
        caption = listed(holes or question.answers, either=not question.needs_all)
        yield Picture(frame, _("Right"), caption, question.holes)


def _played(frame: Frame, view: FrameView) -> Picture:
    heading = _("What was played")
    return Picture(frame, heading, view.say, view.touched, view.touched_floes, view.walks)
