"""The position partway through a line that is still being typed or tapped."""

from inuit.game.game import Game
from inuit.game.sheets.actions import actions_from
from inuit.game.sheets.statements import statement
from inuit.game.sheets.table import read_start
from inuit.game.sheets.turns import UNFINISHED, read_turn
from inuit.models import Event
from inuit.rules import engine
from inuit.rules.position import Position


def position_within(game: Game, typed: str) -> Position:
    """Where the first part of a start or a turn leads. Broken rules stand, as a ruling may come."""
    position, line = game.position, statement(typed, names=game.names)
    events: list[Event] = []
    if line and not position.started:
        position = game.stages[0].before
        events = read_start(line.text, game.names, position.board, whole=False)
    elif line:
        turn = read_turn(f"{typed} {UNFINISHED}", game.names, game.rules, position.roll)
        seat = position.seat if turn.seat is None else turn.seat
        if turn.opening:
            position = game.stages[-1].before if position.in_turn else position
            events.append(turn.opening.model_copy(update={"seat": seat}))
        events += actions_from(turn.actions, position.board.names[position.figures[seat]])
    for event in events:
        position = engine.apply(position, event, engine.overlook)
    return position
