"""The events of a tournament. Entrants, rounds and tables are numbers, counted from 1."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from inuit.base.models import Count, Digest, Event, Id, Model, PersonalEvent
from inuit.log.codec import Codec
from inuit.rules.events import Seat
from inuit.rules.ruleset import Ruleset

ENGINE = 1
"""The version of the scoring. A tournament names the one that it was run under."""
MOST_ENTRANTS = 5000
MOST_AT_A_TABLE = 4
LONGEST_CLOCK = 240
"""In minutes."""
Number = Annotated[int, Field(ge=1, le=MOST_ENTRANTS)]
Pair: TypeAlias = tuple[Number | None, Number | None]
"""One child's number in this tournament and in another. With None, she is nobody in that one."""
TieBreak: TypeAlias = Literal["share", "wins", "opponents"]
Presence: TypeAlias = Literal["present", "sitting-out", "absent", "withdrawn"]
Source: TypeAlias = Literal["slip", "record"]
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


class SignedEvent(PersonalEvent):
    """Something that a person decided. Personal: perhaps `by` and `reason`."""

    may_have = "reason|by"


class SettingsChanged(SignedEvent):
    """Other settings hold from now on."""

    type = "settings_changed"
    v = 2
    settings: Settings


class EntrantListed(SignedEvent):
    """An entrant, new or mended. Personal: `name.N`; perhaps `class`, `group`, `reason`, `by`.

    Classes and groups have numbers too, so that they still work when their labels are erased.
    """

    type = "entrant_listed"
    may_have = r"name\.\d+|class|group|reason|by"
    entrant: Number
    class_number: Number | None = None
    group_number: Number | None = None


class EntrantRemoved(SignedEvent):
    """An entrant who never played is off the list, and off any table that has not begun."""

    type = "entrant_removed"
    entrant: Number


class EntrantsMatched(SignedEvent):
    """Who is who here and in the tournament with this id. A pair replaces any with its numbers."""

    type = "entrants_matched"
    tournament: Id
    pairs: tuple[Pair, ...] = Field(min_length=1, max_length=MOST_ENTRANTS)


class PresenceChanged(SignedEvent):
    """An entrant came or went. `sitting-out` lasts for the next round that is seated."""

    type = "presence_changed"
    v = 2
    entrant: Number
    presence: Presence


class EntrantPinned(SignedEvent):
    """An entrant sits at this table in every round; with null, anywhere again."""

    type = "entrant_pinned"
    v = 2
    entrant: Number
    table: Number | None


class RoundSeated(SignedEvent):
    """The entrants at each table, in seat order: of the next round, or of the latest once more."""

    type = "round_seated"
    v = 2
    round: Number
    tables: tuple[
        Annotated[tuple[Number, ...], Field(min_length=2, max_length=MOST_AT_A_TABLE)], ...
    ] = Field(min_length=1)
    final: bool = False


class RoundUnseated(SignedEvent):
    """The latest round, which nobody has begun, is taken back."""

    type = "round_unseated"
    round: Number


class EntrantMoved(SignedEvent):
    """An entrant takes a further seat at a table of the latest round that has not begun.

    At a table of four, the first who is absent or has withdrawn loses hers.
    """

    type = "entrant_moved"
    round: Number
    entrant: Number
    table: Number


class SeatsSwapped(SignedEvent):
    """Two entrants take each other's place in the latest round. One may have had no seat."""

    type = "seats_swapped"
    round: Number
    one: Number
    other: Number


class ClockSet(SignedEvent):
    """The latest round has this many minutes from the event's time on; with null, no clock."""

    type = "clock_set"
    round: Number
    minutes: Annotated[int, Field(ge=1, le=LONGEST_CLOCK)] | None


class TableGameStarted(Event):
    """The game with this id is being recorded at a table, by all but those who are `left_out`."""

    type = "table_game_started"
    v = 2
    round: Number
    table: Number
    game: Id
    left_out: tuple[Number, ...] = ()


class SlipEntered(SignedEvent):
    """A paper slip's points in seat order, with null for a child who did not play."""

    type = "slip_entered"
    v = 2
    round: Number
    table: Number
    points: tuple[Count | None, ...]
    head: Annotated[str, Field(pattern="^[0-9a-f]{16,64}$")] | None = None
    corrects: bool = False


class GameTied(SignedEvent):
    """A table's result is that of a game at this head. `seats` has each entrant's seat in the game.

    A child who did not play has null for points, and also for a seat if the game has none for her.
    With `waits`, the table's slip has other points, and goes on counting until that is settled.
    """

    type = "game_tied"
    v = 3
    round: Number
    table: Number
    points: tuple[Count | None, ...]
    game: Id
    head: Digest
    seats: tuple[Seat | None, ...]
    corrects: bool = False
    waits: bool = False


class DisputeSettled(SignedEvent):
    """Of a table's slip and record, which differ, this one counts."""

    type = "dispute_settled"
    round: Number
    table: Number
    counts: Source


class TableCleared(SignedEvent):
    """A table's slip is taken back. With `with_game`, its game is no longer the table's either."""

    type = "table_cleared"
    round: Number
    table: Number
    with_game: bool = False


class TournamentEnded(SignedEvent):
    """The day ends without a final, unless another round is seated after all."""

    type = "tournament_ended"


_WIDENED = (
    SettingsChanged,
    PresenceChanged,
    EntrantPinned,
    RoundSeated,
    TableGameStarted,
    SlipEntered,
    GameTied,
)
"""Each version of these only allows more than the last, whose data therefore needs no change."""

CODEC = Codec(
    [
        TournamentOpened,
        EntrantListed,
        EntrantRemoved,
        EntrantsMatched,
        RoundUnseated,
        EntrantMoved,
        SeatsSwapped,
        ClockSet,
        DisputeSettled,
        TableCleared,
        TournamentEnded,
        *_WIDENED,
    ],
    {(model.type, v): dict for model in _WIDENED for v in range(1, model.v)},
)
