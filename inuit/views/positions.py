"""A position, as every command that shows or changes a game gives it."""

from collections.abc import Sequence

from inuit.game.game import Game
from inuit.rules.events import DiceRolled
from inuit.rules.position import OFF_BOARD, Position
from inuit.views.typed import TypedView


class PlayerView(TypedView):
    """A player in a position. `at` is null while their figure is off the board."""

    name: str
    at: str | None
    big: int
    small: int
    points: int


class RollView(TypedView):
    """The roll of a turn. Null dots were not seen."""

    symbol: str
    white: int | None
    blue: int | None
    sign: str | None


class SnapshotView(TypedView):
    """All that is on the table, with the head of the record."""

    turn: int
    end: str | None
    next: str | None
    winners: list[str]
    players: list[PlayerView]
    at_least: list[str]
    open: list[str]
    frozen: list[str]
    melting: list[str]
    roll: RollView | None
    head: str


def snapshot_view(game: Game, turn: int | None = None, *, is_a_sheet: bool = False) -> SnapshotView:
    """A game's position after a turn, or its latest."""
    return snapshot_of(game.position_after(turn), game.names, "" if is_a_sheet else game.head)


def snapshot_of(position: Position, names: Sequence[str], head: str) -> SnapshotView:
    """Any position of the record with that head."""
    board = position.board
    players = [
        PlayerView(
            name=name,
            at=None if hole == OFF_BOARD else board.names[hole],
            big=tub.big,
            small=tub.small,
            points=position.worth(tub),
        )
        for name, hole, tub in zip(names, position.figures, position.tubs, strict=True)
    ]
    return SnapshotView(
        turn=position.turn,
        end=position.end,
        next=None if position.end else names[position.seat],
        winners=[names[seat] for seat in position.winners],
        players=players,
        at_least=[names[seat] for seat in sorted(position.unsure)],
        open=board.named(position.open),
        frozen=board.named(position.frozen),
        melting=board.labels(position.melting),
        roll=roll_view(position.roll),
        head=head,
    )


def roll_view(roll: DiceRolled | None) -> RollView | None:
    """What the dice show, if they were rolled."""
    if roll is None:
        return None
    return RollView(symbol=roll.symbol, white=roll.white, blue=roll.blue, sign=roll.sign)
