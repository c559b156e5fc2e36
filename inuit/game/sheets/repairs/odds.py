"""How likely it is that a table played what some lines say.

The model is small. A child picks any of the actions that are open, and seldom leaves dots unused.
Dice and catches come about as often as they do elsewhere on the sheet.
"""

from collections import Counter
from collections.abc import Sequence

from inuit.base.models import Event
from inuit.game.dice.chance import roll_of
from inuit.game.events import ResultDeclared, Score
from inuit.game.result import declared_points
from inuit.game.sheets.repairs.lines import Line, on_the_table, steps
from inuit.rules import engine
from inuit.rules import events as play
from inuit.rules.actions import ACTIONS, PAID, VERBS
from inuit.rules.position import Position

_UNUSED_DOTS = 0.25
_WRONG_SIGHTING = 0.01
_EARLY_RESULT = 0.02
_UNSEEN_POINT = 0.4
_NEVER_SEEN = 0.2
"""A face or a catch that is nowhere else on the sheet counts as if it were there this often."""


class Odds:
    """Knows what is usual on one sheet."""

    def __init__(self, lines: Sequence[Line], start: Position) -> None:
        dice, typed = start.rules.dice, [line.typed for line in lines if line.typed]
        events: list[Event | play.Fish] = []
        events += [roll_of(0, white, "0") for white in dice.white if not dice.blue]
        events += [roll_of(0, *faces) for faces in zip(dice.white, dice.blue, strict=False)]
        events += [turn.opening for turn in typed if turn.opening]
        events += [action.catch for turn in typed for action in turn.actions if action.catch]
        self._seen = Counter(face for event in events for face in _faces(event))
        self._totals = Counter(kind for kind, *_ in self._seen.elements())

    def of(self, line: Line, before: Position, after: Position) -> float:
        """The chance of one line between its positions."""
        first = line.events(before)[0]
        if isinstance(first, ResultDeclared):
            unseen = sum(_unseen_points(score, before) for score in first.scores)
            return (1 if before.end else _EARLY_RESULT) * _UNSEEN_POINT ** min(unseen, 100)
        if isinstance(first, play.TableSighted):
            agrees = before.unsure or on_the_table(before) == on_the_table(after)
            return 1 if agrees else _WRONG_SIGHTING
        chance = 1.0
        for event, position in steps(line, before) if line.is_turn else ():
            chance *= _of_a_choice(event, position)
            for face in _faces(getattr(event, "catch", event)):
                chance *= (self._seen[face] + _NEVER_SEEN) / (self._totals[face[0]] + 1)
        return chance


def _unseen_points(score: Score, position: Position) -> int:
    """How much more was declared than the catches give, as a gap allows."""
    return max(0, declared_points(score, position) - position.points[score.seat])


def _faces(event: object) -> list[tuple[object, ...]]:
    """What chance brought: each die of a roll, or a catch."""
    if isinstance(event, play.DiceRolled):
        return [("white", event.symbol, event.white), ("blue", event.blue, event.sign)]
    return [("catch", event)] if isinstance(event, play.Fish) else []


def _of_a_choice(event: Event, position: Position) -> float:
    if position.roll is None:
        return 1
    options = engine.options(position)
    if verb := VERBS.get(type(event)):
        holes = options.get(verb, 0) & (
            position.board.one_per_floe if ACTIONS[verb].on_a_floe else -1
        )
        return 1 / max(1, holes.bit_count())
    return _UNUSED_DOTS if options.keys() & PAID else 1
