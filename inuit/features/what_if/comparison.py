"""Two games beside each other: where they part, and how each went on."""

from collections.abc import Sequence

from inuit.base.models import Event
from inuit.game.game import Game
from inuit.views.positions import SnapshotView, snapshot_view
from inuit.views.typed import TypedView


class SideView(TypedView):
    """One of two games that are compared. `points` has a row for turn 0, 1, 2 and so on."""

    game: str
    position: SnapshotView
    last: SnapshotView
    points: list[tuple[int, ...]]


class ComparisonView(TypedView):
    """Where two games part, if they do."""

    parts_at: int | None
    games: list[SideView]


def comparison_view(sides: Sequence[tuple[str, Game]], turn: int | None) -> ComparisonView:
    """Two named games after a turn, or else where they part."""
    games = [game for _, game in sides]
    max(games, key=lambda game: len(game.turns)).up_to(turn)  # This refuses a turn too many.
    parting = parting_turn(*games)
    at = parting if turn is None else turn
    return ComparisonView(
        parts_at=parting,
        games=[
            SideView(
                game=name,
                position=snapshot_view(game, None if at is None else min(at, len(game.turns))),
                last=snapshot_view(game),
                points=[stage.after.points for stage in game.final_stages()],
            )
            for name, game in sides
        ],
    )


def parting_turn(one: Game, other: Game) -> int | None:
    """The first turn in which the games differ, 0 for the start, or None if they play alike."""
    if one.rules != other.rules:
        return 0
    ours, theirs = _by_turn(one), _by_turn(other)
    return next(
        (turn for turn in sorted({*ours, *theirs}) if ours.get(turn) != theirs.get(turn)), None
    )


def _by_turn(game: Game) -> dict[int, list[Event]]:
    turns: dict[int, list[Event]] = {}
    for stage in game.stages:
        turns.setdefault(stage.turn, []).extend(step.event for step in stage.steps())
    return turns
