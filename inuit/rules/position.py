"""Everything that is on the table at one moment."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from inuit.base.refusal import Illegal
from inuit.rules import ENGINE
from inuit.rules.board import Board, Hole, Holes
from inuit.rules.events import DiceRolled, Tub
from inuit.rules.ruleset import Ruleset

End: TypeAlias = Literal["fish", "floes", "stopped"]
Foul: TypeAlias = Callable[[Illegal], None]
"""Is told of each broken rule. It raises to refuse the event, or returns to let it stand."""
Rule: TypeAlias = Callable[["Position", Any, Foul], None]
"""Judges an event of its own type, and changes the position by it."""

OFF_BOARD: Hole = -1


@dataclass(slots=True)
class Position:
    """A position that a game holds never changes.

    Rules change the position that they are given, so whoever calls one hands it a copy:
    `engine.apply` makes one for an event, the projector for an entry, and a playout for a game.
    """

    rules: Ruleset
    engine: int
    """The version of the rules that the game began under. A rule that has changed asks it."""
    board: Board = field(compare=False, repr=False)
    figures: tuple[Hole, ...]
    tubs: tuple[Tub, ...]
    taken: Holes = 0
    open: Holes = 0
    frozen: Holes = 0
    melting: Holes = 0
    unsure: frozenset[int] = frozenset()
    """The seats whose tubs may hold more than was seen."""
    placed: int = 0
    turn: int = 0
    """The number of turns that are over."""
    seat: int = 0
    """Whose turn it is, or would be if the game went on."""
    end: End | None = None
    stopped: bool = False
    in_turn: bool = False
    roll: DiceRolled | None = None
    dots_left: int = 0
    """With unseen dots, the most that any roll would leave."""
    dipped: Holes = 0
    walked: bool = False
    weather_left: bool = False
    """Whether the roll may have a sign that has not been used."""

    @classmethod
    def before_start(cls, rules: Ruleset, seats: int, engine: int = ENGINE) -> Position:
        """The empty board."""
        return cls(rules, engine, rules.board, (OFF_BOARD,) * seats, (Tub(),) * seats)

    def copy(self) -> Position:
        """A copy for a rule to change."""
        return Position(
            self.rules, self.engine, self.board, self.figures, self.tubs,
            self.taken, self.open, self.frozen, self.melting,
            self.unsure, self.placed, self.turn, self.seat, self.end, self.stopped,
            self.in_turn, self.roll, self.dots_left, self.dipped, self.walked, self.weather_left,
        )  # fmt: skip

    @property
    def started(self) -> bool:
        """Whether every figure has been placed."""
        return self.placed == len(self.figures)

    @property
    def here(self) -> Hole:
        """Where the player whose turn it is stands."""
        return self.figures[self.seat]

    @property
    def closed(self) -> Holes:
        """The holes that nobody has opened."""
        return self.board.everywhere & ~(self.open | self.frozen)

    @property
    def drops_out(self) -> int:
        """How many floes are melting."""
        return (self.melting & self.board.one_per_floe).bit_count()

    @property
    def sea(self) -> Tub:
        """The fish that nobody has caught."""
        fish = self.rules.fish
        big, small = fish.big, fish.small
        for caught_big, caught_small in self.tubs:
            big -= caught_big
            small -= caught_small
        return Tub(big, small)

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's points, in seat order."""
        return tuple(map(self.worth, self.tubs))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the most points, once the game is over."""
        if self.end is None:
            return ()
        points = self.points
        return tuple(seat for seat, own in enumerate(points) if own == max(points))

    def worth(self, tub: Tub) -> int:
        """The points for these fish."""
        return tub.big * self.rules.fish.big_points + tub.small * self.rules.fish.small_points

    def has_left(self, seat: int) -> bool:
        """Whether that player has left the game."""
        return seat < self.placed and self.figures[seat] == OFF_BOARD

    def seat_after(self, seat: int) -> int:
        """The next player, clockwise, who is still in the game."""
        seat = (seat + 1) % len(self.figures)
        while self.figures[seat] == OFF_BOARD:
            seat = (seat + 1) % len(self.figures)
        return seat

    def put_figure(self, seat: int, hole: Hole) -> None:
        """Move a figure to a free hole, or take it off."""
        figures = list(self.figures)
        if figures[seat] != OFF_BOARD:
            self.taken ^= 1 << figures[seat]
        if hole != OFF_BOARD:
            self.taken |= 1 << hole
        figures[seat] = hole
        self.figures = tuple(figures)

    def put_tub(self, seat: int, tub: Tub) -> None:
        """Set what a player holds."""
        self.tubs = (*self.tubs[:seat], tub, *self.tubs[seat + 1 :])
