"""A ruleset as a record holds it: everything about the game that is data."""

from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from inuit.base.models import Model
from inuit.base.refusal import notice
from inuit.rules.board import MOST_HOLES, STEP, Board, Spot

WhiteFace = Annotated[str, Field(pattern="^(move|hack|fish|choose) [0-6]$")]
BlueFace = Annotated[str, Field(pattern=r"^([0-6]|([0-6]\+)?(drop|crystal))$")]
Amount = Annotated[int, Field(ge=0, le=1000)]
Positive = Annotated[int, Field(ge=1, le=1000)]
Paper: TypeAlias = Literal["landscape", "portrait"]

A4: dict[Paper, tuple[int, int]] = {"landscape": (297, 210), "portrait": (210, 297)}
"""The width and the height of the sheet that a game is played through, in millimetres."""


class DiceRules(Model):
    """The faces that the program rolls. With no blue faces there is no weather.

    They are `seen` if they were read off a box's dice, and else a guess.
    """

    white: tuple[WhiteFace, ...] = Field(min_length=1, max_length=100)
    blue: tuple[BlueFace, ...] = Field(max_length=100)
    seen: bool = False


class Symbols(Model):
    """The pictures that differ between editions. The white die shows `figure` for a walk."""

    figure: Literal["face", "bear"] = "face"
    choice: Literal["question mark", "star"] = "question mark"

    def picture(self, symbol: str) -> str:
        """What the white die shows for a symbol. The axe and the fish go by their verbs."""
        return {"move": self.figure, "choose": self.choice}.get(symbol, symbol)


class MoveRules(Model):
    """Whether a move roll must be walked in full."""

    exact: bool


class FishRules(Model):
    """What is in the sea, and what it is worth."""

    big: Amount
    small: Amount
    big_points: Amount
    small_points: Amount
    per_dip: Positive


class WeatherRules(Model):
    """The markers in the box, and how they are used."""

    drops: Amount
    crystals: Amount
    required: bool
    thaw: bool


class EndRules(Model):
    """What ends the game."""

    fish: Positive
    all_floes: bool


class Ruleset(Model):
    """A whole ruleset, with its board as named holes.

    With `paper`, places are hundredths of a millimetre from the top left corner of an A4 sheet.
    """

    name: str = Field(pattern=r"^[^\x00-\x1f\x7f-\x9f]{1,80}$")
    holes: tuple[Spot, ...] = Field(min_length=2, max_length=MOST_HOLES)
    dice: DiceRules
    move: MoveRules
    fish: FishRules
    weather: WeatherRules
    end: EndRules
    symbols: Symbols = Symbols()
    paper: Paper | None = None

    def model_post_init(self, _: object) -> None:
        """Unlike a validator, this does not run again for each game that holds the ruleset."""
        self._require_links_both_ways()
        if self.paper:
            self._require_holes_within(*A4[self.paper])

    def _require_links_both_ways(self) -> None:
        near = {spot.name: set(spot.neighbours) for spot in self.holes}
        if len(near) != len(self.holes):
            raise ValueError(notice("same-hole-name"))
        for name, others in near.items():
            if name in others or any(name not in near.get(other, ()) for other in others):
                raise ValueError(notice("one-way-link", hole=name))

    def _require_holes_within(self, width: int, height: int) -> None:
        for spot in self.holes:
            if not (0 <= spot.x <= width * STEP and 0 <= spot.y <= height * STEP):
                problem = notice("off-the-paper", hole=spot.name, width=width, height=height)
                raise ValueError(problem)

    def tables(self, *, defaults: bool = True) -> dict[str, dict[str, Any]]:
        """Each table of a ruleset file other than `[board]`, with its values."""
        left_out = {"name", "holes", "paper"}
        return self.model_dump(mode="json", exclude=left_out, exclude_defaults=not defaults)

    @cached_property
    def board(self) -> Board:
        """The board, ready for play."""
        return Board(self.holes)
