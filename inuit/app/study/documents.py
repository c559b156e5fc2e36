"""From a lesson's document to its games."""

from inuit.app.loading import GAME
from inuit.base.refusal import Unreadable
from inuit.game.game import Game
from inuit.lesson.document import Document, read_lesson
from inuit.lesson.lesson import LARGEST_LESSON, Lesson, LessonLine
from inuit.lesson.tree import share_a_board
from inuit.log.reading import read_record

_latest: dict[bytes, Game] = {}
"""The games of the last document. A page sends it with each change, which alters one record."""


def lesson_in(text: str) -> Lesson:
    """The lesson in a document that a page has kept."""
    return verified(read_lesson(text, LARGEST_LESSON))


def verified(document: Document) -> Lesson:
    """The lesson, unless a record is damaged. A review that does not fit its game is left out."""
    games = [_latest.get(it) or GAME.read(read_record(it), "") for it in document.records]
    _latest.clear()
    _latest.update(zip(document.records, games, strict=True))
    if not all(share_a_board(games[0], it) for it in games[1:]):
        raise Unreadable("damaged-lesson")
    lines = zip(games, document.appraisals, strict=True)
    return Lesson(
        tuple(LessonLine(game, it if it and it.fits(game) else None) for game, it in lines),
        document.hides_names,
    )
