"""Decides a teacher's annotations. A command that would change nothing gives no event."""

from collections.abc import Iterable

from inuit.base.models import Event
from inuit.base.refusal import WrongCall
from inuit.base.text import LONGEST_NAME, tidy
from inuit.game.annotations import Anchor, Question
from inuit.game.decider import allow, note_text
from inuit.game.events import (
    MOST_ANSWERS,
    MOST_MARKS,
    BoardMarked,
    NoteChanged,
    QuestionSet,
    TitleGiven,
    note,
)
from inuit.game.game import Game
from inuit.game.stages import Stage

LONGEST_QUESTION = 500


def write_note(game: Game, stage: Stage, text: str, number: int | None = None) -> list[Event]:
    """Add a note to an entry, or reword the one with that number. No text removes it."""
    about = stage.entry.ref
    if number is None:
        return allow(game, note(note_text(text), about))
    text = tidy(text)
    if stage.entry.numbered_notes.get(number) == text:
        return []
    texts: dict[str, str | None] = {"note": text} if text else {}
    return allow(game, NoteChanged(about=about, number=number, personal=texts))


def mark_board(
    game: Game, anchor: Anchor, arrows: Iterable[tuple[str, str]], rings: Iterable[str]
) -> list[Event]:
    """Put these arrows and rings in the place of any at that moment."""
    arrows = tuple(dict.fromkeys(it for it in arrows if it[0] != it[1]))
    rings = _on_the_board(game, rings)
    _on_the_board(game, (hole for arrow in arrows for hole in arrow))
    if max(len(arrows), len(rings)) > MOST_MARKS:
        raise WrongCall("too-many-marks", most=MOST_MARKS)
    blank = BoardMarked(about=anchor.about, at_roll=anchor.at_roll)
    marked = blank.model_copy(update={"arrows": arrows, "rings": rings})
    return (
        [] if marked == game.history.annotations.marks.get(anchor, blank) else allow(game, marked)
    )


def ask(game: Game, anchor: Anchor, question: Question | None) -> list[Event]:
    """Put a question in the place of any at that moment, or with None remove it."""
    question = question and _checked(game, question)
    if question == game.history.annotations.questions.get(anchor):
        return []
    return allow(game, question_set(anchor, question))


def question_set(anchor: Anchor, question: Question | None) -> QuestionSet:
    """The event that asks a question, or none."""
    text, holes, needs_all, answers = question or Question("")
    texts = {"question": text} | {f"answer.{number}": it for number, it in enumerate(answers)}
    return QuestionSet(
        about=anchor.about,
        at_roll=anchor.at_roll,
        holes=holes,
        needs_all=needs_all,
        personal={key: it for key, it in texts.items() if it},
    )


def give_title(game: Game, title: str) -> list[Event]:
    """Say what a lesson calls this game or fork."""
    if not (title := tidy(title, LONGEST_NAME)):
        raise WrongCall("empty-title")
    if title == game.history.annotations.title:
        return []
    return allow(game, TitleGiven(personal={"title": title}))


def _checked(game: Game, question: Question) -> Question:
    text, holes = tidy(question.text, LONGEST_QUESTION), _on_the_board(game, question.holes)
    typed = (tidy(it, LONGEST_NAME) for it in question.answers)
    answers = tuple(dict.fromkeys(filter(None, typed)))
    if not text:
        raise WrongCall("empty-question")
    if holes and answers:
        raise WrongCall("two-kinds-of-answer")
    if len(answers) > MOST_ANSWERS:
        raise WrongCall("too-many-answers", most=MOST_ANSWERS)
    return Question(text, holes, question.needs_all and len(holes) > 1, answers)


def _on_the_board(game: Game, holes: Iterable[str]) -> tuple[str, ...]:
    """These holes once each, in the board's order. One that it lacks is refused."""
    board = game.rules.board
    return tuple(board.named(board.find_all(holes)))
