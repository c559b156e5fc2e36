"""What the study page's requests may hold."""

from typing import Annotated

from pydantic import Base64Bytes, Field

from inuit.app.routes import Body, Line, Name, Text
from inuit.base.models import Count
from inuit.features.study.annotating import LessonPlace
from inuit.features.study.document import lesson_in
from inuit.features.study.lesson import LARGEST_LESSON, Lesson
from inuit.game.events import MOST_ANSWERS, MOST_MARKS
from inuit.rules.board import MOST_HOLES, HoleName
from inuit.rules.events import Seat

DocumentText = Annotated[str, Field(max_length=2 * LARGEST_LESSON)]
Holes = Annotated[list[HoleName], Field(max_length=MOST_HOLES)]


class DocumentBody(Body):
    """A lesson's document, as the last answer gave it."""

    lesson: DocumentText

    def read(self) -> Lesson:
        """The lesson, with each of its records verified."""
        return lesson_in(self.lesson)


class GivenFileBody(Body):
    """A file. If it is a fork of the game in `lesson`, it becomes a branch of that."""

    name: str = Field(max_length=255)
    content: Base64Bytes
    head: Name | None = Field(default=None, description="From a slip, for the audit.")
    choice: Count | None = Field(default=None, description="Which of an archive's `tables`.")
    lesson: DocumentText | None = None


class HidingBody(DocumentBody):
    """Whether the players go by their colours."""

    hides_names: bool


class OfLineBody(DocumentBody):
    """One line of a lesson: 0 is the game, and the others are branches."""

    line: Count


class HeadBody(DocumentBody):
    """A head from a slip."""

    head: Name


class TitleBody(OfLineBody):
    """What to call a branch, or with line 0 the lesson."""

    title: Name


class BranchMoveBody(OfLineBody):
    """An action or `done`. With nothing, the dice are rolled if they are due."""

    action: Line = ""


class BotsBody(OfLineBody):
    """Bots play one turn, or all."""

    to_the_end: bool = False


class MomentBody(Body):
    """The moment after an entry, or with `at_roll` that after its roll."""

    entry: Count
    at_roll: bool = False


class PlaceBody(OfLineBody, MomentBody):
    """A moment of a line."""

    @property
    def place(self) -> LessonPlace:
        """The same for a use case."""
        return LessonPlace(self.line, self.entry, self.at_roll)


class SceneBody(OfLineBody):
    """The moment after an entry of a line, or one within it."""

    entry: Count
    actions: Count | None = Field(default=None, description="How many of them have been played.")


class StudyNoteBody(PlaceBody):
    """A new note, or the new text of the one with that number. No text removes that."""

    text: Text
    number: int | None = Field(default=None, ge=1, le=10**6)


class MarksBody(PlaceBody):
    """All that is to be drawn at a moment."""

    arrows: list[tuple[HoleName, HoleName]] = Field(max_length=2 * MOST_MARKS)
    rings: Holes


class NewQuestionBody(PlaceBody):
    """What is to be asked at a moment, and its right answers. No text removes the question."""

    text: Text | None
    holes: Holes = Field(default=[])
    needs_all: bool = False
    answers: list[Text] = Field(default=[], max_length=10 * MOST_ANSWERS)


class BranchBody(PlaceBody):
    """Where a branch begins, and what it is called."""

    title: Name


class ArrangementBody(BranchBody):
    """A whole position. A figure is null if it stays, and a floe goes by any of its holes."""

    figures: list[HoleName | None] = Field(max_length=4)
    tubs: list[tuple[Count, Count]] = Field(max_length=4, description="Big and small fish.")
    open: Holes
    frozen: Holes
    melting: Holes
    seat: Seat | None = Field(default=None, description="Who is to play, if not the next.")
    faces: tuple[Name, Name] | None = Field(default=None, description="White and blue, or `0`.")


class TaskBody(MomentBody):
    """A moment of a line, to ask about on paper."""

    line: Count


class WorksheetBody(DocumentBody):
    """The moments to ask about."""

    tasks: list[TaskBody] = Field(max_length=10_000)
