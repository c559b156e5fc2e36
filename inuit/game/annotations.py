"""What a teacher has drawn, asked and named in a game. It lies beside the entries, not in them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from inuit.game.events import BoardMarked, QuestionSet, Ref


class Anchor(NamedTuple):
    """The moment after an entry, or with `at_roll` that after its roll."""

    about: Ref
    at_roll: bool = False


class Question(NamedTuple):
    """The right answer is one of `holes`, all of them with `needs_all`, or one of `answers`."""

    text: str
    holes: tuple[str, ...] = ()
    needs_all: bool = False
    answers: tuple[str, ...] = ()


@dataclass
class Annotations:
    """The latest event for each moment counts, so that nothing need be corrected."""

    marks: dict[Anchor, BoardMarked] = field(default_factory=dict)
    questions: dict[Anchor, Question] = field(default_factory=dict)
    title: str | None = None
    seq: int = 0
    """The number of the latest event that changed any of this, or a note."""

    def copy(self) -> Annotations:
        """A copy that can change without changing this one."""
        return Annotations(dict(self.marks), dict(self.questions), self.title, self.seq)

    def take(self, event: BoardMarked | QuestionSet) -> None:
        """Take what is now drawn or asked at a moment. An erased question is no longer asked."""
        anchor = Anchor(event.about, event.at_roll)
        if isinstance(event, BoardMarked):
            self.marks[anchor] = event
        elif text := event.personal.get("question"):
            texts = sorted(event.personal.items())
            answers = tuple(text for key, text in texts if text and key != "question")
            self.questions[anchor] = Question(text, event.holes, event.needs_all, answers)
        else:
            self.questions.pop(anchor, None)

    def clear(self, about: Ref) -> None:
        """Forget what belongs to an entry, as a fork does with the turn that it plays again."""
        for anchor in (Anchor(about), Anchor(about, at_roll=True)):
            self.marks.pop(anchor, None)
            self.questions.pop(anchor, None)
