"""The events of a game's record that are not play: its set-up, remarks, corrections and forks."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeAlias

import msgspec
from pydantic import Field, model_validator

from inuit.base.models import Count, Day, Digest, Event, Id, Model, PersonalEvent
from inuit.base.refusal import notice
from inuit.log.codec import Codec
from inuit.rules.board import MOST_HOLES, HoleName
from inuit.rules.engine import RULES
from inuit.rules.events import Fish, Seat
from inuit.rules.ruleset import Ruleset

Ref: TypeAlias = tuple[Count, Count]
"""Names an entry by the event that brought it in: its `seq`, and the edit's number or 0."""

MOST_MARKS = 100
MOST_ANSWERS = 10

_ruleset = lru_cache(maxsize=32)(Ruleset.model_validate_json)


class Commitment(Model):
    """The program rolls from a secret with this digest. `bots` has a kind or null for each seat."""

    digest: Digest
    seeded: bool
    bots: tuple[Annotated[str, Field(pattern="^[a-z]{1,20}$")] | None, ...]


class GameStarted(PersonalEvent):
    """The set-up. Personal: `name.0`, `name.1`, … by seat, and perhaps `title` and `scribe`."""

    type = "game_started"
    may_have = r"name\.[0-3]|title|scribe"
    format: Annotated[int, Field(ge=1, le=1)]
    id: Id
    engine: Annotated[int, Field(ge=1)]
    seats: Annotated[int, Field(ge=2, le=4)]
    date: Day | None = None
    dice: Commitment | None = None
    ruleset: Ruleset

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        """Most games use the same few rulesets, so each is checked and laid out only once."""
        parts: dict[str, Callable[[bytes], Model]] = {
            "ruleset": _ruleset,
            "dice": Commitment.model_validate_json,
        }
        checked = {
            key: parts[key](msgspec.json.encode(data[key])) for key in parts if data.get(key)
        }
        return cls.model_validate(data | checked)


class RulingMade(PersonalEvent):
    """The turn under way, or the start, stands as played. Personal: `reason`."""

    type = "ruling_made"
    needs = ("reason",)


class NoteAdded(PersonalEvent):
    """A remark on the entry named by `about`, or else on the latest. Personal: `note`."""

    type = "note_added"
    needs = ("note",)
    about: Ref | None = None


class NoteChanged(PersonalEvent):
    """An entry's note, counted from 1, is now the personal `note`; without one it is removed."""

    type = "note_changed"
    may_have = "note"
    about: Ref
    number: Annotated[int, Field(ge=1, le=1_000_000)]


class BoardMarked(Event):
    """All that is now drawn on the board after an entry, or with `at_roll` after its roll."""

    type = "board_marked"
    about: Ref
    at_roll: bool = False
    arrows: tuple[tuple[HoleName, HoleName], ...] = Field(default=(), max_length=MOST_MARKS)
    rings: tuple[HoleName, ...] = Field(default=(), max_length=MOST_MARKS)


class QuestionSet(PersonalEvent):
    """What is now asked after an entry or its roll: the personal `question`, or else nothing.

    Right is one of `holes`, or with `needs_all` all of them; or one of the personal `answer.N`.
    """

    type = "question_set"
    may_have = r"question|answer\.[0-9]"
    about: Ref
    at_roll: bool = False
    holes: tuple[HoleName, ...] = Field(default=(), max_length=MOST_HOLES)
    needs_all: bool = False


class TitleGiven(PersonalEvent):
    """What a lesson calls this game or fork. Personal: `title`."""

    type = "title_given"
    needs = ("title",)


ANNOTATIONS = (NoteChanged, BoardMarked, QuestionSet, TitleGiven)
"""What a teacher adds besides notes. None of them changes what was played."""


class Score(Model):
    """What was declared for one player: points or a tub."""

    seat: Seat
    points: Count | None = None
    tub: Fish | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if (self.points is None) == (self.tub is None):
            raise ValueError(notice("points-or-tub"))
        return self


class ResultDeclared(Event):
    """What the table declared, right or wrong."""

    type = "result_declared"
    scores: tuple[Score, ...] = Field(min_length=1, max_length=4)


class Enclosed(Model):
    """An event inside a correction."""

    type: str
    v: Annotated[int, Field(ge=1)]
    data: dict[str, Any]


class Edit(Model):
    """Replaces or removes the entry `target`, or inserts an entry after it."""

    op: Literal["replace", "insert", "remove"]
    target: Ref
    events: tuple[Enclosed, ...] = ()


class GameCorrected(PersonalEvent):
    """Edits that land together. Personal: `reason`, perhaps `by`, and `EDIT.EVENT.KEY`."""

    type = "game_corrected"
    needs = ("reason",)
    may_have = r"by|\d+\.\d+\..+"
    edits: tuple[Edit, ...] = Field(min_length=1)


class GameForked(Event):
    """A new game goes on from after `turn`, or with `redo` from after that turn's roll.

    `ruling` keeps the ruling of that turn, because its roll needed one.
    """

    type = "game_forked"
    id: Id
    turn: Count
    redo: bool = False
    ruling: bool = False


class DiceCommitted(Event):
    """The program rolls in this fork from now on, with `same_dice` as in the parent."""

    type = "dice_committed"
    dice: Commitment
    same_dice: bool


class DiceInherited(Event):
    """This fork goes on with its parent's seeded commitment, and so with the same rolls and sea."""

    type = "dice_inherited"


class DiceRevealed(Event):
    """The secret behind the latest commitment, given after the end."""

    type = "dice_revealed"
    secret: Digest


CODEC = Codec[Event](
    [
        GameStarted,
        *RULES,
        RulingMade,
        NoteAdded,
        *ANNOTATIONS,
        ResultDeclared,
        GameCorrected,
        GameForked,
        DiceCommitted,
        DiceInherited,
        DiceRevealed,
    ]
)


def note(text: str | None, about: Ref | None = None) -> NoteAdded:
    """A remark."""
    return NoteAdded(about=about, personal={"note": text})


def ruling(reason: str | None) -> RulingMade:
    """A ruling with its reason."""
    return RulingMade(personal={"reason": reason})
