"""A ruleset as a record holds it: everything about the game that is data."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from inuit.models import Model
from inuit.refusal import notice
from inuit.rules.board import MOST_HOLES, Board, Spot

WhiteFace = Annotated[str, Field(pattern="^(move|hack|fish|choose) [0-6]$")]
BlueFace = Annotated[str, Field(pattern=r"^([0-6]|([0-6]\+)?(drop|crystal))$")]
Amount = Annotated[int, Field(ge=0, le=1000)]
Positive = Annotated[int, Field(ge=1, le=1000)]


class DiceRules(Model):
    """The faces that the program rolls. With no blue faces there is no weather."""

    white: tuple[WhiteFace, ...] = Field(min_length=1, max_length=100)
    blue: tuple[BlueFace, ...] = Field(max_length=100)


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
    """A whole ruleset, with its board as named holes."""

    name: str = Field(pattern=r"^[^\x00-\x1f\x7f-\x9f]{1,80}$")
    holes: tuple[Spot, ...] = Field(min_length=2, max_length=MOST_HOLES)
    dice: DiceRules
    move: MoveRules
    fish: FishRules
    weather: WeatherRules
    end: EndRules

    @model_validator(mode="after")
    def _links_go_both_ways(self) -> Self:
        near = {spot.name: set(spot.neighbours) for spot in self.holes}
        if len(near) != len(self.holes):
            raise ValueError(notice("same-hole-name"))
        for name, others in near.items():
            if name in others or any(name not in near.get(other, ()) for other in others):
                raise ValueError(notice("one-way-link", hole=name))
        return self

    @cached_property
    def board(self) -> Board:
        """The board, ready for play."""
        return Board(self.holes)
