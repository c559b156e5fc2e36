"""Which moment of the day it is, and so what the wall should show."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from inuit.game.game import Game
from inuit.tournament.tournament import Tournament

Moment: TypeAlias = Literal["arriving", "seating", "playing", "between", "finished"]

_TURNS_EACH_UNTIL_ALL_SIT = 3


def moment_of(tournament: Tournament, games: Sequence[Game]) -> Moment:
    """The moment, given the games of the latest round.

    One quick table does not end the seating, as others are still looking for their places.
    """
    if not tournament.rounds:
        return "arriving"
    if not (latest := tournament.round()).missing:
        return "finished" if tournament.is_over else "between"
    most_play = 2 * sum(it.position.started for it in games) > len(latest.missing)
    one_is_far = any(len(it.turns) >= _TURNS_EACH_UNTIL_ALL_SIT * len(it.names) for it in games)
    has_result = any(table.scores for table in latest.tables)
    return "playing" if latest.minutes or has_result or most_play or one_is_far else "seating"
