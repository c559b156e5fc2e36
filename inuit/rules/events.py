"""The events of play. Holes go by name and players by seat, counted from 0."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from inuit.base.models import Count, Event, Model, PersonalEvent
from inuit.rules.board import HoleName

Symbol: TypeAlias = Literal["move", "hack", "fish", "choose"]
Sign: TypeAlias = Literal["drop", "crystal"]
Seat = Annotated[int, Field(ge=0, le=3)]
MOST_DOTS = 6
Dots = Annotated[int, Field(ge=0, le=MOST_DOTS)]


class Tub(NamedTuple):
    """The fish that a player holds, or that one dip brings."""

    big: int = 0
    small: int = 0


class Fish(Model):
    """A number of big and small fish."""

    big: Count
    small: Count

    @property
    def tub(self) -> Tub:
        """The same numbers, as the engine counts them."""
        return Tub(self.big, self.small)


class FigurePlaced(Event):
    """A player put their figure on its first hole."""

    type = "figure_placed"
    seat: Seat
    hole: HoleName


class DiceRolled(Event):
    """A turn began with this roll. Null dots were unseen; with null blue dots, so may a sign be."""

    type = "dice_rolled"
    seat: Seat
    symbol: Symbol
    white: Dots | None
    blue: Dots | None
    sign: Sign | None = None

    @property
    def dots(self) -> int | None:
        """The dots of both dice, if all were seen."""
        return None if self.white is None or self.blue is None else self.white + self.blue


class TurnSkipped(Event):
    """A turn began that was not played."""

    type = "turn_skipped"
    seat: Seat


class TurnMissed(Event):
    """A turn began that was played but not seen."""

    type = "turn_missed"
    seat: Seat


class Action(Event):
    """What a player does with a roll. Each kind has its row in `inuit.rules.actions`."""

    hole: HoleName


class FigureWalked(Action):
    """A walk ended on `hole`. `via` has the steps before that, if they were recorded."""

    type = "figure_walked"
    via: tuple[HoleName, ...] = Field(default=(), max_length=200)


class HoleHacked(Action):
    """A hole was opened."""

    type = "hole_hacked"


class HoleFished(Action):
    """A dip, with its catch. A null catch was not seen."""

    type = "hole_fished"
    catch: Fish | None


class FloeMelted(Action):
    """The floe that holds this hole began to melt."""

    type = "floe_melted"


class FloeRefrozen(Action):
    """The floe that holds this hole turned solid again."""

    type = "floe_refrozen"


class HoleFrozen(Action):
    """An open hole froze over."""

    type = "hole_frozen"


class HoleThawed(Action):
    """A frozen hole is open again."""

    type = "hole_thawed"


class TurnEnded(Event):
    """The turn is over, whichever way it began."""

    type = "turn_ended"


class PlayerSeen(Model):
    """What a sighting says of one player."""

    seat: Seat
    hole: HoleName | None = None
    tub: Fish | None = None


class TableSighted(Event):
    """Part of the position was set to what was on the table. Floes go by any of their holes."""

    type = "table_sighted"
    players: tuple[PlayerSeen, ...] = ()
    open: tuple[HoleName, ...] = ()
    frozen: tuple[HoleName, ...] = ()
    closed: tuple[HoleName, ...] = ()
    melting: tuple[HoleName, ...] = ()
    solid: tuple[HoleName, ...] = ()


class PlayerLeft(Event):
    """A player left the game and keeps their points."""

    type = "player_left"
    seat: Seat


class GameStopped(PersonalEvent):
    """The game was stopped before its end. Personal: `reason`."""

    type = "game_stopped"
    may_have = "reason"


TurnOpening: TypeAlias = DiceRolled | TurnSkipped | TurnMissed
