"""Where two games part."""

from inuit.base.models import Event
from inuit.game.game import Game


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
