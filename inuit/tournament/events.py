"""The events of a tournament. Entrants, rounds and tables are numbers, counted from 1."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from inuit.log.codec import Codec
from inuit.models import Count, Digest, Event, Id, Model, PersonalEvent
from inuit.rules.events import Seat
from inuit.rules.ruleset import Ruleset

ENGINE = 1
"""The version of the scoring. A tournament names the one that it was run under."""
MOST_ENTRANTS = 5000
Number = Annotated[int, Field(ge=1, le=MOST_ENTRANTS)]
TieBreak: TypeAlias = Literal["share", "wins", "opponents"]
Presence: TypeAlias = Literal["present", "sitting-out", "absent", "withdrawn"]
TIE_BREAKS: tuple[TieBreak, ...] = ("share", "wins", "opponents")


class Settings(Model):
    """How ties are broken, and what the seating keeps apart."""

    tie_breaks: tuple[TieBreak, ...] = Field(max_length=3)
    classes_apart: bool
    groups_separate: bool


USUAL_SETTINGS = Settings(tie_breaks=TIE_BREAKS, classes_apart=False, groups_separate=False)


class TournamentOpened(PersonalEvent):
    """The first event. Personal: perhaps `title`."""

    type = "tournament_opened"
    may_have = "title"
    format: Annotated[int, Field(ge=1, le=1)]
    id: Id
    engine: Annotated[int, Field(ge=1)]
    seed: Annotated[int, Field(ge=0, lt=2**53)]
    settings: Settings
    ruleset: Ruleset


class SettingsChanged(Event):
    """Other settings hold from now on."""

    type = "settings_changed"
    settings: Settings


class EntrantListed(PersonalEvent):
    """An entrant, new or mended. Personal: `name.N`; perhaps `class`, `group`, `reason`, `by`.

    Classes and groups have numbers too, so that they still work when their labels are erased.
    """

    type = "entrant_listed"
    may_have = r"name\.\d+|class|group|reason|by"
    entrant: Number
    class_number: Number | None = None
    group_number: Number | None = None


class PresenceChanged(Event):
    """An entrant came or went. `sitting-out` lasts for the next round that is seated."""

    type = "presence_changed"
    entrant: Number
    presence: Presence


class EntrantPinned(Event):
    """An entrant sits at this table in every round; with null, anywhere again."""

    type = "entrant_pinned"
    entrant: Number
    table: Number | None


class RoundSeated(Event):
    """The entrants at each table, in seat order: of the next round, or of the latest once more."""

    type = "round_seated"
    round: Number
    tables: tuple[Annotated[tuple[Number, ...], Field(min_length=2, max_length=4)], ...] = Field(
        min_length=1
    )
    final: bool = False


class TableGameStarted(Event):
    """The game with this id is being recorded at a table."""

    type = "table_game_started"
    round: Number
    table: Number
    game: Id


class SlipEntered(PersonalEvent):
    """A paper slip's points in seat order. Personal: perhaps `by`; in a correction, `reason`."""

    type = "slip_entered"
    may_have = "reason|by"
    round: Number
    table: Number
    points: tuple[Count, ...]
    head: Annotated[str, Field(pattern="^[0-9a-f]{16,64}$")] | None = None
    corrects: bool = False


class GameTied(PersonalEvent):
    """A table's result is that of a game at this head. `seats` has each entrant's seat in the game.

    Personal: perhaps `by`; in a correction, `reason`.
    """

    type = "game_tied"
    may_have = "reason|by"
    round: Number
    table: Number
    points: tuple[Count, ...]
    game: Id
    head: Digest
    seats: tuple[Seat, ...]
    corrects: bool = False


CODEC = Codec(
    [
        TournamentOpened,
        SettingsChanged,
        EntrantListed,
        PresenceChanged,
        EntrantPinned,
        RoundSeated,
        TableGameStarted,
        SlipEntered,
        GameTied,
    ]
)
